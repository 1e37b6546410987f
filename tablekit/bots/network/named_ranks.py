"""Cards as they stand to a rank that a counter names, such as the rank that is due."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from tablekit.bots.network.numbers import Vector
from tablekit.bots.network.observation import Encoder
from tablekit.bots.network.traits import MOST_KINDS, Traits

SELDOM = 0.02


def rank_counters(encoder: Encoder, traits: Traits) -> dict[str, int]:
    """The counters that might name a rank, as inputs call them, and where each one's number is."""
    return {
        f"{traits.rank}={counter.label}": encoder.layout[f"{counter.label}/number"].start
        for counter in encoder.counters
        if traits.rank and not counter.owner
    }


def mere_counts(encoder: Encoder, traits: Traits, seen: Sequence[Vector]) -> set[str]:
    """Those that count something, such as hands: they pass the top rank, or seldom reach it."""

    def names_ranks(at: int) -> bool:
        held, ranks = np.array([each[at] for each in seen]), _ranks(traits)
        return bool(held.max() == ranks.max() and (held == ranks.max()).mean() > SELDOM)

    return {name for name, at in rank_counters(encoder, traits).items() if not names_ranks(at)}


def _ranks(traits: Traits) -> NDArray[np.float64]:
    return traits.numbers[traits.rank] if traits.rank else np.zeros(len(traits.names))


class Steps:
    """Counts cards by how many ranks above the named one they are. The lowest follows the top."""

    def __init__(self, encoder: Encoder, traits: Traits, used: Collection[str] | None) -> None:
        self._ranks = np.unique(ranks := _ranks(traits))
        self._by_rank = (ranks[:, None] == self._ranks).astype(np.float32)
        hows = [f"{steps} ranks on" for steps in range(len(self._ranks))]
        is_used = len(hows) <= MOST_KINDS and (used is None or any(how in used for how in hows))
        counters = {
            name: at
            for name, at in rank_counters(encoder, traits).items()
            if is_used and (used is None or name in used)
        }
        self.columns = list(counters.values())
        """Where the counters' numbers are in an observation."""
        self.names = [f"{how}|{counter}" for counter in counters for how in hows]

    def __call__(self, named: Vector, spreads: Vector) -> Vector:
        """For each row of the counters' numbers and each of its spreads, a count for each name."""
        above = self._ranks.searchsorted(named, "right")
        ranks = (above[..., None] - 1 + np.arange(len(self._ranks))) % len(self._ranks)
        return np.take_along_axis(spreads @ self._by_rank, ranks.reshape(len(named), 1, -1), axis=2)
