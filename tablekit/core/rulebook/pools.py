"""The cards that a set may be made of, and the sets that they make."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from tablekit.core.declare.cards import Card
from tablekit.core.rulebook.subsets import Subsets

MOST_SETS = 50_000
"""No more sets than this are put to the rules for one list. Any one can still be played."""


class Pool:
    """`groups` are in the order of every set. The cards of a group are the same choice."""

    __slots__ = ("_firsts", "_keys", "cards", "count", "groups")

    def __init__(
        self, groups: list[list[Card]], keys: Mapping[Card, Any], count: tuple[int, int | None]
    ) -> None:
        self.groups, self._keys, self.count = groups, keys, count
        self._firsts: dict[Card, int] = {}
        self.cards = [*chain.from_iterable(groups)]

    def narrowed(self, allowed: Iterable[Card]) -> "Pool":
        """The same with only some cards. Of equal ones, the first stand for those allowed."""
        is_allowed = set(allowed).__contains__
        counted = [group[: sum(map(is_allowed, group))] for group in self.groups]
        return Pool([*filter(None, counted)], self._keys, self.count)

    def key(self, cards: Iterable[Card]) -> tuple[Any, ...]:
        """The key of a set."""
        return tuple(map(self._keys.__getitem__, cards))

    @property
    def keyed(self) -> list[list[Any]]:
        """The groups, with each card's key in its place."""
        keys, keyed = self._keys, []
        for group in self.groups:
            keyed.append([keys[group[0]]] if len(group) == 1 else [keys[card] for card in group])
        return keyed

    def subsets(self, including: Sequence[Card] = ()) -> Subsets[Card]:
        """The ways to add to some cards so as to make a set of the right size."""
        (fewest, most), held, groups = self.count, len(including), self.groups
        if including:
            groups = [*filter(None, ([c for c in each if c not in including] for each in groups))]
        return Subsets(groups, fewest - held, most and most - held)

    def spread(self) -> Iterator[tuple[Card, ...]]:
        """The sets to put to the rules."""
        return self.subsets().spread(MOST_SETS)

    def among(self, named: Iterable[Iterable[Card]]) -> Iterable[tuple[Card, ...]]:
        """Those of the game's own sets that are on offer, each once, and in its one form."""
        (fewest, most), found, cards = self.count, dict[tuple[Card, ...], None](), self.cards
        firsts = self._firsts = self._firsts or _firsts(self.groups)
        most = len(cards) if most is None else most
        for each in named:
            given = tuple(each)
            if fewest <= len(given) <= most and len(firsts.keys() & given) == len(given):
                standing, last = [], -1
                for at in sorted(map(firsts.__getitem__, given)):
                    last = at if at > last else last + 1
                    standing.append(cards[last])
                found[tuple(standing)] = None
        return found


def _firsts(groups: Iterable[Sequence[Card]]) -> dict[Card, int]:
    """For each card, where the first of its group is among them all."""
    firsts: dict[Card, int] = {}
    for group in groups:
        first = len(firsts)
        for card in group:
            firsts[card] = first
    return firsts
