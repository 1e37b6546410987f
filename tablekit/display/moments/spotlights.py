"""A moment set out for drawing, with how long each of its steps lasts.

The tables, the clocks and the bots all go by these times, which are in seconds.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from tablekit.core.text import printable
from tablekit.display.faces import Cast, Front, value_text
from tablekit.display.moments.sheets import ScoreSheet

PAUSE = 1.3
"""For a look at the table."""
_OPENING, _STEP, _VERDICT, _MORE_A_STEP = 0.5, 1.0, 2.5, 0.7
_TO_READ_A_SHEET = 12.0
_TO_READ_A_RESULT = 4.0
_TO_HEAR_A_CALL = 1.8


class ShownRow(Struct, frozen=True):
    """One row of a moment."""

    cards: tuple[Front | None, ...]
    words: str = ""
    name: str = ""
    """The seat's or the team's, if it is about one."""
    seat: int | None = None
    """That seat, or the team's first."""
    marked: tuple[int, ...] = ()
    """The positions of those of its cards that count."""
    lit: tuple[int, ...] = ()
    """The same among the cards of all the large rows."""
    points: str = ""
    won: bool = False


class Spotlight(Struct, frozen=True):
    """What a line of the log has a table stop for."""

    beats: tuple[float, ...]
    """How long it stays with none of its rows or pairs on show, with one, and so on to all."""
    stays: bool = False
    """Whether it should stay until a player has read it, where no clock is running."""
    large: tuple[ShownRow, ...] = ()
    rows: tuple[ShownRow, ...] = ()
    total: str = ""
    """What the rows come to, if they are the parts of one score."""
    sheet: ScoreSheet | None = None
    covers: bool = True
    """Whether it is laid over the table. If not, it is the table and the line's call that stay."""


def spotlight_of(rows: Sequence[Mapping[str, Any]], cast: Cast, is_private: bool) -> Spotlight:
    """A moment, from the rows of its entry."""
    if not rows:
        return Spotlight((_TO_HEAR_A_CALL,), covers=False)
    large = tuple(_row(row, cast) for row in rows if row["large"])
    steps = tuple(_row(row, cast) for row in rows if not row["large"])
    points = [row["points"] for row in rows if row["points"] is not None]
    is_sum = len(points) > 1 and not any(row.name for row in steps)
    stays = is_private or bool(points)
    *opening, last = beats_of(len(steps))
    beats = (*opening, last + _TO_READ_A_RESULT * stays)
    return Spotlight(beats, stays, large, steps, value_text(sum(points)) * is_sum)


def spotlight_of_cards(cards: Sequence[Mapping[str, Any]], cast: Cast) -> Spotlight:
    """Something that was told in private, with the cards that it is about."""
    large = (ShownRow(cards=tuple(map(cast.front, cards))),) if cards else ()
    return Spotlight((_VERDICT + _TO_READ_A_RESULT,), stays=True, large=large)


def spotlight_of_sheet(sheet: ScoreSheet, is_final: bool) -> Spotlight:
    """The last sheet goes with the result, so nothing waits for it."""
    return Spotlight(() if is_final else (_TO_READ_A_SHEET,), stays=True, sheet=sheet)


def beats_of(steps: int) -> tuple[float, ...]:
    """Those of a moment that has so many rows or pairs."""
    more = max(steps - 1, 0)
    return (*[_OPENING] * bool(steps), *[_STEP] * more, round(_VERDICT + _MORE_A_STEP * more, 1))


def _row(row: Mapping[str, Any], cast: Cast) -> ShownRow:
    seat, team, points = row["seat"], row["team"], row["points"]
    name = "" if seat is None else cast.names[seat]
    if team is not None:
        name, seat = cast.team(team), cast.game.seating.members(team)[0]
    return ShownRow(
        name=name,
        seat=seat,
        cards=tuple(card and cast.front(card) for card in row["cards"]),
        words=printable(row["words"]),
        marked=tuple(row["marked"]),
        lit=tuple(row["lit"]),
        points="" if points is None else "+" * (points > 0) + value_text(points),
        won=bool(row["won"]),
    )
