"""Bots that play basic strategy: the best move for each total against the dealer's card."""

from collections.abc import Sequence

import tablekit as tk
from tablekit import Card
from tablekit_classics.blackjack.game import total

# For a pair's value or a hand's total, the dealer's cards against which to make the move.
ANY = range(2, 12)
SPLIT: dict[int, Sequence[int]] = {
    2: range(2, 8),
    3: range(2, 8),
    4: range(5, 7),
    6: range(2, 7),
    7: range(2, 8),
    8: ANY,
    9: (2, 3, 4, 5, 6, 8, 9),
    11: ANY,
}
DOUBLE_HARD = {9: range(3, 7), 10: range(2, 10), 11: range(2, 11)}
DOUBLE_SOFT = {count: range(5 - (count - 13) // 2, 7) for count in range(13, 19)}


def by_the_book(turn: tk.Turn) -> tk.Move:
    """Bet the least, never insure, and play each hand by the book."""
    moves = {str(move): move for move in turn.moves}
    if "hit" not in moves:
        return moves.get("pass") or turn.moves[0]
    view, seat = turn.view(since=turn.log_length), turn.seat
    number = view.counters["finished", seat]
    hand = view["split", seat, number] if number else view["hand", seat]
    (upcard,) = filter(None, view["dealer"])
    return next(moves[w] for w in _wishes([*filter(None, hand)], upcard.points) if w in moves)


def to_end_ahead(turn: tk.Turn) -> tk.Move:
    """The same, but bet one step more while behind, since a match is won by ending ahead."""
    if not (bets := [move for move in turn.moves if move.action == "bet"]):
        return by_the_book(turn)
    is_behind = turn.view(since=turn.log_length).scores[turn.seat] < 0
    return bets[:2][-1] if is_behind else bets[0]


def _wishes(hand: Sequence[Card], against: int) -> list[str]:
    count = total(hand)
    is_soft = count > sum(1 if card.points == 11 else card.points for card in hand)
    if is_soft:
        stands = count > 18 or (count == 18 and against < 9)
    else:
        stands = count > 16 or (against < 7 and (count > 12 or (count == 12 and against > 3)))
    wishes = ["split"] if against in SPLIT.get(hand[0].points, ()) else []
    wishes += (
        ["double"] if against in (DOUBLE_SOFT if is_soft else DOUBLE_HARD).get(count, ()) else []
    )
    return [*wishes, "stand" if stands else "hit"]


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    own = {"basic": by_the_book, "normal": by_the_book, "hard": to_end_ahead}
    return tk.Bots(own=own, default="basic")
