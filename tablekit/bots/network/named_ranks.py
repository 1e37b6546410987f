"""Cards as they stand to a rank that a counter names, such as the rank that is due."""

from collections.abc import Collection

import numpy as np

from tablekit.bots.network.numbers import Vector
from tablekit.bots.network.observation import Encoder
from tablekit.bots.network.traits import MOST_KINDS, Traits


class Steps:
    """Counts cards by how many ranks above the named one they are. The lowest follows the top.

    A game says that a counter holds a rank by giving it that trait's name. A bot's file may have
    `used` others.
    """

    def __init__(self, encoder: Encoder, traits: Traits, used: Collection[str] | None) -> None:
        ranks = traits.numbers[traits.rank] if traits.rank else np.zeros(0)
        self._ranks = np.unique(ranks)
        self._by_rank = (ranks[:, None] == self._ranks).astype(np.float32)
        hows = [f"{steps} ranks on" for steps in range(len(self._ranks))]
        is_used = 0 < len(hows) <= MOST_KINDS and (used is None or any(h in used for h in hows))
        counters = {
            name: encoder.layout[f"{each.label}/number"].start
            for each in encoder.counters
            if is_used and not each.owner
            if (name := f"{traits.rank}={each.label}") in (used or ()) or each.name == traits.rank
        }
        self.columns = list(counters.values())
        """Where the counters' numbers are in an observation."""
        self.names = [f"{how}|{counter}" for counter in counters for how in hows]

    def __call__(self, named: Vector, spreads: Vector) -> Vector:
        """For each row of the counters' numbers and each of its spreads, a count for each name."""
        above = self._ranks.searchsorted(named, "right")
        ranks = (above[..., None] - 1 + np.arange(len(self._ranks))) % len(self._ranks)
        return np.take_along_axis(spreads @ self._by_rank, ranks.reshape(len(named), 1, -1), axis=2)
