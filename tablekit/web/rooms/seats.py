"""Who sits where, while people come and go in the lobby."""

from collections.abc import Sequence

import attrs

from tablekit import BadInput
from tablekit.core.players import Player, clean_name
from tablekit.core.seating import Seating
from tablekit.core.text import quoted
from tablekit.driver.lineup import numbered
from tablekit.web.storage.record import Seat

_BOT = "Bot"


def place_for(name: str, seats: Sequence[Seat], seating: Seating) -> int | None:
    """Where a newcomer sits: in a seat kept in that name, else an empty one, else a bot's.

    Teams fill one by one, so that two who come together are partners.
    """
    order = [number for team in seating.teams for number in seating.members(team)]
    kept = [n for n in order if not seats[n].holder and _same(seats[n].name, name)]
    free = sorted((n for n in order if not seats[n].is_person), key=lambda n: bool(seats[n].bot))
    return next(iter(kept + free), None)


def seat_called(name: str, seats: Sequence[Seat]) -> int | None:
    """The seat of the person who has a name."""
    name = " ".join(name.split())
    return next((n for n, s in enumerate(seats) if s.is_person and _same(s.name, name)), None)


def checked_name(text: str, seats: Sequence[Seat], apart_from: Sequence[int | None]) -> str:
    """A name as it will be shown, if no other person at the table has it."""
    name = clean_name(text)
    others = (seat for number, seat in enumerate(seats) if number not in apart_from)
    if any(seat.is_person and _same(seat.name, name) for seat in others):
        raise BadInput(f"someone here is called {quoted(name)} already; choose another name")
    return name


def reseated(seats: Sequence[Seat], old: Seating, new: Seating) -> tuple[Seat, ...]:
    """The same people at a table of another shape. Partners stay together where they can."""
    people = [seat for seat in seats if seat.is_person]
    if len(people) > len(new.seats):
        raise BadInput(f"{len(people)} people are seated, and that has room for {len(new.seats)}")
    teams = [[seats[number] for number in old.members(team)] for team in old.teams]
    while len(teams) > len(new.teams) and (
        spare := [at for at, team in enumerate(teams) if not any(s.is_person for s in team)]
    ):
        del teams[spare[-1]]
    if len(teams) <= len(new.teams) and len(old.members(0)) == len(new.members(0)):
        taken = [seat for team in teams for seat in team]
    else:
        taken = people
    order = [number for team in new.teams for number in new.members(team)]
    placed = dict(zip(order, taken, strict=False))
    return tuple(placed.get(number, Seat()) for number in new.seats)


def as_before(seats: Sequence[Seat], before: Sequence[Seat], seating: Seating) -> tuple[Seat, ...]:
    """The same people in the seats that they once had, and so with the same partners."""
    if len(seats) != len(before):
        return tuple(seats)
    people = [seat for seat in seats if seat.is_person]
    placed = [Seat() if seat.is_person else seat for seat in before]
    for person in sorted(people, key=lambda each: seat_called(each.name, before) is None):
        if (number := seat_called(person.name, before)) is None:
            number = place_for(person.name, placed, seating) or 0
        placed[number] = person
    return tuple(placed)


def filled(seats: Sequence[Seat], bot: str) -> tuple[Seat, ...]:
    """The seats as a match starts: bots in the empty ones, and a name for everyone."""
    seats = [seat if seat.is_person else Seat(_BOT, bot=seat.bot or bot) for seat in seats]
    players = numbered([Player(s.name, None if s.is_person else s.bot) for s in seats])
    return tuple(attrs.evolve(s, name=p.name) for s, p in zip(seats, players, strict=True))


def _same(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()
