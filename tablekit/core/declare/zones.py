"""Zones, which hold cards, and counters, which hold values. Each says who sees into it."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from typing import TYPE_CHECKING, Any

import attrs

from tablekit.core.declare.cards import Card, Scalar
from tablekit.core.declare.grids import Grid
from tablekit.core.errors import DeclarationError

if TYPE_CHECKING:
    from tablekit.core.state.table import Table

RESERVE = "reserve"
"""Where cards wait that play may bring into being. The zone need not be declared."""
HELD_AS = "held as"
"""The counter that gives a letter to each card that another counter holds."""


def held(value: object) -> Any:
    """A value as a counter holds it. A list becomes a tuple, so that copies can share it."""
    if isinstance(value, list | tuple) and all(isinstance(each, Scalar) for each in value):
        return tuple(value)
    if isinstance(value, Card):
        raise TypeError(f"to keep {value} in a counter, declare that with holds=CARD")
    if not isinstance(value, Scalar):
        raise TypeError(
            f"a counter holds text, a number, a bool, None or a list of those, not {value!r}"
        )
    return value


class Who(Enum):
    """Who has a zone (`per=`), who sees it (`seen_by=`), or who acts in a phase (`who=`)."""

    __hash__ = object.__hash__  # Enum's own is slow, and these are keys of caches.

    NOBODY = "nobody"
    SEAT = "seat"
    OWNER = "owner"
    TEAM = "team"
    OTHERS = "others"
    EVERYONE = "everyone"
    CARD = "card"
    TURN = "turn"


class Layout(Enum):
    """How a zone's cards lie. The order of a fan is private; that of a row is public."""

    PILE = "pile"
    FAN = "fan"
    ROW = "row"


NOBODY, SEAT, OWNER, TEAM, OTHERS, EVERYONE, CARD, TURN = Who
PILE, FAN, ROW = Layout


@attrs.frozen
class Zone:
    """A place for cards: shared or `per` SEAT or TEAM, as one pile or as `slots` counted from 1.

    `groups` are slots for melds and the like: up to so many, each in use only while it has cards.
    A `grid` is slots in rows and columns.
    `seen_by` says who sees the faces, and `top_only` that they see just the top one, or so many.
    With `bottom_shows`, everyone sees the bottom card. A draw from an empty zone first takes back
    the cards of `refill_from`, but for the top `refill_leaves`, shuffled or (without `reshuffle`)
    turned over.

    The rest are hints. `label` is the name people see, `shown=False` keeps mere bookkeeping off
    the screen, and `by_turn` says that the seats lay a card each in turn, as in a trick.
    A fan is drawn in the order of `sort`: some traits, or a function of a card and perhaps a view.
    A zone of `tokens` is drawn as a count of each kind. Give a trait there, and its cards are
    counted as the tokens that the trait names. `present` has functions `(table, card)` that give
    traits' values as they now stand, which are drawn in place of the printed ones.
    """

    name: str
    per: Who | None = attrs.field(default=None, kw_only=True)
    groups: int = attrs.field(default=0, kw_only=True)
    grid: Grid | None = attrs.field(default=None, kw_only=True)
    slots: int = attrs.field(kw_only=True)
    seen_by: Who = attrs.field(default=NOBODY, kw_only=True)
    top_only: int = attrs.field(default=False, kw_only=True)
    bottom_shows: bool = attrs.field(default=False, kw_only=True)
    by_turn: bool = attrs.field(default=False, kw_only=True)
    tokens: bool | str = attrs.field(default=False, kw_only=True)
    layout: Layout = attrs.field(kw_only=True)
    refill_from: str | None = attrs.field(default=None, kw_only=True)
    refill_leaves: int = attrs.field(default=0, kw_only=True)
    reshuffle: bool = attrs.field(default=True, kw_only=True)
    label: str = attrs.field(default="", kw_only=True)
    shown: bool = attrs.field(default=True, kw_only=True)
    sort: str | Sequence[str] | Callable[..., Any] = attrs.field(default=(), kw_only=True)
    present: "Mapping[str, Callable[[Table, Card], Scalar]]" = attrs.field(
        factory=dict, kw_only=True, hash=False
    )

    @slots.default
    def _all_of_its_slots(self) -> int:
        if self.grid is not None and not isinstance(self.grid, Grid):
            raise DeclarationError(f"grid is given as Grid(columns, rows), not as {self.grid!r}")
        return self.grid.columns * self.grid.rows if self.grid else self.groups

    @layout.default
    def _usual_layout(self) -> Layout:
        if self.tokens:
            return FAN
        if self.top_only or self.by_turn or self.grid:
            return ROW if self.by_turn else PILE
        return {OWNER: FAN, TEAM: FAN, OTHERS: ROW}.get(self.seen_by, FAN if self.groups else PILE)


@attrs.frozen
class Counter:
    """A named value: shared, or `per` SEAT or TEAM. It is public unless `seen_by` says not.

    A secret counter lists the `values` that it may hold, or gives them as a function of the
    table and its owner, so that samples can draw it afresh. That it holds None is never secret.
    One that anyone could work out from the open play, as with chips in a fist, is `deducible`.
    `per` CARD, it is seen with its card, and reset when that leaves its zone unless `lasting`.
    `per` the name of a shared zone of groups, each group has one, which is drawn on it.
    With a `track` (what is written on each space), it is drawn as a marker on that track.
    If it `holds` a SEAT or a TEAM, people read the name. If it holds a CARD, it is set to a card
    that everyone sees, a seat or a list of those, and lets go of a card that leaves its zone.
    One that `turns` its card holds the angle at which that is drawn: degrees clockwise, or True
    for 90. Lists that the seats add to in turn are drawn as a table if `columns_from` names the
    counter that holds the first of them.
    """

    name: str
    start: Any = attrs.field(default=0, converter=held)
    per: Who | str | None = attrs.field(default=None, kw_only=True)
    seen_by: Who = attrs.field(default=EVERYONE, kw_only=True)
    values: "Sequence[Scalar] | Callable[[Table, Any], Sequence[Scalar]]" = attrs.field(
        default=(), kw_only=True
    )
    deducible: bool = attrs.field(default=False, kw_only=True)
    lasting: bool = attrs.field(default=False, kw_only=True)
    holds: Who | None = attrs.field(default=None, kw_only=True)
    turns: bool = attrs.field(default=False, kw_only=True)
    columns_from: str = attrs.field(default="", kw_only=True)
    track: Sequence[str | int] = attrs.field(default=(), kw_only=True)
    label: str = attrs.field(default="", kw_only=True)
    shown: bool = attrs.field(default=True, kw_only=True)
