"""The ways to take some cards from a hand, counted and numbered without being listed."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, combinations
from typing import Generic, TypeVar

T = TypeVar("T")
_FEW = 200
_STRIDE = 2**89 - 1
"""A prime, so that steps of this size visit every number below a smaller one once."""


class Subsets(Generic[T]):
    """The sets of `fewest` to `most` items, smallest first. The items of a group are equal."""

    def __init__(self, groups: Sequence[Sequence[T]], fewest: int, most: int | None) -> None:
        self.groups, self._counts = groups, tuple(map(len, groups))
        self.sizes, self._ways, self.total = _ways(self._counts, fewest, most)

    def __iter__(self) -> Iterator[tuple[T, ...]]:
        return chain.from_iterable(map(self._of_size, self.sizes))

    def at(self, rank: int) -> tuple[T, ...]:
        """The set of this number, from 0."""
        for size in self.sizes:
            if rank < self._ways[0][size]:
                return self._at(size, rank)
            rank -= self._ways[0][size]
        raise IndexError

    def rank(self, counts: Sequence[int]) -> int | None:
        """The number of the set with so many of each group, if there is one."""
        size = sum(counts)
        if size not in self.sizes:
            return None
        rank = sum(self._ways[0][self.sizes.start : size])
        for group, count, later in zip(self.groups, counts, self._ways[1:], strict=True):
            rank += sum(later[size - more] for more in range(count + 1, min(len(group), size) + 1))
            size -= count
        return rank

    def spread(self, most: int) -> Iterator[tuple[T, ...]]:
        """All of them or, if there are more than `most`, so many from all over each size."""
        return iter(self) if self.total <= most else self._thinned(most)

    def _thinned(self, most: int) -> Iterator[tuple[T, ...]]:
        shares = {}
        for done, size in enumerate(sorted(self.sizes, key=self._ways[0].__getitem__)):
            shares[size] = min(self._ways[0][size], most // (len(self.sizes) - done))
            most -= shares[size]
        for size in self.sizes:
            if shares[size] == (ways := self._ways[0][size]):
                yield from self._of_size(size)
            else:
                yield from (self._at(size, step * _STRIDE % ways) for step in range(shares[size]))

    def _of_size(self, size: int) -> Iterator[tuple[T, ...]]:
        items = [*chain.from_iterable(self.groups)]
        if len(items) == len(self.groups):
            return combinations(items, size)
        if self._ways[0][size] > _FEW:
            return (self._at(size, rank) for rank in range(self._ways[0][size]))
        return (tuple(map(items.__getitem__, each)) for each in _patterns(self._counts, size))

    def _at(self, size: int, rank: int) -> tuple[T, ...]:
        found: tuple[T, ...] = ()
        for group, later in zip(self.groups, self._ways[1:], strict=True):
            count = min(len(group), size)
            while rank >= later[size - count]:
                rank, count = rank - later[size - count], count - 1
            found, size = (*found, *group[:count]), size - count
            if not size:
                break
        return found


@lru_cache(maxsize=1_024)
def _ways(
    counts: tuple[int, ...], fewest: int, most: int | None
) -> tuple[range, list[list[int]], int]:
    """The sizes; for each group and size, the sets of it and the groups after it; and the total."""
    most = sum(counts) if most is None else min(most, sum(counts))
    ways = [[1] + [0] * most]
    for count in reversed(counts):
        sizes = range(len(ways[0]))
        ways.append([sum(ways[-1][max(size - count, 0) : size + 1]) for size in sizes])
    sizes = range(max(fewest, 0), most + 1)
    return sizes, ways[::-1], sum(ways[-1][size] for size in sizes)


@lru_cache(maxsize=1_024)
def _patterns(counts: tuple[int, ...], size: int) -> list[tuple[int, ...]]:
    """The sets of one size, by the indexes of their items."""
    ends = accumulate(counts)
    groups = [range(end - count, end) for count, end in zip(counts, ends, strict=True)]
    sets = Subsets(groups, size, size)
    return [*map(sets.at, range(sets.total))]
