"""The requests that set a table up, start and end its matches, and keep them moving."""

from time import monotonic

from attrs import evolve
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from tablekit import BadInput, Game
from tablekit.bots.roster import default_bot
from tablekit.core.declare.options import options_of
from tablekit.core.text import printable
from tablekit.loading.spec import GameSpec
from tablekit.web.rooms.private_inputs import others_packs, pooled, typed_by, with_words
from tablekit.web.rooms.room import Client, Room
from tablekit.web.rooms.seats import as_before, filled, place_for, reseated, seat_called
from tablekit.web.storage.record import Arrangement, Seat, TableRecord

Value = str | int | float | bool | None
_LONGEST_SERIES = 99
_LONGEST_CLOCK = 86_400
_MOST_ADDED = 200


async def set_up(
    room: Room,
    client: Client,
    *,
    game: str | None = None,
    seats: int | None = None,
    options: dict[str, Value | list[Value]] | None = None,
    house_rules: list[str] | None = None,
    best_of: int | UnsetType | None = UNSET,
) -> None:
    """As the host, choose the game. What is not given stays as it last was for that game."""
    check_host(room, client)
    if room.play:
        raise BadInput("go back to the lobby first")
    if isinstance(best_of, int) and not 1 <= best_of <= _LONGEST_SERIES:
        raise BadInput(f"a series is the best of 1 to {_LONGEST_SERIES} matches, not {best_of}")
    setup = room.record.setup if game in (None, room.game.name) else _usual(room, game or "")
    setup = GameSpec(
        setup.game,
        setup.seats if seats is None else seats,
        setup.options if options is None else others_packs(room, setup, client.holder) | options,
        setup.house_rules if house_rules is None else tuple(dict.fromkeys(house_rules)),
    )
    record, loaded = await set_for(room, setup)
    typed = replace(setup, options=options or {})
    record = evolve(record, typed_by=typed_by(room, typed, client.holder))
    if best_of is UNSET:  # A series belongs to the game for which it was chosen.
        best_of = record.best_of if loaded.name == room.game.name else None
    await room.keep(evolve(record, best_of=best_of), loaded)
    await _seat_latecomers(room)


async def add(room: Room, client: Client, *, option: str, words: list[str]) -> None:
    """As a player, put one's own words in a pack, in place of those that one put before."""
    if client.holder not in room.record.members:
        raise BadInput("sit down first")
    record = with_words(room, client.holder, option, words)
    declared, name = options_of(room.game.about.options)[option], record.name_of(client.holder)
    news = f"{name}'s {printable(declared.help)} was refused. It is not used until it is put right."
    try:
        if len(words) > _MOST_ADDED:
            raise BadInput(f"a player can add at most {_MOST_ADDED} {option}")
        await room.services.load(pooled(room, record, client.holder))
    except BadInput:
        if not declared.pooled and client.holder != record.host:
            await room.keep(room.record.telling([record.host], news))
        raise
    told = [holder for holder, notice in record.notices.items() if notice == news]
    await room.keep(record.telling(told, ""))


async def start(room: Room, client: Client, *, same_deal: bool = False) -> None:
    """As the host, start a match, a series' next or a rematch. Bots take the empty seats."""
    check_host(room, client)
    if room.play and room.is_under_way:
        if room.is_rematch and not any(step.stored.request for step in room.play.steps):
            return  # It was tapped twice.
        raise BadInput("the match has started already")
    is_in_series = room.play and not room.play.series.over
    if same_deal:
        if not (room.play and room.play.driver.is_solitaire) or is_in_series:
            raise BadInput("only a finished game of solitaire can be dealt again")
        await room.keep(evolve(room.record, seed=room.play.match.seed))
    if room.play and not is_in_series and any(each.seat is None for each in room.record.claims):
        await lobby(room, client)  # The table may have to grow, which it can only do there.
    if is_in_series:
        await _seat_latecomers(room)
        await room.begin(room.game, room.record.seats)
    else:
        game = await _with_everyones_lists(room)
        await room.begin(game, filled(room.record.seats, default_bot(game)))


async def lobby(room: Room, client: Client) -> None:
    """As the host, put the match and its series away, finished or not."""
    check_host(room, client)
    record = room.record
    if room.play and not room.play.series.over:
        what = "match" if room.is_under_way else "series"
        news = f"{record.name_of(client.holder)} ended the {what}."
        record = record.telling(room.everyone - {client.holder}, news)
    seats = [
        Seat(seat.name, seat.holder) if seat.is_person else Seat(bot=seat.bot)
        for seat in record.seats
    ]
    game = await room.services.load(record.setup)
    await room.keep(evolve(record, seats=tuple(seats), playing=False), game)
    await _seat_latecomers(room)


async def set_clock(room: Room, client: Client, *, seconds: int | None) -> None:
    """As the host, give each move so long, after which a bot makes it. None is for ever."""
    check_host(room, client)
    if seconds is not None and not 1 <= seconds <= _LONGEST_CLOCK:
        raise BadInput(f"a move may be given 1 to {_LONGEST_CLOCK:,} seconds, not {seconds}")
    await room.keep(evolve(room.record, move_seconds=seconds))


async def set_hints(room: Room, client: Client, *, allowed: bool) -> None:
    """As the host, say whether players may ask for hints."""
    check_host(room, client)
    await room.keep(evolve(room.record, hints=allowed))


async def nudge(room: Room, client: Client, *, seat: int | None = None) -> None:
    """Tell the person in a seat, or else the host, that the table is waiting."""
    record = room.record
    if client.holder not in record.members:
        raise BadInput("only a player can do that")
    holder = record.host if seat is None else record.seats[checked_seat(room, seat)].holder
    if not holder or holder == client.holder:
        raise BadInput("there is nobody there to nudge")
    room.nudged.setdefault(holder, monotonic())
    news = f"{record.name_of(client.holder)} is waiting for you."
    await room.keep(record.telling([holder], news))


async def dismiss(room: Room, client: Client) -> None:
    """Put away one's notice."""
    if client.holder in room.record.notices:
        await room.keep(room.record.telling([client.holder], ""))


async def move_for(room: Room, client: Client, *, seat: int) -> None:
    """Have a bot finish the turn of someone who is idle. A player may if the host cannot."""
    record, play = room.record, room.play
    there = record.seats[checked_seat(room, seat)]
    is_for_host = there.holder == record.host and client.holder in record.members
    if not is_for_host and not room.may_give_seats(client.holder):
        raise BadInput("only the host can do that")
    if not play or there.bot or seat not in play.waited_for:
        raise BadInput("the table is not waiting for anyone in that seat")
    left = room.started[seat] + room.services.limits.dawdling - monotonic()
    if left > 0 and room.is_here(there.holder):
        raise BadInput(f"give {there.name} another {left + 0.5:.0f} seconds")
    room.bots.stand_in(seat, f"{record.name_of(client.holder)} had a bot move for {there.name}")


ALL = set_up, add, start, lobby, set_clock, set_hints, nudge, dismiss, move_for


async def set_for(room: Room, setup: GameSpec) -> tuple[TableRecord, Game]:
    """The table with the same people, set for a game."""
    record, game = room.record, await room.services.load(setup)
    seats, aside = record.seats, record.put_aside
    if game.name != room.game.name:  # Its bots may not know the new game.
        aside = {**aside, room.game.name: Arrangement(record.setup, seats)}
        seats = tuple(seat if seat.is_person else Seat() for seat in seats)
    seats = reseated(seats, room.game.seating, game.seating)
    if game.name != room.game.name and (before := aside.pop(game.name, None)):
        seats = as_before(seats, before.seats, game.seating)
    return evolve(record, setup=setup, seats=seats, put_aside=aside), game


async def with_room_for(room: Room, name: str) -> tuple[TableRecord, Game, int | None]:
    """The table, made larger if need be, and where a newcomer would sit, if anywhere."""
    record, game = room.record, room.game
    larger = [count for count in game.about.seats if count > game.seats]
    if larger and not room.play and place_for(name, record.seats, game.seating) is None:
        record, game = await set_for(room, replace(record.setup, seats=larger[0]))
    return record, game, place_for(name, record.seats, game.seating)


async def _with_everyones_lists(room: Room) -> Game:
    """The next match's game. Why a guest's list no longer fits is told to that guest alone."""
    record, load = room.record, room.services.load
    try:
        return await load(pooled(room, record))
    except BadInput:
        await load(pooled(room, record, record.host))  # The fault may be in no guest's list.
        for guest in record.members:
            try:
                await load(pooled(room, record, guest))
            except BadInput as error:
                await room.keep(record.telling([guest], f"Your list no longer fits: {error}"))
                raise BadInput(
                    f"{record.name_of(guest)}'s list does not fit these settings"
                ) from None
        raise


async def _seat_latecomers(room: Room) -> None:
    """Those who asked for the next match sit down. Any for whom there is no room go on waiting."""
    for claim in [each for each in room.record.claims if each.seat is None]:
        record, game, seat = await with_room_for(room, claim.name)
        if seat is not None and seat_called(claim.name, record.seats) in (None, seat):
            record = record.without_claim(claim.holder)
            await room.keep(record.with_seat(seat, Seat(claim.name, claim.holder)), game)


def checked_seat(room: Room, seat: int) -> int:
    """A seat's number, if the table has it."""
    if seat not in room.game.seating.seats:
        raise BadInput(f"there is no such seat; they run from 0 to {room.game.seats - 1}")
    return seat


def check_host(room: Room, client: Client) -> None:
    """Refuse anyone but the host."""
    if client.holder != room.record.host:
        raise BadInput("only the host can do that")


def _usual(room: Room, game: str) -> GameSpec:
    """A game as this table last had it, or else as it comes, with room for everyone."""
    about, before = room.services.catalogue.about(game), room.record.put_aside.get(game)
    setup = before.setup if before else GameSpec(game, about.default_seats)
    needed = max(sum(seat.is_person for seat in room.record.seats), setup.seats)
    return replace(setup, seats=next((n for n in about.seats if n >= needed), about.seats[-1]))
