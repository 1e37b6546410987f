"""Keeping secret counters out of the log of a step, a trigger or a public move.

Whose was set, how often and in what order can each give a secret away, as when one seat is made
the spy. So the log has only those that have come to hold None, or have ceased to.
"""

from __future__ import annotations

from collections.abc import Awaitable
from typing import TYPE_CHECKING, TypeVar

from tablekit.core.seating import ALL
from tablekit.core.state.events import COUNTED, Event

if TYPE_CHECKING:
    from tablekit.core.state.table import Table

_Given = TypeVar("_Given")


class Hush:
    """A block in which this stands between a table's counters and its log."""

    def __init__(self, table: Table) -> None:
        self._table, self._has_asked, self._is_lowered = table, False, False

    def append(self, event: Event) -> None:
        """Log what the counters report, unless it is a secret."""
        if event[0] != COUNTED or event[1].known == ALL:
            self._table._events.append(event)
        elif self._has_asked:
            # If it holds an answer, an entry keeps that from being told. Each owner gets one.
            self._kept.add(event[1].counter.name)

    async def aside(self, table: Table, question: Awaitable[_Given]) -> _Given:
        """Ask a question, whose answer looks after its own secrets."""
        self.__exit__()
        answer, self._has_asked = await question, True
        self.__enter__()
        return answer

    def __enter__(self) -> None:
        table, self._kept, self._is_lowered = self._table, set[str](), True
        self._before = table.counters._values.copy()
        table.counters._events = self  # type: ignore[assignment]
        if table._effect:
            table._effect.veil = self

    def __exit__(self, *error: object) -> None:
        if not self._is_lowered:  # The effect has been dropped while it waited.
            return
        table, self._is_lowered = self._table, False
        table.counters._events = table._events
        if table._effect:
            table._effect.veil = None
        for address, cell in table._book.cells.items():
            old, new = self._before[address], table.counters[address]
            is_noticed = (old is None) != (new is None) or cell.counter.name in self._kept
            if is_noticed and cell.known != ALL:
                table._events.append((COUNTED, cell, new))
