"""The score sheet: what each side scored in each hand."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from tablekit import Match, Result
from tablekit.core.internal import events, log_of
from tablekit.display.faces import Cast, value_text


class SheetRow(Struct, frozen=True):
    """A side: a seat, or partners who have always scored alike."""

    name: str
    seats: tuple[int, ...]
    hands: tuple[str, ...]
    total: str
    """Empty if the game keeps no score."""
    place: int = 0
    """From 1, if the result gives places."""
    won: bool = False


class ScoreSheet(Struct, frozen=True):
    """The leader first."""

    rows: tuple[SheetRow, ...]
    hands: int
    notes: tuple[str, ...] = ()
    """What the game announced as it scored the last hand."""


class Reckoning(NamedTuple):
    """The end of a hand."""

    at: int
    """Its entry of the log."""
    scores: Sequence[float]
    since: int
    """The entry from which it was scored."""
    has_sheet: bool
    is_final: bool = False


def is_deal(shuffled: str, moves: Iterable[tuple[str, str]]) -> bool:
    """Whether a step that shuffles a shared pile, and makes these moves, deals a fresh hand.

    It does if it gathers that pile from several others, or deals it to several.
    """
    ways = set(moves)
    givers = sum(to == shuffled for _, to in ways)
    return givers > 1 or sum(source == shuffled and ":" in to for source, to in ways) > 1


def sheets_since(match: Match, cast: Cast, since: int) -> dict[Reckoning, ScoreSheet]:
    """The sheets of a watched match from an entry of the log on.

    The last of a finished match comes at the end of the log, and is in the order of the result.
    """
    news, result = events.since(log_of(match), since), match.result
    if not (result or any(event[0] == events.SHUFFLED or _ends_a_hand(event) for event in news)):
        return {}
    log = events.since(log_of(match), 0)
    ends = list(_ends(log))
    if result:
        is_last = ends and all(event[0] != events.PLAYED for event in log[ends[-1].at :])
        scored_from = ends.pop().since if is_last else len(log)
        ends.append(Reckoning(len(log), tuple(result.scores), scored_from, True, is_final=True))
    return {
        end: _sheet(cast, [each.scores for each in ends[:hands]], result if end.is_final else None)
        for hands, end in enumerate(ends, 1)
        if end.at >= since and end.has_sheet
    }


def _ends_a_hand(event: events.Event) -> bool:
    return event[0] == events.PAUSED and len(event) > 2


def _ends(log: Sequence[events.Event]) -> Iterator[Reckoning]:
    """Where the game says that a hand ended or, failing that, where it dealt afresh after play."""
    is_in_play, since, step, scored = False, 0, None, 0
    before: tuple[float, ...] = ()
    for index, event in enumerate(log):
        if (kind := event[0]) == events.PLAYED:
            is_in_play, since, step = True, index + 1, None
        elif kind == events.STEPPED:
            step = index
        elif kind in (events.SCORED, events.PAUSED):
            scored = index
        if _ends_a_hand(event):
            before, has_sheet = event[2]
            yield Reckoning(index, before, step or since, has_sheet)
            is_in_play = False
        elif kind == events.SHUFFLED and is_in_play and step and _deals(log, step, index):
            riders = (rider for _, rider in events.riders_on(event))
            scores = next((rider[1] for rider in riders if rider[0] == events.TALLIED), before)
            is_news = scores != (before or (0,) * len(scores))
            yield Reckoning(max(step, scored), scores, since, is_news)
            is_in_play, before = False, scores


def _deals(log: Sequence[events.Event], step: int, shuffle: int) -> bool:
    moves, place = [], log[shuffle][1]
    for at in range(step + 1, len(log)):
        if log[at][0] in (events.STEPPED, events.PLAYED):
            break
        if log[at][0] == events.MOVED:
            moves.append((log[at][2].key, log[at][3].key))
    return not place.zone.per and is_deal(place.key, moves)


def _sheet(cast: Cast, totals: Sequence[Sequence[float]], result: Result | None) -> ScoreSheet:
    result, sign = result or Result(), 1 if cast.game.about.low_wins else -1
    is_scored, rows = any(map(any, totals)), []
    for name, seats in _sides(cast, [*totals, result.places] if result.places else totals):
        own = [0, *(each[seats[0]] for each in totals)]
        hands = tuple(value_text(now - before) for before, now in pairwise(own) if is_scored)
        place, won = result.places[seats[0]] if result.places else 0, seats[0] in result.winners
        row = SheetRow(name, seats, hands, value_text(own[-1]) * is_scored, place, won)
        rows.append(((not won, place, sign * own[-1], seats), row))
    return ScoreSheet(tuple(row for _, row in sorted(rows)), len(totals))


def _sides(cast: Cast, totals: Sequence[Sequence[float]]) -> list[tuple[str, tuple[int, ...]]]:
    seating = cast.game.seating
    teams = [(cast.team(team), tuple(seating.members(team))) for team in seating.teams]
    if all(len({each[seat] for seat in seats}) == 1 for _, seats in teams for each in totals):
        return teams
    return [(name, (seat,)) for seat, name in enumerate(cast.names)]
