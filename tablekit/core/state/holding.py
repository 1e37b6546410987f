"""Counters that hold cards.

Copies of a card cannot be told apart in a view or a sample. So a card that is held gets a letter,
in a counter of its own, and its holder keeps that letter. Whatever follows the counters on a card
then follows the link too, and it ends as they do, when the card leaves its zone.
"""

import re
from collections.abc import Iterator
from itertools import chain, count
from string import ascii_uppercase
from typing import Any

from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import HELD_AS
from tablekit.core.state.counters import CountersOnCards


class CountersHoldingCards(CountersOnCards):
    """The counters of a game in which some hold cards. Other games are spared the test."""

    __slots__ = ()

    def __getitem__(self, address: Any) -> Any:
        value = super().__getitem__(address)
        return self._found(value) if _name(address) in self._book.holders else value

    def __setitem__(self, address: Any, value: Any) -> None:
        if _name(address) in self._book.holders:
            several = isinstance(value, list | tuple)
            letters = tuple(self._lettered(address, v) for v in (value if several else [value]))
            value = letters if several else letters[0]
        super().__setitem__(address, value)

    def every(self, name: str) -> list[Any]:
        values = super().every(name)
        return [*map(self._found, values)] if name in self._book.holders else values

    def _found(self, value: Any) -> Any:
        """A value with a card for each letter. One that has left its zone is gone."""
        if type(value) is tuple:
            return tuple([each for each in map(self._found, value) if each is not None])
        if type(value) is not str:
            return value
        at, states = self._book.state_index[HELD_AS], self._table()._states
        return next((card for card, state in states.items() if state[at] == value), None)

    def _lettered(self, address: Any, card: Any) -> Any:
        """A card's letter, which it is given if it has none. A seat or a letter stays as it is."""
        where = f"counter {_name(address)!r}"
        if isinstance(card, str) and not re.fullmatch(r"[A-Z]\d*", card):
            raise TypeError(f"{where} holds cards or seats, not {card!r}")
        if not isinstance(card, Card):
            return card
        holder = address[1] if isinstance(address, tuple) else None
        for each in (card, holder) if isinstance(holder, Card) else (card,):
            if not self._table().sees(None, each):
                raise ValueError(f"{where} links only cards that everyone sees, and not {each}")
        if self[HELD_AS, card] is None:
            used = {*self._letters()}
            letters = (f"{letter}{n or ''}" for n in count() for letter in ascii_uppercase)
            self[HELD_AS, card] = next(each for each in letters if each not in used)
        return self[HELD_AS, card]

    def _letters(self) -> Iterator[Any]:
        """Those on cards, and those still held, which must not come to mean another card."""
        book, names = self._book, (HELD_AS, *self._book.holders)
        indexes = [book.state_index[name] for name in names if name in book.state_index]
        on_cards = (state[at] for state in self._table()._states.values() for at in indexes)
        cells = (self._values[at] for name in names for at in book.owned.get(name, ()))
        for value in chain(on_cards, cells):
            yield from value if type(value) is tuple else (value,)


def _name(address: Any) -> Any:
    return address[0] if type(address) is tuple else address
