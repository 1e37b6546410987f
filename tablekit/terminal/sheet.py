"""The score sheet: what each side scored in each hand."""

from collections.abc import Sequence
from math import fsum

import attrs

from tablekit.core.play.match import Match
from tablekit.display.faces import Cast, value_text
from tablekit.display.narration import narrate
from tablekit.display.text import padded, width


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
    sheets, seats = {}, cast.game.seating.seats
    hands = [[0.0 for _ in seats]]  # The first is what was scored before any deal.
    for line in narrate(match.view(None), cast):
        if line.kind == "deal":
            if line.index >= since and hands[1:] and any(hands[-1]):
                sheets[line.index] = _sheet(cast, hands)
            hands.append([0.0 for _ in seats])
        for seat, points in line.points:
            hands[-1][seat] += points
    if match.result and hands[2:] and any(hands[-1]):
        sheets[match.log_length] = _sheet(cast, hands)
    return sheets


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
