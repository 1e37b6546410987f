"""All the tables of a server, by code. Those in use are in memory, and the rest only stored."""

import asyncio
from contextlib import suppress
from time import monotonic

import attrs

from tablekit import BadInput, TablekitError
from tablekit.loading.spec import GameSpec
from tablekit.web.limits import Allowance, TooMuch
from tablekit.web.rooms.room import Room
from tablekit.web.rooms.services import Services
from tablekit.web.storage.database import StoreError
from tablekit.web.storage.record import CODE_LENGTH, Seat, TableRecord, digest, new_code

_ONE_EVENING = 12 * 3_600
_SWEEP = 60


class NoSuchTable(BadInput):
    """A wrong code."""


class Registry:
    """The way to every table. An `address` is the one that a request came from."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self.rooms: dict[str, Room] = {}
        self._restoring: dict[str, asyncio.Task[None]] = {}
        limits, wait = services.limits, "; wait a minute"
        self.connections = Allowance(limits.connections, "too many connections" + wait)
        self._openings = Allowance(limits.openings, "you have opened too many tables" + wait)
        self._wrong_codes = Allowance(limits.wrong_codes, "too many wrong codes" + wait)

    async def open(self, game: str, token: str, address: str) -> str:
        """Open a table whose host has this token, and give its code."""
        setup = GameSpec(game, self.services.catalogue.about(game).default_seats)
        self._openings.spend(address)
        self._make_space()
        return await self._add(TableRecord("", setup, (Seat(),) * setup.seats, digest(token)), None)

    async def open_own(self, record: TableRecord) -> str:
        """The code of the table that the command line asks for: this evening's, or a new one."""
        command = digest(record.to_json() + repr(self.services.catalogue.settings))
        if code := await self.services.store.opened_by(command, _ONE_EVENING):
            with suppress(TablekitError):  # Its author may have changed the game since.
                await self._restore(code)
                return code
        return await self._add(record, command)

    async def room(self, code: str, address: str, holder: str | None = None) -> Room:
        """The table of a code. Guessing bars an address from all but the seats that it holds."""
        code = code.upper()
        record = self.rooms[code].record if code in self.rooms else await self._record(code)
        is_member = record and holder in record.members
        if not (is_member or (holder is None and self._has_player_at(code, address))):
            self._wrong_codes.check(address)
        if record is None:
            self._wrong_codes.spend(address)
            raise NoSuchTable("there is no table with that code")
        while code not in self.rooms:
            if code not in self._restoring:
                self._restoring[code] = task = asyncio.create_task(self._restore(code))
                task.add_done_callback(lambda _: self._restoring.pop(code))
            await asyncio.shield(self._restoring[code])
        return self.rooms[code]

    async def keep_tidy(self) -> None:
        """For ever: let idle tables out of memory, and delete old ones if the owner has asked."""
        limits = self.services.limits
        while True:
            self._dismiss(limits.idle)
            for allowance in (self.connections, self._openings, self._wrong_codes):
                allowance.tidy()
            await self.services.bot_workers.dismiss(limits.idle)
            if limits.kept is not None:
                with suppress(StoreError):
                    await self.services.store.expire(limits.kept, self.rooms)
            await asyncio.sleep(min(_SWEEP, limits.idle))

    async def close(self) -> None:
        """Stop every table's bots."""
        thinkers = [each for room in self.rooms.values() for each in (room.bots, room.hints)]
        await asyncio.gather(*(each.stop() for each in thinkers))
        await self.services.close()

    def _has_player_at(self, code: str, address: str) -> bool:
        """A page's pictures and downloads carry no token, so they are known by its socket."""
        room = self.rooms.get(code)
        return room is not None and any(
            client.address == address and room.record.seat_of(client.holder) is not None
            for client in room.clients
        )

    async def _record(self, code: str) -> TableRecord | None:
        is_code = len(code) == CODE_LENGTH and code.isascii()
        return await self.services.store.record(code) if is_code else None

    async def _add(self, record: TableRecord, command: str | None) -> str:
        store, most = self.services.store, self.services.limits.tables_stored
        await self.services.load(record.setup)
        while await store.record(code := new_code()):
            continue
        await store.add(attrs.evolve(record, code=code).with_words(), command)
        await store.thin_out(most, self.rooms)
        return code

    async def _restore(self, code: str) -> None:
        self._make_space()
        record = await self._record(code)
        if record is None:
            raise NoSuchTable("that table has expired")
        room = await Room.restore(self.services, record)
        self._make_space()
        self.rooms[code] = room

    def _make_space(self) -> None:
        most = self.services.limits.tables_in_use
        if len(self.rooms) >= most:
            self._dismiss(0)
        if len(self.rooms) >= most:
            raise TooMuch(f"this server has {most:,} tables in use, which is its limit")

    def _dismiss(self, idle: float) -> None:
        for code, room in list(self.rooms.items()):
            if room.is_unattended and monotonic() - room.last_seen >= idle:
                del self.rooms[code]
