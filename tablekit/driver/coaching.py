"""Hints, and the coach's advice on a finished match, in words for any table."""

from collections.abc import Iterator, Sequence
from time import monotonic

import attrs
from msgspec import Struct

from tablekit import Match
from tablekit.bots.coach import SECONDS, Decision, mistakes_in
from tablekit.bots.dead_ends import DeadEnds
from tablekit.core.internal import RESIGN, knowledge
from tablekit.core.players import Player
from tablekit.display.choosing.pieces import attempt_of, worded
from tablekit.display.choosing.spots import Spots
from tablekit.display.choosing.taps import Spot
from tablekit.display.faces import Cast, words
from tablekit.display.looks import layout_of
from tablekit.driver.driver import Driver

_SLICE = 0.4
"""About how many seconds of work lie between two reports of progress."""


class Suggestion(Struct, frozen=True):
    """A move as it is typed, as it reads, and where its pieces lie."""

    move: str
    words: str
    spots: tuple[Spot, ...] = ()


class Lesson(Struct, frozen=True):
    """A costly move, by how many moves and take-backs came before it in its match."""

    at: int
    text: str


class Advice(Struct, frozen=True):
    """It is whole once its `progress` is 1."""

    progress: float
    lessons: tuple[Lesson, ...] = ()
    summary: str = ""


def suggestion_of(match: Match, seat: int, typed: str, cast: Cast) -> Suggestion:
    """A legal move, for the seat that could make it."""
    view, move = match.view(seat, match.log_length), match.parse(seat, typed)
    action = move.action
    label = layout_of(match.game).buttons.get(action, words(action).capitalize())
    pieces, spots = attempt_of(view, cast, move, "").pieces, Spots(match, view, cast)
    firsts = (spot for piece in pieces for spot in spots.of(piece, action)[:1])
    return Suggestion(str(move), worded(label, pieces), (Spot("action", action), *firsts))


def pupil_among(players: Sequence[Player], side: int | None) -> int | None:
    """Whom a replay coaches: the seat that it is seen from, or else the only person who played."""
    people = [seat for seat, player in enumerate(players) if not player.bot]
    return people[0] if side is None and len(people) == 1 else side


def advising(driver: Driver, seat: int, seconds: float = SECONDS) -> Iterator[Advice]:
    """The advice for a seat on a driver's present match, as it is worked out. The last is whole."""
    with DeadEnds():
        yield from _advising(driver, seat, seconds)
        return
    yield Advice(1, (), "The coach cannot follow this game. `tablekit check` may say why.")


def _advising(driver: Driver, seat: int, seconds: float) -> Iterator[Advice]:
    cast = Cast.of(driver.game, [player.name for player in driver.players])
    judging, progress = mistakes_in(decisions := _decisions(driver, seat), seconds), 0.0
    try:
        while True:
            until = monotonic() + _SLICE
            while monotonic() < until:
                progress = next(judging)
            yield Advice(progress)
    except StopIteration as end:
        mistakes, looked_at = end.value
    lessons = []
    for (at, match, _, move), better, _ in mistakes:
        made, other = (suggestion_of(match, seat, each, cast).words for each in (move, better))
        lessons.append(Lesson(at, f"“{made}” was costly. “{other}” was better."))
    share = f"{looked_at} of " * (looked_at < len(decisions))
    found = f"marked {len(lessons)}" if lessons else "found none that was clearly wrong"
    whose = cast.whose(cast.names[seat])
    choices = f"{len(decisions)} choice{'s' * (len(decisions) != 1)}"
    summary = f"The coach looked at {share}{whose} {choices}, and {found}."
    yield Advice(1, tuple(lessons), summary)


def _decisions(driver: Driver, seat: int) -> list[Decision]:
    """The seat's moves that stood, where it had a choice."""
    again, made = attrs.evolve(driver), list[Decision]()
    for at, (mover, move) in enumerate(driver.match.history):
        if mover == seat and move is None:
            made.pop()
        elif mover == seat and move:
            knowledge(again.match, seat)  # Kept up here, or each copy would read the whole log.
            made.append(Decision(at, again.match.copy(), seat, move))
        again.apply(mover, move, is_recorded=True)
    return [x for x in made if x.move != RESIGN and len(x.match.legal_moves(seat)) > 1]
