"""How well the bots play, with OpenSpiel's ISMCTS at Hearts as the peer.

The bot on trial takes each seat in turn, on the same deals, against the other in every other seat.
"""

from functools import cache, partial
from random import Random
from typing import Any

import pyspiel

import tablekit
from benchmarks._contests import many, mean, trial

OPTIONS: dict[str, dict[str, Any]] = {"hearts": {"hands": 1, "passing": "none"}}


@cache
def loaded(name: str) -> tablekit.Game:
    return tablekit.load(name, options=OPTIONS.get(name))


def outcome(name: str, bot: str, rival: str, number: int) -> tuple[float | None, float, float]:
    """The bot's part of the win, or None for a draw; its points; and its slowest move."""
    deal, own = divmod(number, (game := loaded(name)).seats)
    result, slowest = trial(game.start(deal), [own], bot, rival, number)
    share = (own in result.winners) / len(result.winners) if result.winners else None
    return share, result.scores[own], slowest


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


def contest(name: str, bot: str, rival: str, matches: int) -> None:
    shares, points, times = zip(*many(partial(outcome, name, bot, rival), matches), strict=True)
    print(
        f"{name}, {bot} against {rival}, {matches:,} matches: "
        f"wins {mean([each for each in shares if each is not None], '.0%')} "
        f"(even is {1 / loaded(name).seats:.0%}), "
        f"score {mean(points, '.2f')}, slowest move {max(times):.2f} s",
        flush=True,
    )


def run() -> None:
    contest("hearts", "search:100", "random", 1_000)
    contest("hearts", "random", "random", 1_000)
    print(f"OpenSpiel's ISMCTS, 100 iterations: score {mean(many(openspiel_points, 1_000), '.2f')}")
    contest("couch-skeletons", "greedy", "random", 1_000)
    contest("couch-skeletons", "search:200", "greedy", 600)
