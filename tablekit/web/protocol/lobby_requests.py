"""The requests that set a table up, and that change who plays at it."""

import asyncio
from time import monotonic

from attrs import evolve
from msgspec.structs import replace

from tablekit.bots.roster import bot_names, default_bot
from tablekit.core.errors import BadInput
from tablekit.core.play.game import Game
from tablekit.core.text import unknown
from tablekit.plugins.spec import GameSpec
from tablekit.web.rooms.room import Client, Room
from tablekit.web.rooms.seats import checked_name, filled, place_for, reseated
from tablekit.web.storage.record import Seat, TableRecord

Value = str | int | float | bool | None


async def sit(room: Room, client: Client, *, name: str, seat: int | None = None) -> None:
    """Take a seat, or move to one. During a match, come back to one's own or ask for another."""
    own = room.record.seat_of(client.holder)
    if seat is not None:
        _check(room, seat)
    if room.play:
        await _sit_in_match(room, client, name, own, seat)
        return
    record, game = room.record, room.game
    if seat is None and (seat := own) is None:
        seat = place_for(name, record.seats, game.seating)
    if seat is None:
        record, game = await _enlarged(room)
        seat = place_for(name, record.seats, game.seating) or 0
    there = record.seats[seat]
    if there.holder and own is None:
        raise BadInput(f"{there.name} has that seat")
    name = checked_name(name, record.seats, [own, None if there.holder else seat])
    if own is not None:
        record = record.with_seat(own, there if there.is_person else Seat())
    record = record.with_seat(seat, Seat(name, client.holder))
    await room.keep(evolve(record, host=record.host or client.holder), game)


async def stand(room: Room, client: Client) -> None:
    """Give up one's seat, which during a match goes to a bot, or stop asking for one."""
    own, client.claim = room.record.seat_of(client.holder), None
    if own is None:
        room.announce()
    else:
        left = evolve(room.record.seats[own], bot=default_bot(room.game)) if room.play else Seat()
        await room.keep(room.record.with_seat(own, left))


async def set_up(
    room: Room,
    client: Client,
    *,
    game: str | None = None,
    seats: int | None = None,
    options: dict[str, Value | list[Value]] | None = None,
    house_rules: list[str] | None = None,
) -> None:
    """As the host, choose the game. What is not given stays, unless the game changes."""
    _check_host(room, client)
    if room.play:
        raise BadInput("go back to the lobby first")
    setup = room.record.setup
    if game is not None and game != setup.game:
        about = room.services.catalogue.about(game)
        needed = max(sum(seat.is_person for seat in room.record.seats), about.default_seats)
        setup = GameSpec(game, next((n for n in about.seats if n >= needed), about.seats[-1]))
    setup = GameSpec(
        setup.game,
        setup.seats if seats is None else seats,
        setup.options if options is None else options,
        setup.house_rules if house_rules is None else tuple(dict.fromkeys(house_rules)),
    )
    await room.keep(*await _set_for(room, setup))


async def give(
    room: Room, client: Client, *, seat: int, bot: str | None = None, claim: int | None = None
) -> None:
    """As the host, give a seat to a bot or to someone who asks for it, or else clear it.

    During a match a seat cannot be cleared, so that turns down all who ask for it.
    """
    _check_host(room, client)
    _check(room, seat)
    there = room.record.seats[seat]
    asking = {v.number: v for v in room.clients if v.claim and v.claim[0] == seat}
    if claim is not None:
        if claim not in asking or not (wish := asking[claim].claim):
            raise BadInput("nobody is asking for that seat now")
        _check_absent(room, there)
        there = Seat(checked_name(wish[1], room.record.seats, [seat]), asking[claim].holder)
        if room.record.seat_of(asking[claim].holder) is not None:
            raise BadInput("they have a seat already")
    elif bot is not None:
        if bot not in bot_names(room.game):
            raise BadInput(unknown("bot", bot, bot_names(room.game)))
        if room.play:
            _check_absent(room, there)
        there = evolve(there, bot=bot) if room.play else Seat(bot=bot)
    elif not room.play:
        there = Seat()
    await room.keep(room.record.with_seat(seat, there))
    for each in asking.values() if bot is None else ():
        each.claim = None
    room.announce()


async def start(room: Room, client: Client) -> None:
    """As the host, start a match or a rematch. Bots take the empty seats."""
    _check_host(room, client)
    if room.is_under_way:
        raise BadInput("the match has started already")
    game = await asyncio.to_thread(room.services.catalogue.load, room.record.setup)
    await room.begin(game, filled(room.record.seats, default_bot(game)))


async def lobby(room: Room, client: Client) -> None:
    """As the host, put the match away, finished or not."""
    _check_host(room, client)
    seats = [
        Seat(seat.name, seat.holder) if seat.is_person else Seat(bot=seat.bot)
        for seat in room.record.seats
    ]
    game = await asyncio.to_thread(room.services.catalogue.load, room.record.setup)
    await room.keep(evolve(room.record, seats=tuple(seats), playing=False), game)


async def become_host(room: Room, client: Client) -> None:
    """As a player, take over from a host who has gone."""
    grace = room.services.limits.host_grace
    if room.record.seat_of(client.holder) is None:
        raise BadInput("only a player can become the host")
    if room.is_here(room.record.host):
        raise BadInput("the host is here")
    if (left := room.host_last_seen + grace - monotonic()) > 0:
        raise BadInput(f"the host has only just gone; try again in {left + 0.5:.0f} seconds")
    await room.keep(evolve(room.record, host=client.holder))


async def _sit_in_match(
    room: Room, client: Client, name: str, own: int | None, seat: int | None
) -> None:
    seats = room.record.seats
    if own is not None:
        if seat not in (None, own):
            raise BadInput("seats cannot be changed during a match")
        await room.keep(room.record.with_seat(own, evolve(seats[own], bot=None)))
    elif seat is None:
        raise BadInput("the match has started; choose a seat to ask the host for")
    else:
        _check_absent(room, seats[seat])
        client.claim = (seat, checked_name(name, seats, [seat]))
        room.announce()


async def _enlarged(room: Room) -> tuple[TableRecord, Game]:
    larger = [count for count in room.game.about.seats if count > room.game.seats]
    if not larger:
        raise BadInput("every seat is taken, but you can watch")
    return await _set_for(room, replace(room.record.setup, seats=larger[0]))


async def _set_for(room: Room, setup: GameSpec) -> tuple[TableRecord, Game]:
    game = await asyncio.to_thread(room.services.catalogue.load, setup)
    seats = room.record.seats
    if game.name != room.game.name:  # Its bots may not know the new game.
        seats = tuple(seat if seat.is_person else Seat() for seat in seats)
    seats = reseated(seats, room.game.seating, game.seating)
    return evolve(room.record, setup=setup, seats=seats), game


def _check(room: Room, seat: int) -> None:
    if seat not in room.game.seating.seats:
        raise BadInput(f"there is no such seat; they run from 0 to {room.game.seats - 1}")


def _check_host(room: Room, client: Client) -> None:
    if client.holder != room.record.host:
        raise BadInput("only the host can do that")


def _check_absent(room: Room, seat: Seat) -> None:
    if not seat.bot and room.is_here(seat.holder):
        raise BadInput(f"{seat.name} is here, and keeps that seat")
