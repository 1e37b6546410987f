"""What hints leave possible of a hidden card."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablekit.core.declare.cards import Card

Told = Mapping[str, Mapping[str, Any]]
"""A card's hints, as a view gives them."""


class Possibilities:
    """For a game's different cards, in a given order."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self._cards = [card.to_dict() for card in cards]
        self._masks: dict[tuple[str, object], NDArray[np.bool_]] = {}

    def odds(self, told: Told, unseen: NDArray[np.float32]) -> NDArray[np.float32]:
        """The chance that it is each card, given how many of each the viewer cannot place."""
        left = unseen.copy()
        for trait, known in told.items():
            if "is" in known:
                left *= self._having(trait, known["is"])
            for value in known.get("not", ()):
                left[self._having(trait, value)] = 0
        left /= max(left.sum(), 1)
        return left

    def _having(self, trait: str, value: object) -> NDArray[np.bool_]:
        if (trait, value) not in self._masks:
            self._masks[trait, value] = np.array([card.get(trait) == value for card in self._cards])
        return self._masks[trait, value]
