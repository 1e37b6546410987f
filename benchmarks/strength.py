"""How well the bots play, with OpenSpiel's ISMCTS at Hearts as the peer.

The bot on trial takes each seat in turn, on the same deals, against the other in every other seat.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from random import Random
from statistics import fmean, stdev
from time import process_time
from typing import Any, NamedTuple

import pyspiel

import tablekit

OPTIONS: dict[str, dict[str, Any]] = {"hearts": {"hands": 1, "passing": "none"}}


class Outcome(NamedTuple):
    """One match, from the side of the bot on trial."""

    share: float | None
    """Its part of the win, or None for a draw."""
    points: float
    slowest: float


@cache
def loaded(name: str) -> tablekit.Game:
    return tablekit.load(name, options=OPTIONS.get(name))


def trial(name: str, bot: str, rival: str, number: int) -> Outcome:
    game, slowest = loaded(name), 0.0
    deal, own = divmod(number, game.seats)
    match = game.start(deal)
    while match.to_act:
        seat, began = match.to_act[0], process_time()
        is_own = game.seating.team(seat) == game.seating.team(own)
        match.play(seat, tablekit.suggest(match, seat, bot if is_own else rival, number))
        slowest = max(slowest, (process_time() - began) * is_own)
    assert match.result
    teams = {game.seating.team(seat) for seat in match.result.winners}
    share = (game.seating.team(own) in teams) / len(teams) if teams else None
    return Outcome(share, match.result.scores[own], slowest)


def openspiel_points(number: int) -> float:
    game, rng, own = pyspiel.load_game("hearts", {"pass_cards": False}), Random(number), number % 4
    rollouts = pyspiel.RandomRolloutEvaluator(1, number)
    bot = pyspiel.ISMCTSBot(
        number, rollouts, 10.0, 100, -1, pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    )
    state = game.new_initial_state()
    while not state.is_terminal():
        is_own = state.current_player() == own
        state.apply_action(bot.step(state) if is_own else rng.choice(state.legal_actions()))
    return float(26 - state.returns()[own])


def many(work: Callable[[int], Any], count: int) -> list[Any]:
    with ProcessPoolExecutor() as pool:
        return list(pool.map(work, range(count), chunksize=4))


def mean(values: Sequence[float], form: str) -> str:
    """A mean with its 95% interval."""
    return (
        f"{fmean(values):{form}} ± {1.96 * stdev(values) / len(values) ** 0.5:{form.lstrip('+')}}"
    )


def contest(name: str, bot: str, rival: str, matches: int) -> None:
    outcomes: list[Outcome] = many(partial(trial, name, bot, rival), matches)
    shares = [each.share for each in outcomes if each.share is not None]
    print(
        f"{name}, {bot} against {rival}, {matches:,} matches: wins {mean(shares, '.0%')} "
        f"(even is {1 / len(loaded(name).seating.teams):.0%}), "
        f"score {mean([each.points for each in outcomes], '.2f')}, "
        f"slowest move {max(each.slowest for each in outcomes):.2f} s",
        flush=True,
    )


def run() -> None:
    contest("hearts", "search:100", "random", 1_000)
    contest("hearts", "random", "random", 1_000)
    print(f"OpenSpiel's ISMCTS, 100 iterations: score {mean(many(openspiel_points, 1_000), '.2f')}")
    contest("couch-skeletons", "greedy", "random", 1_000)
    contest("couch-skeletons", "search:200", "greedy", 600)
