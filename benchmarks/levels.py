"""Whether each level beats the one below it, and how long it thinks.

The two take every other seat, and each deal is played both ways round. `GAMES` may name some games.
"""

import os
from functools import cache, partial
from statistics import fmean
from time import process_time
from typing import Any, NamedTuple

import tablekit
from benchmarks.strength import many, mean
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


class Outcome(NamedTuple):
    """One match, from the side of the bot on trial."""

    share: float
    """Its part of the win. A draw is a half."""
    lead: float
    slowest: float


@cache
def loaded(name: str) -> tablekit.Game:
    return tablekit.load(name, options=CONTESTS[name][0])


def trial(game: tablekit.Game, bot: Any, rival: Any, number: int) -> Outcome:
    (deal, side), slowest = divmod(number, 2), 0.0
    own = [seat for seat in game.seating.seats if game.seating.team(seat) % 2 == side]
    match = game.start(deal)
    while match.to_act:
        seat, began = match.to_act[0], process_time()
        match.play(seat, tablekit.suggest(match, seat, bot if seat in own else rival, deal))
        slowest = max(slowest, (process_time() - began) * (seat in own))
    assert match.result
    winners = [seat in own for seat in match.result.winners] or [True, False]
    return Outcome(fmean(winners), fmean(lead_of(match, seat) for seat in own), slowest)


def both_ways(name: str, bot: str, rival: str, deal: int) -> Outcome:
    game = loaded(name)
    tablekit.suggest(start := game.start(deal), start.to_act[0], "normal")  # Reads a bot's file.
    shares, leads, times = zip(
        *(trial(game, bot, rival, 2 * deal + s) for s in (0, 1)), strict=True
    )
    return Outcome(fmean(shares), fmean(leads), max(times))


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
