"""What a game has affirmed of some hidden piles, and deals that keep to it."""

from collections.abc import Sequence, Sized
from random import Random
from typing import NamedTuple, Self

from tablekit.core.declare.cards import Card
from tablekit.core.rulebook.places import Place

_MOST_SWAPS = 5_000


class Fact(NamedTuple):
    """How many of certain cards some places hold between them."""

    places: tuple[Place, ...]
    cards: frozenset[Card]
    fewest: int
    most: int

    def after(self, cards: Sequence[Card | None], origin: Place, to: Place) -> Self:
        """What still holds once cards have moved. None is a card that was not seen."""
        way = (to in self.places) - (origin in self.places)
        sure, unseen = sum(card in self.cards for card in cards), cards.count(None)
        low, high = sorted((way * sure, way * (sure + unseen)))
        return self._replace(fewest=self.fewest + low, most=self.most + high)

    def says_anything(self, piles: Sequence[Sized]) -> bool:
        """Whether it rules out any deal of piles of these sizes."""
        size = sum(len(piles[place.index]) for place in self.places)
        return self.fewest > 0 or self.most < min(size, len(self.cards))

    def gap(self, piles: Sequence[Sequence[Card]]) -> int:
        """By how many cards a deal misses it."""
        count = sum(card in self.cards for place in self.places for card in piles[place.index])
        return max(self.fewest - count, count - self.most, 0)


def keep_to(
    facts: Sequence[Fact],
    piles: list[list[Card]],
    allowed: dict[tuple[int, int], frozenset[Card]],
    rng: Random,
) -> None:
    """Swap unknown cards until a deal fits. `allowed` is what each of their positions may hold."""
    named = {place.index for fact in facts for place in fact.places}
    everywhere, within = [*allowed], [each for each in allowed if each[0] in named]
    gap = sum(fact.gap(piles) for fact in facts)
    for _ in range(_MOST_SWAPS) if within else ():
        if not gap:
            return
        (a, i), (b, j) = here, there = rng.choice(within), rng.choice(everywhere)
        if piles[a][i] in allowed[there] and piles[b][j] in allowed[here]:
            piles[a][i], piles[b][j] = piles[b][j], piles[a][i]
            # Now and then a swap for the worse stands, to get out of a corner.
            if (now := sum(fact.gap(piles) for fact in facts)) <= gap or rng.random() < 0.02:
                gap = now
            else:
                piles[a][i], piles[b][j] = piles[b][j], piles[a][i]
