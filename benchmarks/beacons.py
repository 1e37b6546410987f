"""How many cards `hard` lights at Beacons: with its like, and beside one with no conventions."""

import os
from functools import partial

import tablekit
from benchmarks._contests import many, mean, trial


def lit(seats: int, partner: str, deal: int) -> float:
    """The partner takes one seat, and `hard` the rest."""
    match = tablekit.load("beacons", seats).start(deal)
    result, _ = trial(match, [deal % seats], partner, "hard", deal)
    return result.scores[0]


def run() -> None:
    deals = int(os.environ.get("DEALS", 60))
    for seats in range(2, 6):
        for partner in ("hard", "easy"):
            scores = many(partial(lit, seats, partner), deals)
            print(f"{seats} seats, beside {partner}, {deals} deals: {mean(scores, '.1f')} of 25")
