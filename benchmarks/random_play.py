"""Decisions a second of random play, set-up included, beside OpenSpiel and RLCard.

Each engine is driven from Python by its usual calls. They take turns over many short rounds, and
each one's best round counts, so that a busy moment on the machine tilts no ratio.
"""

from collections.abc import Callable
from functools import partial
from random import Random
from time import process_time
from typing import Any

import pyspiel
import rlcard

import tablekit

ROUNDS = 80
MATCHES = 40


def with_tablekit(game: tablekit.Game, rng: Random) -> int:
    match, decisions = game.start(seed=rng.getrandbits(32)), 0
    while to_act := match.to_act:
        match.play(to_act[0], rng.choice(match.legal_moves(to_act[0])))
        decisions += 1
    return decisions


def with_openspiel(game: Any, rng: Random) -> int:
    state, decisions = game.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(rng.choice(state.chance_outcomes())[0])
        else:
            state.apply_action(rng.choice(state.legal_actions()))
            decisions += 1
    return decisions


def with_rlcard(environment: Any, rng: Random) -> int:
    (state, _), decisions = environment.reset(), 0
    while not environment.is_over():
        state, _ = environment.step(rng.choice(list(state["legal_actions"])))
        decisions += 1
    return decisions


def rates(*engines: Callable[[Random], int]) -> list[float]:
    best = [0.0] * len(engines)
    for _ in range(ROUNDS):
        for number, engine in enumerate(engines):
            rng, began = Random(0), process_time()
            decisions = sum(engine(rng) for _ in range(MATCHES))
            best[number] = max(best[number], decisions / (process_time() - began))
    return best


def run() -> None:
    ours, theirs = rates(
        partial(with_tablekit, tablekit.load("hearts", options={"hands": 1})),
        partial(with_openspiel, pyspiel.load_game("hearts")),
    )
    print(f"Hearts: {ours:,.0f}; OpenSpiel {theirs:,.0f}; ratio {ours / theirs:.2f}")
    ours, theirs, uno = rates(
        partial(with_tablekit, tablekit.load("crazy-eights", seats=4)),
        partial(with_openspiel, pyspiel.load_game("crazy_eights", {"players": 4})),
        partial(with_rlcard, rlcard.make("uno", {"seed": 0})),
    )
    print(f"Crazy Eights: {ours:,.0f}; OpenSpiel {theirs:,.0f}; ratio {ours / theirs:.2f}")
    print(f"RLCard's Uno, its nearest game: {uno:,.0f}; ratio {ours / uno:.1f}")
