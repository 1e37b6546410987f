"""Whether each level beats the one below it, and how long it thinks.

The two take every other seat, and each deal is played both ways round. `GAMES` may name some games.
"""

import os
from functools import cache, partial
from statistics import fmean
from typing import Any

import tablekit
from benchmarks._contests import many, mean, trial
from tablekit.bots.standing import lead_of

CONTESTS: dict[str, tuple[dict[str, Any], int, int]] = {
    "couch-skeletons": ({}, 100, 50),
    "hearts": ({"hands": 1}, 300, 30),
    "goofspiel": ({}, 200, 60),
    "spades": ({"hands": 1}, 300, 50),
    "gin-rummy": ({"hands": 1}, 150, 30),
    "cheat": ({}, 40, 24),
    "leduc": ({}, 1_000, 1_000),
    "river-market": ({}, 40, 12),
    "compatibility": ({}, 100, 60),
}
"""A game's options, and the number of deals for `normal` and for `hard`, which takes longer."""


@cache
def loaded(name: str) -> tablekit.Game:
    game = tablekit.load(name, options=CONTESTS[name][0])
    tablekit.suggest(start := game.start(0), start.to_act[0], "normal")  # Reads a bot's file.
    return game


def both_ways(name: str, bot: str, rival: str, deal: int) -> tuple[float, float, float]:
    """The bot's part of the win, where a draw is a half; its lead; and its slowest move."""
    game, shares, leads, times = loaded(name), [], [], []
    for side in (0, 1):
        own = [seat for seat in game.seating.seats if game.seating.team(seat) % 2 == side]
        result, slowest = trial(match := game.start(deal), own, bot, rival, deal)
        shares.append(fmean([seat in own for seat in result.winners] or [0.5]))
        leads.append(fmean(lead_of(match, seat) for seat in own))
        times.append(slowest)
    return fmean(shares), fmean(leads), max(times)


def contest(name: str, bot: str, rival: str, deals: int) -> None:
    shares, leads, times = zip(*many(partial(both_ways, name, bot, rival), deals), strict=True)
    print(
        f"{name}, {bot} against {rival}, {2 * deals:,} matches: wins {mean(shares, '.0%')}, "
        f"leads by {mean(leads, '+.1f')}, slowest move {max(times):.2f} s",
        flush=True,
    )


def run() -> None:
    for name in os.environ.get("GAMES", ",".join(CONTESTS)).split(","):
        _, for_normal, for_hard = CONTESTS[name]
        contest(name, "normal", "easy", for_normal)
        contest(name, "hard", "normal", for_hard)
