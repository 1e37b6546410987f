"""The cost of a move, a copy and a view late in a very long match, over early in it.

A game of Hearts is usually about 11 hands. This compares the same point of hands 2 and 110.
"""

from collections.abc import Callable
from random import Random
from time import perf_counter

import tablekit

REPEATS = 300
STRETCH = 40


def move_on(match: tablekit.Match, rng: Random) -> None:
    match.play(match.to_act[0], rng.choice(match.legal_moves(match.to_act[0])))


def at_hand(hand: int) -> tablekit.Match:
    match, rng = tablekit.load("hearts", options={"hands": 200}).start(seed=1), Random(1)
    while match.view(None, since=match.log_length).counters["hand"] < hand:
        move_on(match, rng)
    return match


def seconds(match: tablekit.Match, work: Callable[[tablekit.Match], object]) -> float:
    """What some work takes, added up over a stretch of play."""
    match, rng, total = match.copy(), Random(2), 0.0
    for _ in range(STRETCH):
        began = perf_counter()
        work(match)
        total += perf_counter() - began
        if work is not a_move:
            move_on(match, rng)
    return total / STRETCH


def a_move(match: tablekit.Match) -> None:
    match.play(match.to_act[0], match.legal_moves(match.to_act[0])[0])


def run() -> None:
    early, late = at_hand(2), at_hand(110)
    works: dict[str, Callable[[tablekit.Match], object]] = {
        "move": a_move,
        "copy": tablekit.Match.copy,
        "view with since=": lambda match: match.view(0, since=match.log_length - 5),
    }
    for name, work in works.items():
        times = [(seconds(early, work), seconds(late, work)) for _ in range(REPEATS)]
        first, last = map(min, zip(*times, strict=True))
        print(f"{name}: {first * 1e6:.1f} µs, then {last * 1e6:.1f} µs; ratio {last / first:.2f}")
