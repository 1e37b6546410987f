"""Running totals, their 95% intervals, and how easily chance could have given them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from itertools import product
from math import erfc, exp, fsum, inf, log, nan, sqrt
from statistics import NormalDist
from typing import Self

import attrs

Z = NormalDist().inv_cdf(0.975)


@attrs.define
class Mean:
    """The mean of numbers that are seen one at a time. With none it is NaN."""

    count: int = 0
    total: float = 0
    squares: float = 0
    lowest: float = inf
    highest: float = -inf

    @classmethod
    def of(cls, values: Iterable[float]) -> Self:
        """Of numbers that are all at hand."""
        mean = cls()
        for value in values:
            mean.add(value)
        return mean

    def add(self, value: float) -> None:
        """Take in one more."""
        self.count += 1
        self.total += value
        self.squares += value * value
        if value < self.lowest:
            self.lowest = value
        if value > self.highest:
            self.highest = value

    @property
    def value(self) -> float:
        """The mean."""
        return self.total / self.count if self.count else nan

    @property
    def spread(self) -> float:
        """The standard deviation of one number."""
        return sqrt(max(self.squares - self.total * self.value, 0) / max(self.count - 1, 1))

    @property
    def error(self) -> float:
        """The standard deviation of the mean."""
        return self.spread / sqrt(self.count)

    @property
    def margin(self) -> float:
        """Half the width of its interval."""
        if self.count < 5:
            return nan
        freedom = self.count - 1
        # Student's t, to within 0.5% for five numbers or more.
        return (Z + (Z**3 + Z) / (4 * freedom) + 3.6 / freedom**2) * self.error

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's interval, for numbers from 0 to 1."""
        if not self.count:
            return 0, 1
        rate, weight = self.value, Z * Z / self.count
        reach = sqrt(weight * max(rate * (1 - rate), 0) + weight * weight / 4)
        low, high = ((rate + weight / 2 + way * reach) / (1 + weight) for way in (-1, 1))
        return max(min(low, rate), 0), min(max(high, rate), 1)


@attrs.define
class Wins:
    """A win rate, beside the `par` that it would have if only luck were at work."""

    rate: Mean = attrs.field(factory=Mean)
    _expected: float = 0
    _variance: float = 0

    def add(self, won: float, par: float, variance: float) -> None:
        """Take in one match: what came of it, with the mean and variance that luck gives that."""
        self.rate.add(won)
        self._expected += par
        self._variance += variance

    @property
    def par(self) -> float:
        """The rate that luck alone would give."""
        return self._expected / self.rate.count if self.rate.count else nan

    @property
    def edge(self) -> float:
        """How far the rate is above par."""
        return self.rate.value - self.par

    @property
    def chance(self) -> float:
        """At most how often luck would take it this far from par, either way."""
        lead = abs(self.rate.total - self._expected)
        if lead <= 1:
            return 1
        # The normal tail, widened as in Bernstein's inequality so that it holds for few matches.
        widened = erfc((lead - 1) / sqrt(2 * (self._variance + lead / 3)))
        # Hoeffding's bound is the closer for a few matches that nearly all went one way.
        outcomes = (self.rate.value, self.par), (1 - self.rate.value, 1 - self.par)
        surprise = sum(seen * log(seen / due) for seen, due in outcomes if seen > 0 and due > 0)
        return min(widened, 2 * exp(-self.rate.count * surprise))


class Regression:
    """What each of some amounts adds to a figure. The effects `shrink` to 0 with little evidence.

    It does without NumPy, whose sums differ between processors.
    """

    def __init__(self, shrink: float) -> None:
        self._shrink, self._effects = shrink, defaultdict[Hashable, float](float)
        self._products = defaultdict[Hashable, dict[Hashable, float]](lambda: defaultdict(float))
        """Their sums, for each pair of amounts. `None` stands for the figure, and `()` for 1."""

    def add(self, amounts: Mapping[Hashable, float], figure: float) -> None:
        """Take in one more case."""
        terms = [*amounts.items(), ((), 1)]
        for (name, n), (other, m) in product(terms, [*terms, (None, figure)]):
            self._products[name][other] += n * m

    def refine(self) -> None:
        """Bring the effects nearer to those of least squares, by Gauss and Seidel's method."""
        for name, row in [*self._products.items()] * 3:
            sums, shrink = self._products[()], self._shrink
            mean = sums[name] / sums[()]
            slope = row[None] - self.of(row) - mean * (sums[None] - self.of(sums))
            spread = row[name] - mean * sums[name]
            self._effects[name] += (slope - shrink * self._effects[name]) / (spread + shrink)

    def of(self, amounts: Mapping[Hashable, float]) -> float:
        """What so much more of each would add."""
        return fsum([self._effects[name] * n for name, n in amounts.items()])


def chance_apart(one: Mean, other: Mean) -> float:
    """How often luck would part two means this far, were all their numbers dealt out afresh."""
    count, total = one.count + other.count, one.total + other.total
    if not (one.count and other.count):
        return 1
    variance = (one.squares + other.squares - total * total / count) / (count - 1)
    spread = variance * (1 / one.count + 1 / other.count)
    return erfc(abs(one.value - other.value) / sqrt(2 * spread)) if spread > 0 else 1
