"""What cards score at Cribbage, and how it is said."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate, combinations

import tablekit as tk
from tablekit import Card

Call = tuple[str, int]
"""Something that scores, and its points."""

JACK = 11
_NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven"}
_ALIKE = {2: "a pair", 3: "three of a kind", 4: "four of a kind"}


def worth(card: Card) -> int:
    """An ace is 1, and a picture card 10."""
    return min(card.rank, 10)


def calls_in_play(cards: Sequence[Card], count: int) -> list[Call]:
    """What the last of these cards pegs, having brought the count to `count`."""
    calls = [("fifteen" if count == 15 else "thirty-one", 2)] if count in (15, 31) else []
    alike = 1
    while alike < len(cards) and cards[-alike - 1].rank == cards[-1].rank:
        alike += 1
    if alike > 1:
        return [*calls, _of_a_kind(alike)]
    for length in range(len(cards), 2, -1):
        if tk.is_run(cards[-length:]):
            return [*calls, (f"a run of {_NUMBERS[length]}", length)]
    return calls


def calls_in_hand(hand: Sequence[Card], starter: Card, least_flush: int = 4) -> list[Call]:
    """What four cards and the starter score, in the order in which it is counted."""
    cards = [*hand, starter]
    calls = [("fifteen", 2)] * len(tk.sums_in(cards, 15, worth))
    calls += _pairs_and_runs(tuple(sorted(card.rank for card in cards)))
    flush = len(hand) + (starter.suit == hand[0].suit)
    if flush >= least_flush and len({card.suit for card in hand}) == 1:
        calls.append(("a flush", flush))
    if any(card.rank == JACK and card.suit == starter.suit for card in hand):
        calls.append(("his nob", 1))
    return calls


def points_of(calls: Sequence[Call]) -> int:
    """What they come to."""
    return sum(points for _, points in calls)


def counted_aloud(calls: Sequence[Call]) -> list[str]:
    """With a running total, as in `fifteen 2`, `fifteen 4`, `a pair makes 6`."""
    totals = accumulate(points for _, points in calls)
    verbs = (
        "" if name == "fifteen" else " make" if "runs" in name else " makes" for name, _ in calls
    )
    return [f"{name}{verb} {n}" for (name, _), verb, n in zip(calls, verbs, totals, strict=True)]


@cache
def _pairs_and_runs(ranks: tuple[int, ...]) -> tuple[Call, ...]:
    calls = [_of_a_kind(alike) for rank in sorted({*ranks}) if (alike := ranks.count(rank)) > 1]
    for length in (5, 4, 3):
        runs = sum(
            some == tuple(range(some[0], some[0] + length)) for some in combinations(ranks, length)
        )
        if runs:
            how_many = "a run" if runs == 1 else f"{_NUMBERS[runs]} runs"
            return (*calls, (f"{how_many} of {_NUMBERS[length]}", runs * length))
    return tuple(calls)


def _of_a_kind(alike: int) -> Call:
    return _ALIKE[alike], alike * (alike - 1)
