"""Looking for a way to win a deal of Klondike, with every card in view."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, TypeVar

from tablekit import SUITS, Card, builds_on
from tablekit_classics.klondike.about import Options

KING, COLUMNS, MOST_POSITIONS = 13, 7, 600
Cards = tuple[Card, ...]
Moves = tuple[str, ...]
_T = TypeVar("_T")


class Position(NamedTuple):
    """`talon` is the waste and the stock, in the order of drawing. `turned` are in the waste."""

    columns: tuple[Cards, ...]
    down: tuple[int, ...]
    talon: Cards
    turned: int = 0
    time_through: int = 1
    homes: tuple[int, ...] = (0, 0, 0, 0)


@lru_cache(maxsize=64)
def way_to_win(stock: Cards, options: Options) -> Moves | None:
    """The moves that win the deal from a shuffled stock, or None if a short search finds none."""
    cards = stock[::-1]
    starts = [size * (size + 1) // 2 for size in range(COLUMNS + 1)]
    columns = tuple(cards[starts[at] : starts[at + 1]] for at in range(COLUMNS))
    waiting: list[tuple[Position, Moves]] = [
        (Position(columns, tuple(range(COLUMNS)), cards[starts[-1] :]), ())
    ]
    seen: set[Position] = set()
    while waiting and len(seen) < MOST_POSITIONS:
        position, moves = waiting.pop()
        if sum(position.homes) == len(stock):
            return moves
        if position not in seen:
            seen.add(position)
            onward = sorted(_steps(position, options), key=lambda step: _promise(step[0], options))
            waiting += [(later, moves + more) for later, more in onward]
    return None


def _promise(position: Position, options: Options) -> tuple[int, ...]:
    passed_over = position.turned if options.passes else 0
    return -sum(position.down), -position.time_through, -passed_over, sum(position.homes)


def _steps(now: Position, options: Options) -> Iterator[tuple[Position, Moves]]:
    """Only those that get somewhere, so that no line of play goes round in circles."""
    for at, (column, down) in enumerate(zip(now.columns, now.down, strict=True)):
        for cut in {down, len(column) - 1} if column else ():
            left = now._replace(
                columns=_with(now.columns, at, column[:cut]),
                down=_with(now.down, at, max(min(down, cut - 1), 0)),
            )
            may_move = cut == down and (cut > 0 or column[0].rank != KING)
            yield from _placings(left, column[cut:], (), may_move=may_move, origin=at)
    for drawn, draws in _draws(now, options):
        top = drawn.turned - 1
        left = drawn._replace(talon=now.talon[:top] + now.talon[top + 1 :], turned=top)
        yield from _placings(left, (now.talon[top],), draws, may_move=True)


def _draws(now: Position, options: Options) -> Iterator[tuple[Position, Moves]]:
    """Each card that drawing can bring to the top of the waste."""
    draws: Moves = ()
    met = set()
    while now.talon and now.turned not in met:
        met.add(now.turned)
        if now.turned:
            yield now, draws
        if now.turned == len(now.talon):
            if now.turned <= options.draw or now.time_through == options.passes:
                return
            now = now._replace(turned=0, time_through=now.time_through + bool(options.passes))
        now = now._replace(turned=min(now.turned + options.draw, len(now.talon)))
        draws += ("draw",)


def _placings(
    left: Position, run: Cards, before: Moves, *, may_move: bool, origin: int = -1
) -> Iterator[tuple[Position, Moves]]:
    card, suit = run[0], SUITS.index(run[0].suit)
    if len(run) == 1 and left.homes[suit] == card.rank - 1:
        homes = _with(left.homes, suit, card.rank)
        yield left._replace(homes=homes), (*before, f"home {card.name}")
    for at, column in enumerate(left.columns if may_move else ()):
        if at != origin and (builds_on(card, column[-1]) if column else card.rank == KING):
            move = f"move {card.name} {at + 1}"
            yield left._replace(columns=_with(left.columns, at, column + run)), (*before, move)
            return


def _with(items: tuple[_T, ...], at: int, item: _T) -> tuple[_T, ...]:
    return (*items[:at], item, *items[at + 1 :])
