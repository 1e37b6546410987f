"""An argument that is a slot of a grid."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING, Any

import attrs

from tablekit.core.declare.grids import Grid
from tablekit.core.rulebook.choices import Choice, Earlier

if TYPE_CHECKING:
    from tablekit.core.state.table import Table


@attrs.frozen(eq=False)
class GridChoice(Choice):
    """It is typed by its name. Of a grid that grows, only the slots in play are on offer."""

    grid: Grid = attrs.field(kw_only=True)

    @cached_property
    def is_fixed(self) -> bool:
        return not self.grid.grows

    def candidates(self, table: Table, seat: int, earlier: Earlier) -> Sequence[Any]:
        first = self.places(table._book, seat, earlier)[0].index
        return self.grid.in_play(compress(self.domain, table._piles[first:]))

    def typed(self, key: Any) -> str:
        return self.grid.name(key)
