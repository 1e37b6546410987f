"""The counters of one table. Every change to them is logged."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any
from weakref import ref

from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import held
from tablekit.core.rulebook.places import Address, Cell, misaddressed
from tablekit.core.state.events import CLEARED, COUNTED, NOTED

if TYPE_CHECKING:
    from tablekit.core.state.state import State

CounterAddress = Address | tuple[str, Card]

_PLAIN = frozenset({int, bool, str, type(None)})
_ON_A_CARD = object()


class Counters:
    """The counters' values: `counters["round"]`, `counters["coins", seat] += 1`.

    One that is per card is `counters["damage", card]`.
    """

    __slots__ = ("_book", "_cells", "_events", "_values")

    def __init__(self, table: State, values: dict[Address, Any]) -> None:
        self._cells, self._values, self._events = table._book.cells, values, table._events
        self._book = table._book

    def __getitem__(self, address: CounterAddress) -> Any:
        try:
            return self._values[address]  # type: ignore[index]
        except KeyError:
            raise misaddressed("counter", address, self._cells) from None

    def __setitem__(self, address: CounterAddress, value: Any) -> None:
        if type(value) not in _PLAIN:
            value = held(value)
        try:
            self._events.append((COUNTED, self._cells[address], value))  # type: ignore[index]
            self._values[address] = value  # type: ignore[index]
        except KeyError:
            raise misaddressed("counter", address, self._cells) from None

    def every(self, name: str) -> list[Any]:
        """A counter's values, in order of seat or team."""
        if name not in self._book.owned:
            self[name]  # It raises, and says how to write it.
        values, found = self._values, []
        for address in self._book.owned[name]:
            found.append(values[address])
        return found

    def reset(self, *addresses: CounterAddress) -> None:
        """Put counters back to their starting values. A bare name means every owner's."""
        try:
            resets = self._book.resets[addresses]
        except KeyError:
            self._reset_each(addresses)
            return
        values = self._values
        for address, at_rest, start, event in resets:
            if values[address] != at_rest:
                values[address] = start
                self._events.append(event)

    def __repr__(self) -> str:
        return f"Counters({self._values})"

    def _reset_each(self, addresses: tuple[CounterAddress, ...]) -> None:
        """Reset counters one by one, and unless some are on cards, note how for next time."""
        owned: Mapping[Any, list[Address]] = self._book.owned
        cells: Mapping[Any, Cell] = self._cells
        every = [address for given in addresses for address in owned.get(given) or (given,)]
        if all(address in cells for address in every):
            starts = [(address, cells[address], cells[address].counter.start) for address in every]
            self._book.resets[addresses] = tuple(
                (address, cell.at_rest, start, (COUNTED, cell, start))
                for address, cell, start in starts
            )
            self.reset(*addresses)
            return
        for address in every:
            if address in cells:
                self.reset(address)
            else:
                self._reset_on_cards(address)

    def _reset_on_cards(self, address: CounterAddress) -> None:
        raise misaddressed("counter", address, self._cells)


class CountersOnCards(Counters):
    """The counters of a game in which some are per card. Other games are spared the test."""

    __slots__ = ("_table",)

    def __init__(self, table: State, values: dict[Address, Any]) -> None:
        Counters.__init__(self, table, values)
        # With a circle of references, every copy of a table would wait to be freed.
        self._table: Any = ref(table)

    def __getstate__(self) -> tuple[Any, ...]:
        return self._book, self._cells, self._events, self._values, self._table()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._book, self._cells, self._events, self._values, table = state
        self._table = ref(table)

    def __getitem__(self, address: Any) -> Any:
        if (value := self._values.get(address, _ON_A_CARD)) is not _ON_A_CARD:
            return value
        book = self._book
        try:
            name, card = address
            if card in book.faces:
                return self._table()._states.get(card, book.blank)[book.state_index[name]]
        except (KeyError, TypeError, ValueError):
            pass  # What follows says how it should be written.
        return book.blank[self._index(address)]

    def __setitem__(self, address: Any, value: Any) -> None:
        if address in self._values:
            Counters.__setitem__(self, address, value)
            return
        if type(value) not in _PLAIN:
            value = held(value)
        at, table = self._index(address), self._table()
        name, card = address
        pile, before = table._piles[table._where[card]], table._states.get(card, self._book.blank)
        state = [*before]
        state[at] = value
        table._restate(card, tuple(state))
        viewers = table._viewers(card, pile)
        self._events.append(
            (NOTED, card, pile._place, pile.index(card), name, value, before, viewers)
        )

    def _reset_on_cards(self, address: Any) -> None:
        book, table = self._book, self._table()
        if (at := book.state_index.get(address)) is None:
            self[address] = book.blank[self._index(address)]
            return
        # One event for all the cards: one for each would tell which hidden cards were set.
        for card, state in [*table._states.items()]:
            if state[at] is not book.blank[at]:
                table._restate(card, (*state[:at], book.blank[at], *state[at + 1 :]))
        self._events.append((CLEARED, address))

    def _index(self, address: Any) -> int:
        """Where in its card's state a counter is."""
        name, card = address if type(address) is tuple and len(address) == 2 else (address, None)
        if name not in self._book.state_index:
            raise misaddressed("counter", address, self._cells) from None
        if not isinstance(card, Card):
            problem = f"counter {name!r} is per card, so it is written [{name!r}, card]"
            raise LookupError(problem) from None
        return self._book.state_index[name]
