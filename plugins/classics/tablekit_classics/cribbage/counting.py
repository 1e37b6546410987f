"""What cards score at Cribbage, and how it is said."""

from collections.abc import Sequence
from functools import cache
from math import prod
from operator import attrgetter, itemgetter

import tablekit as tk
from tablekit import Card

Call = tuple[str, int]
"""Something that scores, and its points."""

JACK = 11
_RANK, _POINTS = attrgetter("rank"), itemgetter(1)
_NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven"}
_ALIKE = {2: ("a pair", 2), 3: ("three of a kind", 6), 4: ("four of a kind", 12)}


def calls_in_play(cards: Sequence[Card], count: int) -> list[Call]:
    """What the last of these cards pegs, having brought the count to `count`."""
    calls = [("fifteen" if count == 15 else "thirty-one", 2)] if count in (15, 31) else []
    last, alike = cards[-1].rank, 1
    while alike < len(cards) and cards[-alike - 1].rank == last:
        alike += 1
    if alike > 1:
        return [*calls, _ALIKE[alike]]
    if len(cards) > 2 and abs(cards[-2].rank - last) < len(cards):
        for length in range(len(cards), 2, -1):
            if tk.is_run(cards[-length:]):
                return [*calls, (f"a run of {_NUMBERS[length]}", length)]
    return calls


def calls_in_hand(hand: Sequence[Card], starter: Card, least_flush: int = 4) -> list[Call]:
    """What four cards and the starter score, in the order in which it is counted."""
    calls = [*_by_rank(tuple(sorted(map(_RANK, (*hand, starter)))))]
    flush = len(hand) + (starter.suit == hand[0].suit)
    if flush >= least_flush and len({card.suit for card in hand}) == 1:
        calls.append(("a flush", flush))
    for card in hand:
        if card.rank == JACK and card.suit == starter.suit:
            calls.append(("his nob", 1))
    return calls


def points_of(calls: Sequence[Call]) -> int:
    """What they come to."""
    return sum(map(_POINTS, calls))


@cache
def _by_rank(ranks: tuple[int, ...]) -> tuple[Call, ...]:
    """The fifteens, pairs and runs, of ranks that are given lowest first."""
    sums = [0]
    for rank in ranks:
        worth = min(rank, 10)
        sums += [total + worth for total in sums]
    calls = [("fifteen", 2)] * sums.count(15)
    counts = {rank: ranks.count(rank) for rank in ranks}
    calls += [_ALIKE[alike] for alike in counts.values() if alike > 1]
    for rank in counts:
        run: list[int] = []
        while rank + len(run) in counts:
            run.append(counts[rank + len(run)])
        if len(run) > 2:
            runs = prod(run)
            how_many = "a run" if runs == 1 else f"{_NUMBERS[runs]} runs"
            return (*calls, (f"{how_many} of {_NUMBERS[len(run)]}", runs * len(run)))
    return tuple(calls)
