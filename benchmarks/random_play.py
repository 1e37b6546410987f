"""Decisions a second of random play, set-up included, beside OpenSpiel and RLCard.

Each engine is driven from Python by its quickest loop. They take turns over many short rounds, and
the median counts, so that neither a busy nor a lucky moment tilts a ratio.
"""

from collections.abc import Callable
from functools import partial
from random import Random
from statistics import geometric_mean, median
from time import process_time
from typing import Any

import pyspiel
import rlcard

import tablekit

ROUNDS = 21
DECISIONS = 2_000
"""A round is the fewest whole matches that have this many decisions."""

HOLDEM = (
    "universal_poker(betting=nolimit,bettingAbstraction=fullgame,numPlayers=2,stack=100 100,"
    "blind=2 1,numRounds=4,firstPlayer=2 1 1 1,numRanks=13,numHoleCards=2,numBoardCards=0 3 1 1)"
)
REFEREED: list[tuple[str, int, dict[str, Any], str]] = [
    ("hearts", 4, {"hands": 1}, "hearts"),
    ("crazy-eights", 4, {}, "crazy_eights(players=4)"),
    ("goofspiel", 2, {}, "goofspiel"),
    ("beacons", 3, {}, "hanabi(players=3)"),
    ("spades", 4, {"hands": 1}, "spades"),
    ("euchre", 4, {"hands": 1}, "euchre"),
    ("oh-hell", 4, {"hands": 1}, "oh_hell(players=4,num_tricks_fixed=10)"),
    ("gin-rummy", 2, {"hands": 1, "put_back": True, "last_chance": True}, "gin_rummy"),
    ("cribbage", 2, {"crib_flush": True}, "cribbage"),
    ("go-fish", 3, {}, "go_fish(players=3)"),
    ("blackjack", 1, {"hands": 1, "decks": 3}, "blackjack"),
    ("leduc", 2, {"hands": 1}, "leduc_poker"),
    ("holdem", 2, {"hands": 1}, HOLDEM),
]
"""Our game, its seats and its options, and the same table in OpenSpiel."""


def with_tablekit(game: tablekit.Game, rng: Random) -> int:
    match, decisions = game.start(seed=rng.getrandbits(32)), 0
    while to_act := match.to_act:
        match.play(to_act[0], rng.choice(match.legal_moves(to_act[0])))
        decisions += 1
    return decisions


def with_openspiel(game: Any, rng: Random) -> int:
    """It deals by `legal_actions`, which is quicker than `chance_outcomes` for the same cards."""
    state, decisions = game.new_initial_state(), 0
    while actions := state.legal_actions():
        decisions += not state.is_chance_node()
        state.apply_action(rng.choice(actions))
    return decisions


def with_openspiel_at_once(game: Any, rng: Random) -> int:
    """For a game in which all choose together. Each seat's choice is a decision."""
    state, decisions, seats = game.new_initial_state(), 0, range(game.num_players())
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        else:
            state.apply_actions([rng.choice(state.legal_actions(seat)) for seat in seats])
            decisions += len(seats)
    return decisions


def with_rlcard(environment: Any, rng: Random) -> int:
    (state, _), decisions = environment.reset(), 0
    while not environment.is_over():
        state, _ = environment.step(rng.choice(list(state["legal_actions"])))
        decisions += 1
    return decisions


def rates(*engines: Callable[[Random], int]) -> list[float]:
    rounds: list[list[float]] = [[] for _ in engines]
    for _ in range(ROUNDS):
        for engine, own in zip(engines, rounds, strict=True):
            rng, decisions, began = Random(0), 0, process_time()
            while decisions < DECISIONS:
                decisions += engine(rng)
            own.append(decisions / (process_time() - began))
    return [*map(median, rounds)]


def beside_openspiel(name: str, seats: int, options: dict[str, Any], peer: str) -> float:
    game = pyspiel.load_game(peer)
    at_once = game.get_type().dynamics == pyspiel.GameType.Dynamics.SIMULTANEOUS
    ours, theirs = rates(
        partial(with_tablekit, tablekit.load(name, seats, options)),
        partial(with_openspiel_at_once if at_once else with_openspiel, game),
    )
    print(f"{name}: {ours:,.0f}; OpenSpiel {theirs:,.0f}; ratio {ours / theirs:.2f}", flush=True)
    return ours / theirs


def run() -> None:
    ratios = [beside_openspiel(*table) for table in REFEREED]
    print(f"The geometric mean of {len(ratios)} ratios: {geometric_mean(ratios):.2f}")
    ours, uno = rates(
        partial(with_tablekit, tablekit.load("crazy-eights", seats=4)),
        partial(with_rlcard, rlcard.make("uno", {"seed": 0})),
    )
    print(f"RLCard's Uno, its nearest to Crazy Eights: {uno:,.0f}; ratio {ours / uno:.1f}")
