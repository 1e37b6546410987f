"""The counters of one table. Every change to them is logged."""

from collections.abc import Mapping
from typing import Any

from tablekit.core.declare.cards import Scalar
from tablekit.core.rulebook.places import Address, Cell, misaddressed
from tablekit.core.state.events import COUNTED, Event


class Counters:
    """The counters' values: `counters["round"]`, `counters["coins", seat] += 1`."""

    __slots__ = ("_cells", "_events", "_values")

    def __init__(
        self, cells: Mapping[Address, Cell], values: dict[Address, Any], events: list[Event]
    ) -> None:
        self._cells, self._values, self._events = cells, values, events

    def __getitem__(self, address: Address) -> Any:
        try:
            return self._values[address]
        except KeyError:
            raise misaddressed("counter", address, self._cells) from None

    def __setitem__(self, address: Address, value: Scalar) -> None:
        if type(value) is not int and not isinstance(value, Scalar):
            raise TypeError(f"a counter holds text, a number, a bool or None, not {value!r}")
        try:
            self._events.append((COUNTED, self._cells[address], value))
        except KeyError:
            raise misaddressed("counter", address, self._cells) from None
        self._values[address] = value

    def every(self, name: str) -> list[Any]:
        """A counter's values, in order of seat or team."""
        return [self._values[address] for address in self._owned(name)]

    def reset(self, *addresses: Address) -> None:
        """Put counters back to their starting values. A bare name means every owner's."""
        cells, values = self._cells, self._values
        for address in addresses:
            try:
                if values[address] != cells[address].at_rest:
                    values[address] = start = cells[address].counter.start
                    self._events.append((COUNTED, cells[address], start))
            except KeyError:
                self.reset(*self._owned(address))

    def __repr__(self) -> str:
        return f"Counters({self._values})"

    def _owned(self, name: Address) -> list[Address]:
        owned = [address for address, cell in self._cells.items() if cell.counter.name == name]
        if not owned:
            raise misaddressed("counter", name, self._cells)
        return owned
