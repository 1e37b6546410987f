"""Bots that go by who could be the wreckers, given the nights so far. Better ones think of more."""

from collections.abc import Collection, Sequence
from functools import partial
from itertools import combinations

import tablekit as tk
from tablekit import Turn, View, hookimpl
from tablekit_originals.wreckers.game import MOST_REFUSALS, crew, crew_size, enough_to_douse

GOOD_ENOUGH = 0.6
"""A keeper lets a crew go that is this likely to be sound, beside the best that it can think of."""


def wreckers_in(view: View) -> frozenset[int]:
    roles = enumerate(view.every("role"))
    return frozenset(seat for seat, (role,) in roles if role and role.name == "Wrecker")


def guesses(turn: Turn, count: int) -> list[frozenset[int]]:
    """Who the wreckers are in some samples, in each of which every seat knows its own role."""
    samples, seats = (turn.sample() for _ in range(count)), turn.game.seating.seats
    views = ([sample.view(seat, sample.log_length) for seat in seats] for sample in samples)
    return [frozenset().union(*map(wreckers_in, each)) for each in views]


def as_keeper(turn: Turn, view: View, worlds: Sequence[frozenset[int]]) -> str:
    def soundness(seats: Collection[int]) -> int:
        return sum(len(world.intersection(seats)) < enough_to_douse(view) for world in worlds)

    going, crews = crew(view), [*combinations(turn.game.seating.seats, crew_size(view))]
    if view.phase == "choose":
        best = max((each for each in crews if set(going) < set(each)), key=soundness)
        return f"choose p{next(seat for seat in best if seat not in going) + 1}"
    is_last = view.counters["refusals"] == MOST_REFUSALS - 1
    is_first = not any(view.every("nights"))
    is_sound = soundness(going) >= GOOD_ENOUGH * max(map(soundness, crews))
    return "aye" if is_last or is_first or is_sound else "nay"


def as_wrecker(turn: Turn, view: View, wreckers: frozenset[int]) -> str:
    going, needed = crew(view), enough_to_douse(view)
    aboard = sorted(wreckers.intersection(going))
    if view.phase == "choose":
        wanted = wreckers if len(aboard) < needed else set(turn.game.seating.seats) - wreckers
        seats = sorted(wanted.difference(going))
        return f"choose p{(turn.seat if turn.seat in seats else turn.rng.choice(seats)) + 1}"
    if view.phase == "vote":
        return "aye" if len(aboard) >= needed or not any(view.every("nights")) else "nay"
    # More than is needed would give them away.
    return "douse" if len(aboard) >= needed and turn.seat in aboard[:needed] else "tend"


def play(turn: Turn, count: int) -> str:
    view = turn.view(turn.log_length)
    if wreckers := wreckers_in(view):
        return as_wrecker(turn, view, wreckers)
    return "tend" if view.phase == "night" else as_keeper(turn, view, guesses(turn, count))


@hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(own={"normal": partial(play, count=6), "hard": partial(play, count=30)})
