"""Looking for a way to win a deal of FreeCell."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count, islice

from tablekit import Card, builds_on

COLUMNS, MOST_POSITIONS = (7, 7, 7, 7, 6, 6, 6, 6), 1_000
Cards = tuple[Card, ...]
Position = tuple[tuple[Cards, ...], frozenset[Card]]
"""The columns, and the cards in the cells. All others are home."""


@lru_cache(maxsize=64)
def way_to_win(deck: Cards, cells: int) -> tuple[str, ...] | None:
    """The moves that win the deal from a shuffled deck, or None if a short search finds none."""
    cards = reversed(deck)
    start: Position = tuple(tuple(islice(cards, size)) for size in COLUMNS), frozenset()
    order, seen = count(), {_sameness(start)}
    waiting: list[tuple[int, int, Position, tuple[str, ...]]] = [(0, 0, start, ())]
    for _ in range(MOST_POSITIONS):
        if not waiting:
            break
        *_, position, moves = heappop(waiting)
        if not (any(position[0]) or position[1]):
            return moves
        for later, move in _steps(position, cells):
            if (sameness := _sameness(later)) not in seen:
                seen.add(sameness)
                heappush(waiting, (_distance(later), -next(order), later, (*moves, move)))
    return None


def _sameness(position: Position) -> frozenset[Cards]:
    """The columns in any order, with each parked card as a pair that no column can be."""
    columns, parked = position
    return frozenset(columns) | {(card, card) for card in parked}


def _distance(position: Position) -> int:
    columns, parked = position
    return sum(map(_burden, columns)) + 4 * len(parked)


@lru_cache(maxsize=4_096)
def _burden(column: Cards) -> int:
    """Each card counts, and more if it lies on a lower one."""
    return sum(
        2 + 2 * any(under.rank < card.rank for under in column[:at])
        for at, card in enumerate(column)
    ) + 2 * bool(column)


def _steps(position: Position, cells: int) -> Iterator[tuple[Position, str]]:
    columns, parked = position
    lowest: dict[str, int] = {}
    for card in (*parked, *(card for column in columns for card in column)):
        lowest[card.suit] = min(lowest.get(card.suit, card.rank), card.rank)
    lifts = [(card, columns, parked - {card}) for card in sorted(parked, key=str)] + [
        (column[-1], (*columns[:at], column[:-1], *columns[at + 1 :]), parked)
        for at, column in enumerate(columns)
        if column
    ]
    for card, left, held in lifts:
        if card.rank == lowest[card.suit]:
            yield (left, held), f"home {card.name}"
        if card not in parked and len(held) < cells:
            yield (left, held | {card}), f"park {card.name}"
        for at, column in enumerate(left):
            if not column or builds_on(card, column[-1]):
                later = (*left[:at], (*column, card), *left[at + 1 :])
                yield (later, held), f"move {card.name} {at + 1}"
