"""Steps a second of the PettingZoo environment, beside the bare engine's moves a second."""

from collections.abc import Callable
from random import Random
from time import process_time

import tablekit
from tablekit.lab import pettingzoo_env

GAMES = ("hearts", "crazy-eights", "couch-skeletons", "goofspiel")
STEPS, ROUNDS = 5_000, 5


def stepping(name: str) -> Callable[[Random], int]:
    """What plays one match at random through the environment, and counts its steps."""
    env = pettingzoo_env(name)

    def play(rng: Random) -> int:
        env.reset(seed=rng.getrandbits(32))
        steps = 0
        for _ in env.agent_iter():
            observed, _, terminated, truncated, _ = env.last()
            legal = observed["action_mask"].nonzero()[0]
            env.step(None if terminated or truncated else rng.choice(legal))
            steps += 1
        return steps

    return play


def moving(name: str) -> Callable[[Random], int]:
    """The same with a bare match."""
    game = tablekit.load(name)

    def play(rng: Random) -> int:
        match = game.start(rng.getrandbits(32))
        while to_act := match.to_act:
            match.play(to_act[0], rng.choice(match.legal_moves(to_act[0])))
        return len(match.history)

    return play


def rate(play: Callable[[Random], int]) -> float:
    """In CPU time."""
    rng, steps, began = Random(0), 0, process_time()
    while steps < STEPS:
        steps += play(rng)
    return steps / (process_time() - began)


def run() -> None:
    """The two take turns, and each one's best round counts."""
    for name in GAMES:
        env, bare = stepping(name), moving(name)
        steps, moves = map(max, zip(*((rate(env), rate(bare)) for _ in range(ROUNDS)), strict=True))
        print(f"{name}: {steps:,.0f} steps; {moves:,.0f} moves; ratio {steps / moves:.2f}")
