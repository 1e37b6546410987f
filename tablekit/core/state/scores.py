"""The scores as a game's code gets them: a tuple, through which one seat's can be set."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any
from weakref import ref

if TYPE_CHECKING:
    from tablekit.core.state.state import State


class Scores(tuple[float, ...]):
    """Each seat's points when they were read. `scores[seat] = n` gives the table new ones."""

    _table: ref[State]

    def __setitem__(self, seat: int, points: float) -> None:
        table = self._table()
        # Else `kept[seat] += 1`, done twice, would add only one.
        if table is None or table._scores[seat] != self[seat]:
            raise TypeError("that score has changed since it was read; write table.scores[seat]")
        scores = list(table._scores)
        scores[seat] = points
        table._scores = tuple(scores)

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)
