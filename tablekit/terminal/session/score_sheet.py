"""The score sheet: what each side scored in each hand."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise
from math import fsum
from operator import sub

import attrs

from tablekit.core.play.match import Match
from tablekit.display.faces import Cast, value_text
from tablekit.display.scene.text import padded, width
from tablekit.display.words.narration import narrate


@attrs.frozen
class ScoreSheet:
    """A row for each side, the leader first, with its points in each hand and its total."""

    rows: tuple[tuple[str, tuple[float, ...], float], ...]

    @property
    def hands(self) -> int:
        """How many hands have been played."""
        return len(self.rows[0][1])

    def lines(self, columns: int) -> list[str]:
        """A heading and the rows, with as many of the latest hands as fit some columns."""
        table = [["Hand", *map(str, range(1, self.hands + 1)), "Total"]]
        table += [[name, *map(value_text, (*each, total))] for name, each, total in self.rows]
        names = max(width(row[0]) for row in table)
        each = max(len(cell) for row in table for cell in row[1:-1]) + 3
        last = max(len(row[-1]) for row in table) + 3
        shown = max((columns - names - last) // each, 1)
        return [
            padded(name, names) + "".join(n.rjust(each) for n in hands[-shown:]) + total.rjust(last)
            for name, *hands, total in table
        ]


def sheets_since(match: Match, cast: Cast, since: int) -> dict[int, ScoreSheet]:
    """A sheet for each hand that scored and has ended since an entry of the log.

    Its key is the entry at which the next hand was dealt or, at the end, the length of the log.
    """
    is_dealt = any(line.kind == "deal" for line in narrate(match.view(None, since), cast))
    if since == match.log_length or not (is_dealt or match.result):
        return {}
    lines = narrate(match.view(None), cast)
    deals = [line.index for line in lines if line.kind == "deal"]
    hands = [[0.0] * cast.game.seats for _ in range(len(deals) + 1)]  # And what came before any.
    for line in lines:
        for seat, points in line.points:
            hands[bisect(deals, line.index)][seat] += points
    if len(deals) > 1 and not any(map(any, hands)):
        hands = _from_totals(match, deals)
    ends = [*deals[1:], *[match.log_length] * bool(match.result and deals[1:])]
    return {
        end: _sheet(cast, hands[: number + 1])
        for number, end in enumerate(ends, 1)
        if end >= since and any(hands[number])
    }


def _from_totals(match: Match, deals: Sequence[int]) -> list[list[float]]:
    """Each hand's points in a game that assigns its scores, by how they stood when it paused."""
    paused = {bisect(deals, view.log_length): view.scores for view in match.pauses(None)}
    totals: list[Sequence[float]] = [[0.0] * len(match.scores)]
    for number in range(len(deals)):
        totals.append(paused.get(number, totals[-1]))
    return [list(map(sub, now, before)) for before, now in pairwise([*totals, match.scores])]


def _sheet(cast: Cast, hands: Sequence[Sequence[float]]) -> ScoreSheet:
    rows = [
        (name, tuple(hand[seat] for hand in hands[1:]), fsum(hand[seat] for hand in hands))
        for seat, name in _sides(cast, hands)
    ]
    rows.sort(key=lambda row: row[2], reverse=not cast.game.about.low_wins)
    return ScoreSheet(tuple(rows))


def _sides(cast: Cast, hands: Sequence[Sequence[float]]) -> list[tuple[int, str]]:
    """Each team by its first seat, where partners have always scored alike; else each seat."""
    seating = cast.game.seating
    teams = {team: seating.members(team) for team in seating.teams}
    if all(len({hand[seat] for seat in each}) == 1 for each in teams.values() for hand in hands):
        return [(members[0], cast.team(team)) for team, members in teams.items()]
    return list(enumerate(cast.names))
