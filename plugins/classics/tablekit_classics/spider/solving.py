"""Making a deal of Spider that can be won.

A search of four suits would take minutes. So the deal is played by its ranks alone, with every
card in view, and no run is ever taken apart. If that wins, each of the eight runs is given a suit.
The same moves then win with any number of suits.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablekit import Card

DEALT = [6] * 4 + [5] * 6
COLUMNS, WHOLE_RUN = len(DEALT), 13


class Step(NamedTuple):
    """The cards of one column, from some index on, go to another. All count from 0."""

    source: int
    start: int
    to: int


class Win(NamedTuple):
    """The stock from its bottom, and the moves that win with it, in which None is a deal."""

    stock: list[Card]
    steps: list[Step | None]


def way_to_win(stock: Sequence[Card]) -> Win | None:
    """A shuffled stock with its ranks left in place, or None if plain play does not win it."""
    play = _Play(stock)
    steps = [*play.steps()]
    if any(play.columns):
        return None
    spare, place_of = list(stock), {}
    for run in play.runs:
        for card in run:
            twin = next(c for c in spare if (c.rank, c.suit) == (card.rank, run[0].suit))
            spare.remove(twin)
            place_of[card] = twin
    return Win([place_of[card] for card in stock], steps)


class _Play:
    def __init__(self, stock: Sequence[Card]) -> None:
        self.stock = list(stock)
        self.columns = [[self.stock.pop() for _ in range(size)] for size in DEALT]
        self.down = [size - 1 for size in DEALT]
        self.runs: list[list[Card]] = []

    def steps(self) -> Iterator[Step | None]:
        while True:
            if step := max(self._moves(), key=self._urgency, default=None):
                self.columns[step.to] += self.columns[step.source][step.start :]
                del self.columns[step.source][step.start :]
            elif self.stock and all(self.columns):
                for column in self.columns:
                    column.append(self.stock.pop())
            else:
                return
            yield step
            self._tidy()

    def _start(self, at: int) -> int:
        """Where the run at the end of a column begins."""
        column, start = self.columns[at], len(self.columns[at]) - 1
        while start > self.down[at] and column[start - 1].rank == column[start].rank + 1:
            start -= 1
        return start

    def _moves(self) -> Iterator[Step]:
        for source, column in enumerate(self.columns):
            start = self._start(source)
            for to, other in enumerate(self.columns if column else ()):
                if other[-1].rank == column[start].rank + 1 if other else start:
                    yield Step(source, start, to)

    def _urgency(self, step: Step) -> tuple[bool, int]:
        """Joins come before spaces are filled, and short columns are cleared first."""
        return bool(self.columns[step.to]), -step.start

    def _tidy(self) -> None:
        for at, column in enumerate(self.columns):
            if len(column) - self._start(at) == WHOLE_RUN:
                self.runs.append(column[-WHOLE_RUN:])
                del column[-WHOLE_RUN:]
            self.down[at] = max(min(self.down[at], len(column) - 1), 0)
