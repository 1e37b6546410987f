"""Tokens: cards of a few kinds that lie in heaps, and pay for things."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product

from tablekit import Card, Deck, DeclarationError
from tablekit.core.declare.zones import EVERYONE, SEAT, Who, Zone
from tablekit.core.text import unknown

Amounts = Mapping[str, int]
"""A number for each of some kinds of token."""
Cost = Card | Amounts
"""A card costs what its traits say that are named as the kinds are."""


class Tokens:
    """A game's kinds of token, of which the `wild` one pays for any other.

    It only reads piles, a table's or a view's. Move the tokens that it picks with `table.move`.
    """

    def __init__(self, kinds: Iterable[Card | str], *, wild: str | None = None) -> None:
        cards = [Card(each) if isinstance(each, str) else each for each in kinds]
        self._cards = {card.name: card for card in cards}
        self.kinds, self.wild = tuple(self._cards), wild
        if wild is not None and wild not in self.kinds:
            raise DeclarationError(unknown("kind of token", wild, self.kinds))

    def zones(self, seen_by: Who = EVERYONE) -> list[Zone]:
        """The `bank`, and each seat's `purse`, which `seen_by` can make a secret."""
        purse = Zone("purse", per=SEAT, seen_by=seen_by, tokens=True)
        return [Zone("bank", seen_by=EVERYONE, tokens=True), purse]

    def deck(self, each: int, into: str = "bank", **others: int) -> Deck:
        """So many of each kind, but for the `others` that are named."""
        counts = dict.fromkeys(self.kinds, each) | self.cost(others)
        return Deck([self._cards[kind] for kind in counts for _ in range(counts[kind])], into)

    def cost(self, cost: Cost) -> dict[str, int]:
        """A cost as a number for each kind that it names."""
        if isinstance(cost, Card):
            return {kind: count for kind in self.kinds if (count := getattr(cost, kind, 0))}
        for kind in cost.keys() - self.kinds:
            raise LookupError(unknown("kind of token", kind, self.kinds))
        return dict(cost)

    def heaps(self, cards: Iterable[Card | None], by: str = "name") -> dict[str, list[Card]]:
        """For each kind, those of some cards that are of it, or whose trait `by` names it."""
        heaps: dict[str, list[Card]] = {kind: [] for kind in self.kinds}
        for card in cards:
            if card and (kind := getattr(card, by, None)) in heaps:
                heaps[kind].append(card)
        return heaps

    def count(self, cards: Iterable[Card | None], by: str = "name") -> dict[str, int]:
        """The sizes of those heaps."""
        return {kind: len(heap) for kind, heap in self.heaps(cards, by).items()}

    def pick(self, pile: Iterable[Card], amounts: Amounts) -> list[Card]:
        """So many of each kind from a pile, or as many as it has."""
        heaps, wanted = self.heaps(pile), self.cost(amounts)
        return [token for kind in wanted for token in heaps[kind][: max(wanted[kind], 0)]]

    def affordable(
        self, purse: Iterable[Card | None], cards: Iterable[Card], less: Amounts | None = None
    ) -> list[Card]:
        """Those of some cards that a purse can pay for, with `less` off each cost."""
        means, found = self.count(purse), []
        wilds = means.pop(self.wild) if self.wild else 0
        for kind, count in (less or {}).items():
            means[kind] = means.get(kind, 0) + count
        reach = [(kind, means.get(kind, 0)) for kind in self.kinds]
        for card in cards:
            short = 0
            for kind, held in reach:
                if (count := getattr(card, kind, 0) or 0) > held:
                    short += count - held
            if short <= wilds:
                found.append(card)
        return found

    def payment(
        self, purse: Sequence[Card], cost: Cost, less: Amounts | None = None
    ) -> list[Card] | None:
        """The tokens that pay a cost with the fewest wild ones, or None if there are too few."""
        return next(iter(self.payments(purse, cost, less)), None)

    def payments(
        self, purse: Sequence[Card], cost: Cost, less: Amounts | None = None
    ) -> Iterable[list[Card]]:
        """Every way to pay a cost, beginning with that one."""
        heaps, off = self.heaps(purse), less or {}
        wilds = heaps.pop(self.wild) if self.wild else []
        due = {kind: max(n - off.get(kind, 0), 0) for kind, n in self.cost(cost).items()}
        own = [heaps.get(kind, [])[:count] for kind, count in due.items()]
        short = sum(due.values()) - sum(map(len, own))
        spare = len(wilds) - short
        for kept in product(*(range(min(len(heap), spare) + 1) for heap in own)):
            if sum(kept) <= spare:
                paid = [token for heap, n in zip(own, kept, strict=True) for token in heap[n:]]
                yield paid + wilds[: short + sum(kept)]
