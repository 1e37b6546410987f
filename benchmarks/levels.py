"""Whether each level beats the one below it, and how long it thinks.

The two take every other seat, and each deal is played both ways round. In a game with no sides,
each plays every seat of the same deal. `GAMES` may name some games, and `LEVELS` the better bots.
`DEALS` is a number of deals for them all.
"""

import os
from functools import cache, partial
from statistics import fmean
from typing import Any

import tablekit
from benchmarks._contests import many, mean, trial
from tablekit.bots.standing import has_sides, lead_of, standing
from tablekit.core.internal import sides_of

CONTESTS: dict[str, tuple[dict[str, Any], int, int]] = {
    "beacons": ({}, 20, 100),
    "blackjack": ({}, 100, 1_000),
    "bridge": ({"hands": 1}, 100, 60),
    "burrows": ({}, 15, 12),
    "canasta": ({"hands": 1}, 60, 120),
    "cheat": ({}, 40, 50),
    "compatibility": ({}, 100, 60),
    "couch-skeletons": ({}, 100, 50),
    "crazy-eights": ({}, 60, 60),
    "cribbage": ({"hands": 2}, 50, 15),
    "durak": ({}, 30, 10),
    "euchre": ({"hands": 1}, 150, 120),
    "foragers": ({}, 40, 20),
    "freecell": ({}, 40, 40),
    "gin-rummy": ({}, 20, 100),
    "go-fish": ({}, 200, 200),
    "goofspiel": ({}, 200, 60),
    "hearts": ({"hands": 1}, 300, 120),
    "holdem": ({"hands": 10}, 50, 300),
    "klondike": ({}, 300, 300),
    "leduc": ({}, 1_000, 1_000),
    "oh-hell": ({"hands": 1, "cards": 7}, 200, 200),
    "picnic": ({"hands": 1}, 60, 15),
    "president": ({"hands": 1}, 40, 8),
    "river-market": ({}, 40, 12),
    "rummy": ({"hands": 1}, 100, 200),
    "scopa": ({"hands": 1}, 50, 40),
    "spades": ({"hands": 1}, 300, 100),
    "spider": ({}, 100, 100),
    "wildwood": ({}, 30, 6),
    "wreckers": ({}, 50, 100),
}
"""A game's options, and the number of deals for `normal` and for `hard`, which takes longer."""
BELOW = {"normal": "easy", "hard": "normal"}


@cache
def loaded(name: str) -> tablekit.Game:
    game = tablekit.load(name, options=CONTESTS[name][0])
    tablekit.suggest(start := game.start(0), start.to_act[0], "normal")  # Reads a bot's file.
    return game


def seats_of(match: tablekit.Match, side: int) -> list[int]:
    """One of two sides: the secret ones, in a game that has them, or else every other team."""
    seating, secret = match.game.seating, sides_of(match)
    if any(secret):
        return [seat for seat in seating.seats if (secret[seat] == secret[0]) != side]
    return [seat for seat in seating.seats if seating.team(seat) % 2 == side]


def both_ways(name: str, bot: str, deal: int) -> tuple[float, float, float]:
    """The bot's part of the win, where a draw is a half; its lead; and its slowest move."""
    game, shares, leads, times = loaded(name), [], [], []
    for side in (0, 1):
        own = seats_of(match := game.start(deal), side)
        result, slowest = trial(match, own, bot, BELOW[bot], deal)
        shares.append(fmean([seat in own for seat in result.winners] or [0.5]))
        leads.append(fmean(lead_of(match, seat) for seat in own))
        times.append(slowest)
    return fmean(shares), fmean(leads), max(times)


def side_by_side(name: str, bot: str, deal: int) -> tuple[float, float, float]:
    """The same for a game with no sides, where the win goes to whichever ends the deal better."""
    game = loaded(name)
    ours, theirs, seats = game.start(deal), game.start(deal), game.seating.seats
    _, slowest = trial(ours, seats, bot, None, deal)
    trial(theirs, (), None, BELOW[bot], deal)
    gap, lead = (
        fmean(judge(ours, seat) - judge(theirs, seat) for seat in seats)
        for judge in (standing, lead_of)
    )
    return float(gap > 0) if gap else 0.5, lead, slowest


def contest(name: str, bot: str, deals: int) -> None:
    play = both_ways if has_sides(loaded(name)) else side_by_side
    shares, leads, times = zip(*many(partial(play, name, bot), deals), strict=True)
    print(
        f"{name}, {bot} against {BELOW[bot]}, {2 * deals:,} matches: wins {mean(shares, '.0%')}, "
        f"leads by {mean(leads, '+.1f')}, slowest move {max(times):.2f} s",
        flush=True,
    )


def run() -> None:
    for name in os.environ.get("GAMES", ",".join(CONTESTS)).split(","):
        deals = dict(zip(BELOW, CONTESTS[name][1:], strict=True))
        for bot in os.environ.get("LEVELS", ",".join(BELOW)).split(","):
            contest(name, bot, int(os.environ.get("DEALS", deals[bot])))
