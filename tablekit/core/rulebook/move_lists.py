"""Lists of moves that are too long to make, such as every way to discard from thirty cards."""

import sys
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, product
from typing import TYPE_CHECKING, Any, overload

from tablekit.core.rulebook.moves import Move, Offer
from tablekit.core.rulebook.pools import Pool
from tablekit.core.rulebook.subsets import Subsets

if TYPE_CHECKING:
    from tablekit.core.state.table import Table

Values = tuple[Any, ...]
FEW_SETS = 32
"""So many sets are made at once. More are made only when they are read."""


class SetMoves:
    """The moves of an action in which any set of some cards goes with any of the `endings`."""

    def __init__(
        self,
        offer: Offer,
        start: tuple[Any, ...],
        sets: Subsets[Any],
        endings: Sequence[tuple[Any, ...]],
    ) -> None:
        self._offer, self._start, self._sets, self._endings = offer.bare, start, sets, endings
        self.total = sets.total * len(endings)

    def __iter__(self) -> Iterator[Move]:
        return (self._move(cards, end) for cards in self._sets for end in self._endings)

    def __getitem__(self, index: int) -> Move:
        rank, ending = divmod(index, len(self._endings))
        return self._move(self._sets.at(rank), self._endings[ending])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SetMoves) and self._outline() == other._outline()

    def index(self, text: str) -> int:
        """Where a move is, by its typed form."""
        head, at = f"{self._move((), None)} ", len(self._start) + 1
        for number, ending in enumerate(self._endings):
            typed = map(lambda choice, key: choice.typed(key), self._offer.choices[at:], ending)
            tail = "".join(f"{each} " for each in typed)
            whole = f"{text} "
            if whole.startswith(head) and whole[len(head) :].endswith(tail):
                counts = self._counts(whole[len(head) : len(whole) - len(tail)], 0)
                if counts is not None and (rank := self._sets.rank(counts)) is not None:
                    return rank * len(self._endings) + number
        raise ValueError

    def _counts(self, text: str, first: int) -> list[int] | None:
        """How many of each group some text names. One card's name may begin another's."""
        groups = self._sets.groups
        if not text:
            return [0] * (len(groups) - first)
        for at in range(first, len(groups)):
            rest = text
            for count, key in enumerate(groups[at], 1):
                if not rest.startswith(name := f"{key} "):
                    break
                rest = rest[len(name) :]
                if (later := self._counts(rest, at + 1)) is not None:
                    return [0] * (at - first) + [count, *later]
        return None

    def _move(self, cards: tuple[Any, ...], ending: tuple[Any, ...] | None) -> Move:
        return self._offer.move((*self._start, cards, *(ending or ())))

    def _outline(self) -> tuple[object, ...]:
        return (self._offer, self._start, self._sets.groups, self._sets.sizes, self._endings)


class MoveList(Sequence[Move]):
    """Legal moves, each made only when it is asked for."""

    def __init__(self, entries: Sequence[Move | SetMoves]) -> None:
        self.entries = entries
        self._parts: list[tuple[Any, int]] = []
        for kind, run in groupby(entries, type):
            if kind is SetMoves:
                self._parts += [(sets, sets.total) for sets in run]  # type: ignore[union-attr]
            else:
                self._parts.append((moves := tuple(run), len(moves)))
        self._length = min(sum(total for _, total in self._parts), sys.maxsize)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Move]:
        return chain.from_iterable(part for part, _ in self._parts)

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | Sequence[Move]:
        if isinstance(index, slice):
            return tuple(map(self.__getitem__, range(self._length)[index]))
        index = index + self._length if index < 0 else index
        for part, total in self._parts if index >= 0 else ():
            if index < total:
                found: Move = part[index]
                return found
            index -= total
        raise IndexError("there are not so many moves")

    def __contains__(self, move: object) -> bool:
        try:
            return self.index(move) >= 0
        except ValueError:
            return False

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MoveList) and self._parts == other._parts

    def __repr__(self) -> str:
        return f"<{self._length:,} moves, such as {self[0]!r}>"

    def index(self, move: Any, *_: int) -> int:
        """Where a move is, found without a search."""
        start = 0
        for part, total in self._parts if isinstance(move, str) else ():
            try:
                return start + int(part.index(move))
            except ValueError:
                start += total
        raise ValueError(f"{move!r} is not among the moves")


def free_sets(
    offer: Offer, table: "Table", seat: int, earlier: Values, start: Values, pool: Pool
) -> Sequence[Move | SetMoves]:
    """The moves with any set of a pool. `start` has the keys of the `earlier` values."""
    endings: list[Values] = [()]
    for choice in offer.choices[len(earlier) + 1 :]:
        endings = [
            (*ending, value)
            for ending in endings
            for value in choice.candidates(table, seat, (*earlier, (), *ending))
        ]
    sets = Subsets(pool.keyed, *pool.count)
    if earlier or sets.total * len(endings) > FEW_SETS:
        return [SetMoves(offer, start, sets, endings)]
    return [offer.move((cards, *ending)) for cards, ending in product(sets, endings)]


def listed(entries: Sequence[Any]) -> Sequence[Move]:
    """Moves and `SetMoves` as one sequence: a tuple, unless that would be slow to make."""
    if SetMoves not in map(type, entries):
        return tuple(entries)
    moves = MoveList(entries)
    return moves if sum(e.total for e in entries if type(e) is SetMoves) > FEW_SETS else (*moves,)


def joined(parts: Sequence[Sequence[Move]]) -> Sequence[Move]:
    """Several lists of moves as one."""
    return listed([*chain(*(p.entries if isinstance(p, MoveList) else p for p in parts))])
