"""One table while it is in memory: its state, who is looking at it, and its bots' turns."""

import asyncio
from collections.abc import Iterable
from itertools import count
from time import monotonic
from typing import Self

import attrs

from tablekit.core.errors import IllegalMove
from tablekit.core.internal import sealed_round
from tablekit.core.play.game import Game
from tablekit.core.randomness import checked_seed
from tablekit.display.faces import Cast
from tablekit.driver.driver import Driver
from tablekit.web.limits import TooMuch
from tablekit.web.rooms.live_match import LiveMatch
from tablekit.web.rooms.services import Services, reason_for
from tablekit.web.storage.record import Seat, TableRecord
from tablekit.web.storage.store import StoredMatch

_PACES_A_PAUSE = 2


@attrs.define(eq=False)
class Client:
    """One connection."""

    holder: str
    """The digest of its token."""
    number: int = attrs.field(factory=count(1).__next__)
    claim: tuple[int, str] | None = None
    """The seat that it asks the host for, and in what name."""
    news: asyncio.Event = attrs.field(factory=asyncio.Event)


@attrs.define(eq=False)
class Room:
    """Whoever changes it holds `lock`. Every change is stored before anyone can see it."""

    services: Services
    record: TableRecord
    game: Game
    play: LiveMatch | None = None
    fault: str = ""
    """Why the match cannot go on, if it cannot."""
    clients: list[Client] = attrs.field(factory=list)
    lock: asyncio.Lock = attrs.field(factory=asyncio.Lock)
    edition: int = 0
    """Counts the changes to anything but the match."""
    last_seen: float = attrs.field(factory=monotonic)
    host_last_seen: float = attrs.field(factory=monotonic)
    _bots: asyncio.Task[None] | None = None
    _has_thought: bool = False

    @classmethod
    async def restore(cls, services: Services, record: TableRecord) -> Self:
        """A table from the database. BadInput says why it cannot be opened on this server."""
        stored = await services.store.match(record.code, record.matches) if record.playing else None
        if stored is None:
            return cls(
                services, record, await asyncio.to_thread(services.catalogue.load, record.setup)
            )
        play = await asyncio.to_thread(_replayed, services, record, stored)
        return cls(services, record, play.match.game, play)

    @property
    def cast(self) -> Cast:
        """The players' names and colours."""
        return Cast.of(self.game, [seat.name for seat in self.record.seats])

    @property
    def is_under_way(self) -> bool:
        """Whether a match has begun and not ended."""
        return bool(self.play and not self.play.match.result)

    @property
    def is_unattended(self) -> bool:
        """Whether it could leave memory."""
        return not (self.clients or self.lock.locked() or self._bots)

    def is_here(self, holder: str | None) -> bool:
        """Whether someone is connected."""
        return any(client.holder == holder for client in self.clients)

    def admit(self, client: Client) -> None:
        """Let a connection in. A crowd of spectators never keeps a player out."""
        limits, members = self.services.limits, self.record.members
        if sum(each.holder == client.holder for each in self.clients) >= limits.tabs:
            raise TooMuch(f"you have this table open {limits.tabs} times; close one")
        watching = sum(each.holder not in members for each in self.clients)
        if client.holder not in members and watching >= limits.spectators:
            raise TooMuch(f"this table has {limits.spectators} spectators, which is the limit")
        self.clients.append(client)
        self.announce()

    def see_out(self, client: Client) -> None:
        """Note that a connection has gone."""
        self.clients.remove(client)
        self.last_seen = monotonic()
        if client.holder == self.record.host:
            self.host_last_seen = monotonic()
        self.announce()

    async def keep(self, record: TableRecord, game: Game | None = None) -> None:
        """Change the table, and with it the game that its lobby is set for."""
        await self.services.store.update(record)
        self.record, self.game = record, game or self.game
        self.fault = ""
        if not record.playing:
            self.play = None
            for client in self.clients:
                client.claim = None
        elif self.play:
            self.play.driver.players = record.players
        self.announce()

    async def begin(self, game: Game, seats: Iterable[Seat]) -> None:
        """Start the table's next match."""
        number, most = self.record.matches + 1, self.services.limits.matches
        if number > most:
            raise TooMuch(f"a table has at most {most:,} matches; open another")
        record = attrs.evolve(
            self.record, seats=tuple(seats), matches=number, playing=True, seed=None
        )
        seed = checked_seed(self.record.seed)
        driver = await asyncio.to_thread(Driver, game, seed, record.players)
        play = await asyncio.to_thread(LiveMatch.begin, number, driver)
        await self.services.store.begin(record, driver.header, driver.over)
        self.record, self.game, self.play = record, game, play
        self.fault, self._has_thought = "", False
        self.announce()

    async def advance(self, play: LiveMatch) -> None:
        """Go on to a later revision of the match."""
        assert self.play, "only a match that has begun can advance"
        if play.revision > (most := self.services.limits.moves):
            raise TooMuch(f"a match has at most {most:,} moves; the host can start another")
        steps = [step[:3] for step in play.steps[self.play.revision :]]
        await self.services.store.extend(self.record, self.play.revision, steps, play.driver.over)
        self.play = play
        self.edition += bool(self.fault)
        self.fault = ""
        self._stir()

    def fail(self, error: Exception) -> None:
        """Tell everyone that the match is stuck. Bots wait until a move or a seat changes."""
        if not self.fault:
            self.fault = reason_for(error)
            self.announce()

    def announce(self) -> None:
        """Have everyone told of a change to anything but the match."""
        self.edition += 1
        self._stir()

    def _stir(self) -> None:
        for client in self.clients:
            client.news.set()
        if not self._bots and self._bot_to_act() is not None:
            self._bots = asyncio.create_task(self._play_bots())

    def _bot_to_act(self) -> int | None:
        """Bots do not play to an empty room."""
        is_wanted = self.clients and not self.fault
        return self.play.driver.bot_to_act() if self.play and is_wanted else None

    async def _play_bots(self) -> None:
        try:
            while self.play and (seat := self._bot_to_act()) is not None:
                await self._play_bot(self.play, seat)
        except Exception as error:
            self.fail(error)
        finally:
            self._bots = None

    async def _play_bot(self, play: LiveMatch, seat: int) -> None:
        limits = self.services.limits
        seconds = limits.thinking if self._has_thought else limits.first_thinking
        not_before = monotonic() + limits.pace * _paces(play)
        move = await self.services.bot_workers.move(play.driver.job(seat), seconds)
        self._has_thought = True
        await asyncio.sleep(not_before - monotonic())
        async with self.lock:
            now = self.play
            is_wanted = now and now.turn(seat) == play.turn(seat) and self.record.seats[seat].bot
            # A partner who chose at the same time may have used up what the bot chose.
            if now and is_wanted and move in now.match.legal_moves(seat):
                await self.advance(now.after(seat, move))


def _paces(play: LiveMatch) -> int:
    """How long people need to take in what has just happened."""
    pauses = play.match.pauses(None, play.changed_since(max(play.revision - 1, 0)))
    return (sealed_round(play.match) is None) + _PACES_A_PAUSE * len(pauses)


def _replayed(services: Services, record: TableRecord, stored: StoredMatch) -> LiveMatch:
    driver = Driver(services.catalogue.reopen(stored.header), stored.header.seed, record.players)
    try:
        return LiveMatch.begin(record.matches, driver, stored.steps)
    except IllegalMove:
        # The reason could name a card of someone's hand.
        raise IllegalMove("the game's rules have changed since this match began") from None
