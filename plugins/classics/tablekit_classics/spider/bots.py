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
JOINING, TURNING_UP = 100, 300
"""What it is worth to join two cards in their suit, and to turn a card up."""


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
        """What it joins and turns up, less what it splits. A longer run is a small gain."""
        column, target = columns[self.source], columns[self.to]
        left, card = column[: self.start], column[self.start]
        old, new = (
            _run_on(each) if each and _joins(card, each[-1]) else 0 for each in (left, target)
        )
        turned_up = TURNING_UP if left and not left[-1] else 0
        return JOINING * (bool(new) - bool(old)) + new - old + turned_up

    def among(self, moves: Sequence[tk.Move], columns: Columns) -> str:
        """Its move. Of the cards of one name, all but one are numbered."""
        *before, card = chain(*columns[: self.source], columns[self.source][: self.start + 1])
        numbered = f"move {card}#{before.count(card) + 1} {self.to + 1}"
        return numbered if numbered in moves else f"move {card} {self.to + 1}"


def _joins(card: Card | None, under: Card | None) -> bool:
    return bool(card and under and card.suit == under.suit and card.rank == under.rank - 1)


def _run_on(column: Column) -> int:
    """How many cards at its end could move together."""
    count = 1 if column and column[-1] else 0
    while 0 < count < len(column) and _joins(column[-count], column[-count - 1]):
        count += 1
    return count


def _shifts(columns: Columns) -> Iterator[Shift]:
    """Every move that is known to be legal. One empty column stands for them all."""
    space = [at for at, column in enumerate(columns) if not column][:1]
    wanting: dict[int, list[int]] = {}
    for at, column in enumerate(columns):
        if column and (top := column[-1]):
            wanting.setdefault(top.rank - 1, []).append(at)
    for source, column in enumerate(columns):
        for start in range(len(column) - _run_on(column), len(column)):
            if card := column[start]:
                for to in wanting.get(card.rank, []) + (space if start else []):
                    yield Shift(source, start, to)


def _urgency(columns: Columns, looks_ahead: bool, shift: Shift) -> tuple[int, ...]:
    """Whole runs come first, and spaces last. High cards go early, so low ones can follow."""
    column, target = columns[shift.source], columns[shift.to]
    card, after = column[shift.start], shift.made(columns)
    is_whole = shift.start + _run_on(column) == len(column)
    is_join = bool(target) and _joins(card, target[-1])
    onward = (each for each in _shifts(after) if after[each.to]) if looks_ahead else ()
    chances = sum(each.gain(after) >= JOINING for each in onward)
    rank, buried = card.rank if card else 0, len(target) - _run_on(target)
    return is_whole, is_join, bool(target), chances, rank, -shift.start, buried


def _way_on(columns: Columns, patience: int, looks_ahead: bool) -> Shift | None:
    """The first of the fewest moves that gain anything, found within so many positions.

    None of them loses anything, or the next move would only take it back.
    """
    queue, seen = deque[tuple[Columns, Shift | None]]([(columns, None)]), {columns}
    for _ in range(patience):
        if not queue:
            break
        now, first = queue.popleft()
        gains = {shift: shift.gain(now) for shift in _shifts(now)}
        if gaining := [shift for shift in gains if gains[shift] > 0]:
            return first or max(gaining, key=partial(_urgency, now, looks_ahead))
        for shift, gain in gains.items():
            if gain == 0 and (after := shift.made(now)) not in seen:
                seen.add(after)
                queue.append((after, first or shift))
    return None


def _is_sorted(columns: Columns) -> bool:
    """Whether each column is a single run, so that one must be broken to fill a space."""
    return all(_run_on(column) == len(column) for column in columns)


def play(turn: tk.Turn, patience: int, looks_ahead: bool = False) -> str:
    """Gets further if it can see how. If not, it fills any spaces and deals."""
    view = turn.view(turn.log_length)
    columns, has_stock = tuple(view.every("column")), bool(view["stock"])
    shift = None if has_stock and _is_sorted(columns) else _way_on(columns, patience, looks_ahead)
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
    return tk.Bots(
        own={
            "easy": partial(play, patience=1),
            "normal": partial(play, patience=4),
            "hard": partial(play, patience=100, looks_ahead=True),
        }
    )
