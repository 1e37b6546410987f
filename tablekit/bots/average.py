"""A mean, and how far luck may have moved it."""

from collections.abc import Sequence
from math import fsum, sqrt
from typing import NamedTuple, Self


class Average(NamedTuple):
    """`spread` is the standard deviation of one value, and `error` that of their mean."""

    value: float
    spread: float
    error: float

    @classmethod
    def of(cls, values: Sequence[float], less: Sequence[float] = ()) -> Self:
        """Of some values, each less its partner from the same sample if they have partners."""
        gains = [one - other for one, other in zip(values, less, strict=True)] if less else values
        mean = fsum(gains) / len(gains)
        spread = sqrt(fsum((each - mean) ** 2 for each in gains) / max(len(gains) - 1, 1))
        return cls(mean, spread, spread / sqrt(len(gains)))
