"""Cards as numbers: what each is, and how one stands to another, from their traits alone."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from tablekit.bots.network.numbers import Vector
from tablekit.core.declare.cards import Card, Scalar

LOOKS = ("text", "emoji", "label")
MOST_KINDS = 16
"""A trait with more values than this does not sort cards into kinds."""
MOST_COMPARED = 4
MOST_RELATED = 300
"""Relations take memory in the square of the number of different cards."""


class Traits:
    """Named columns and relations, for a game's different cards in a given order."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self.names = _names(cards)
        held = [card.traits for card in cards]
        traits = [t for t in dict.fromkeys(t for each in held for t in each) if t not in LOOKS]
        self.values: dict[str, list[Scalar]] = {t: [each.get(t) for each in held] for t in traits}
        self.numbers = {
            trait: np.nan_to_num(np.array([each or 0 for each in values], float)).clip(-1e6, 1e6)
            for trait, values in self.values.items()
            if not any(isinstance(each, str) for each in values)
        }
        self.standard = {
            trait: ((each - each.mean()) / each.std()).tolist()
            for trait, each in self.numbers.items()
            if each.std()
        }
        """Those numbers on one scale: how far each card's is from the usual."""
        self._kinds = {
            trait: np.array(values, dtype=object)
            for trait, values in self.values.items()
            if 1 < len(set(values)) <= MOST_KINDS
        }
        columns = {"any": np.ones(len(cards)), **self.numbers}
        for trait, values in self._kinds.items():
            columns |= {f"{trait}={value}": values == value for value in dict.fromkeys(values)}
        self.columns = list(columns)
        self.table: Vector = np.array(list(columns.values()), dtype=np.float32).T
        """A row for each card: its numbers, and 1 for each kind that it is of."""
        self.rank = max(self.numbers, key=lambda t: len(set(self.values[t])), default=None)
        """The number that best tells cards apart."""
        ranks = self.numbers[self.rank] if self.rank else np.zeros(0)
        self.ranks = np.unique(ranks) if len(set(ranks)) <= MOST_KINDS else np.zeros(0)
        self.by_rank = (ranks[:, None] == self.ranks).astype(np.float32)
        words = [trait for trait in self._kinds if trait not in self.numbers]
        words.sort(key=lambda trait: -len(set(self.values[trait])))
        suits = self.values[words[0]] if words else [None] * len(cards)
        pairs, grid = {*zip(suits, ranks, strict=False)}, len({*suits}) * max(len({*ranks}), 4)
        self.is_ranked = 2 * len(pairs) > max(grid, len(cards))
        """Whether most suits have most ranks, as opposed to each card being a thing of its own."""
        self.alone = np.eye(len(cards) + 1, len(cards), dtype=np.float32)
        self.of_kind = np.vstack([self.table.T, self.table.T[:1]])
        """These have a row for each card and for each column, and then one for -1: none, or any."""
        related = self._relations(words) if len(cards) <= MOST_RELATED else {}
        self.relations = list(related)
        self.related: Vector = np.zeros((len(cards) + 1, len(related), len(cards)), np.float32)
        """At [one, relation, other], 1 if the other card is so related to the one."""
        for at, holds in enumerate(related.values()):
            self.related[:-1, at] = holds

    def related_to(self, some: Vector) -> Vector:
        """The same for some counts of each card, in place of one card."""
        return np.tensordot(some, self.related[:-1], 1)

    def kind_of(self, value: Scalar) -> int:
        """The column of `table` for the cards that have a trait of this value, or -1."""
        names = (f"{trait}={value}" for trait in sorted(self._kinds, key=lambda t: t != self.rank))
        return next((self.columns.index(name) for name in names if name in self.columns), -1)

    def _relations(self, words: Sequence[str]) -> dict[str, Vector]:
        same = {
            trait: (values := np.array(self.values[trait], dtype=object))[:, None] == values
            for trait in [*filter(None, [self.rank]), *words][:MOST_COMPARED]
        }
        found = {"same card": self.alone[:-1]}
        found |= {f"same {trait}": alike for trait, alike in same.items()}
        if self.rank:
            rank, above = self.rank, self.numbers[self.rank] - self.numbers[self.rank][:, None]
            found |= {f"{rank}+1": above == 1, f"{rank}-1": above == -1, f"{rank}>": above > 0}
            for suit in words[:1]:
                near = {f"{step:+}": above == step for step in (-2, -1, 1, 2)}
                for how, holds in {**near, ">": above > 0, "<": above < 0}.items():
                    found[f"same {suit}, {rank}{how}"] = holds & same[suit]
        return found


def _names(cards: Sequence[Card]) -> list[str]:
    """A name for each card that outlasts an edit: its own, with what tells it from namesakes."""
    namesakes = defaultdict(list)
    for card in cards:
        namesakes[card.name].append(card.traits)
    names = []
    for card in cards:
        others = namesakes[card.name]
        own = [v for trait, v in card.traits.items() if any(o.get(trait) != v for o in others)]
        names.append("/".join(map(str, [card.name, *own])))
    return names
