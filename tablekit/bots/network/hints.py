"""What hints leave possible of a hidden card."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tablekit.core.declare.cards import Card
from tablekit.core.internal import Told


@lru_cache(maxsize=4_096)
def traits_known(told: Told) -> int:
    """How many of a card's traits have been told outright."""
    return len({trait for trait, _, holds in told if holds})


class Possibilities:
    """For a game's different cards, in a given order."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self._cards = [card.to_dict() for card in cards]
        self._fitting = lru_cache(maxsize=4_096)(self._work_out)
        self._having = lru_cache(maxsize=None)(self._look_up)

    def odds(self, told: Sequence[Told], unseen: NDArray[np.float32]) -> NDArray[np.float32]:
        """For some hidden cards, the chance of being each card, given how many are not placed."""
        left: NDArray[np.float32] = np.array([*map(self._fitting, told)]) * unseen
        left /= np.maximum(np.add.reduce(left, axis=1, keepdims=True), 1)
        return left

    def _work_out(self, told: Told) -> NDArray[np.bool_]:
        fits = np.ones(len(self._cards), dtype=np.bool_)
        for trait, value, holds in told:
            fits &= self._having(trait, value) == holds
        return fits

    def _look_up(self, trait: str, value: object) -> NDArray[np.bool_]:
        return np.array([card.get(trait) == value for card in self._cards])
