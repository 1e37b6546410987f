"""Slots that lie in rows and columns, and the edges of a card that is turned."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from string import ascii_uppercase

import attrs

from tablekit.core.errors import DeclarationError

EDGES = "NESW"
_SIDES = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
_CORNERS = {"NE": (1, -1), "SE": (1, 1), "SW": (-1, 1), "NW": (-1, -1)}


@lru_cache(maxsize=1_024)
def turned(edges: str, angle: int) -> str:
    """Where some edges lie once their card is turned clockwise: `turned("NE", 90)` is `"ES"`."""
    if angle % 90 or not set(edges) <= set(EDGES):
        raise ValueError(f"edges among {EDGES} turn by right angles, not {edges!r} by {angle!r}")
    return "".join(edge for at, edge in enumerate(EDGES) if EDGES[(at - angle // 90) % 4] in edges)


@attrs.frozen(slots=False)
class Grid:
    """The shape of a zone whose slots run along each row in turn, and are typed from `A1`.

    Of one that `grows`, only the slots that hold cards, and those beside them, are drawn and
    offered. While it has no cards, that is the middle one.
    """

    columns: int
    rows: int
    grows: bool = attrs.field(default=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        most = len(ascii_uppercase)
        if not all(type(side) is int and 1 <= side <= most for side in (self.columns, self.rows)):
            raise DeclarationError(f"a grid has from 1 to {most} columns, and as many rows")

    @property
    def middle(self) -> int:
        """The slot at its centre, or just above and to the left of that."""
        return (self.rows - 1) // 2 * self.columns + (self.columns + 1) // 2

    def at(self, column: int, row: int) -> int | None:
        """The slot in a column and a row, both from 1, or None if that is off the grid."""
        is_inside = 1 <= column <= self.columns and 1 <= row <= self.rows
        return (row - 1) * self.columns + column if is_inside else None

    def position(self, slot: int) -> tuple[int, int]:
        """A slot's column and row."""
        if not 1 <= slot <= self.columns * self.rows:
            raise LookupError(f"the grid has no slot {slot!r}")
        return (slot - 1) % self.columns + 1, (slot - 1) // self.columns + 1

    def name(self, slot: int) -> str:
        """What people call a slot: its column's letter, and its row."""
        column, row = self.position(slot)
        return f"{ascii_uppercase[column - 1]}{row}"

    def slot(self, name: str) -> int:
        """The slot of a name."""
        if name not in self._named:
            raise LookupError(f"the grid runs from A1 to {[*self._named][-1]}, so has no {name!r}")
        return self._named[name]

    def neighbours(self, slot: int, *, corners: bool = False) -> dict[str, int]:
        """The slots beside one, by `N`, `E`, `S` and `W`, and with `corners` by `NE` and so on."""
        return self._around(slot, _SIDES | _CORNERS) if corners else self._beside[slot].copy()

    def in_play(self, filled: Iterable[int]) -> list[int]:
        """The slots that are drawn and offered, given those that hold cards."""
        if not self.grows:
            return [*self._beside]
        slots, beside = {*filled}, self._beside
        return sorted(slots.union(*[beside[slot].values() for slot in slots])) or [self.middle]

    def _around(self, slot: int, steps: dict[str, tuple[int, int]]) -> dict[str, int]:
        column, row = self.position(slot)
        return {way: to for way, (x, y) in steps.items() if (to := self.at(column + x, row + y))}

    @cached_property
    def _beside(self) -> dict[int, dict[str, int]]:
        return {slot: self._around(slot, _SIDES) for slot in range(1, self.columns * self.rows + 1)}

    @cached_property
    def _named(self) -> dict[str, int]:
        return {self.name(slot): slot for slot in self._beside}
