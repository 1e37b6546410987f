"""Players of Spider, who look for the fewest moves that get any further, and else deal."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

import tablekit as tk
from tablekit import Card

Column = tuple[Card | None, ...]
Columns = tuple[Column, ...]
TURNING_UP = 3
"""What a card turned up is worth, beside two cards joined in their suit."""


class Shift(NamedTuple):
    """The cards of one column, from some index on, go to another. All count from 0."""

    source: int
    start: int
    to: int

    def made(self, columns: Columns) -> Columns:
        """The columns afterwards."""
        after = list(columns)
        after[self.to] += after[self.source][self.start :]
        after[self.source] = after[self.source][: self.start]
        return tuple(after)

    def gain(self, columns: Columns) -> int:
        """The joins that it makes, less those that it breaks, and what it turns up."""
        *left, card = columns[self.source][: self.start + 1]
        gain = sum(_joins(card, under) for under in columns[self.to][-1:])
        return gain + sum(-_joins(card, under) if under else TURNING_UP for under in left[-1:])

    def among(self, moves: Sequence[tk.Move], columns: Columns) -> str:
        """Its move. Of the cards of one name, all but one are numbered."""
        *before, card = chain(*columns[: self.source], columns[self.source][: self.start + 1])
        numbered = f"move {card}#{before.count(card) + 1} {self.to + 1}"
        return numbered if numbered in moves else f"move {card} {self.to + 1}"


def _joins(card: Card | None, under: Card | None) -> bool:
    return bool(card and under and card.suit == under.suit and card.rank == under.rank - 1)


def _shifts(columns: Columns) -> Iterator[Shift]:
    """Every move that is known to be legal. One empty column stands for them all."""
    space = [at for at, column in enumerate(columns) if not column][:1]
    wanting: dict[int, list[int]] = {}
    for at, column in enumerate(columns):
        if column and (top := column[-1]):
            wanting.setdefault(top.rank - 1, []).append(at)
    for source, column in enumerate(columns):
        for start in reversed(range(len(column))):
            if card := column[start]:
                for to in wanting.get(card.rank, []) + (space if start else []):
                    yield Shift(source, start, to)
            if not (start and _joins(card, column[start - 1])):
                break


def _urgency(columns: Columns, shift: Shift) -> tuple[bool, bool, int, int]:
    """Spaces are used last. High cards move first, since lower ones can then follow them."""
    card, under = columns[shift.source][shift.start], columns[shift.to][-1:]
    is_join = any(_joins(card, each) for each in under)
    return is_join, bool(under), card.rank if card else 0, -shift.start


def _way_on(columns: Columns, patience: int) -> Shift | None:
    """The first of the fewest moves that gain anything, found within so many positions."""
    queue, seen = deque[tuple[Columns, int, Shift | None]]([(columns, 0, None)]), {columns}
    for _ in range(patience):
        if not queue:
            break
        now, gained, first = queue.popleft()
        gains = {shift: gained + shift.gain(now) for shift in _shifts(now)}
        if gaining := [shift for shift in gains if gains[shift] > 0]:
            return first or max(gaining, key=partial(_urgency, now))
        for shift, gain in gains.items():
            if (after := shift.made(now)) not in seen:
                seen.add(after)
                queue.append((after, gain, first or shift))
    return None


def _is_sorted(columns: Columns) -> bool:
    """Whether each column is a single run, so that one must be broken to fill a space."""
    return all(all(map(_joins, column[1:], column)) for column in columns)


def play(patience: int, turn: tk.Turn) -> str:
    """Gets further if it can see how. If not, it fills any spaces and deals."""
    view = turn.view(turn.log_length)
    columns, has_stock = tuple(view.every("column")), bool(view["stock"])
    shift = None if has_stock and _is_sorted(columns) else _way_on(columns, patience)
    if not shift and "deal" in turn.moves:
        return "deal"
    if not shift and has_stock:
        fillers = (each for each in _shifts(columns) if not columns[each.to])
        shift = max(fillers, key=lambda each: each.gain(columns))
    if shift:
        return shift.among(turn.moves, columns)
    return turn.rng.choice(turn.moves) if turn.seat in turn.people else "resign"


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    patience = {"easy": 1, "normal": 60, "hard": 1_500}
    return tk.Bots(own={level: partial(play, each) for level, each in patience.items()})
