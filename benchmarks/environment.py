"""Steps a second of the PettingZoo environment. `RELEASED` may name a checkout to compare with."""

import os
import subprocess
import sys
from importlib import import_module
from random import Random
from time import process_time
from zlib import crc32

from tablekit.lab import pettingzoo_env

GAMES = ("hearts", "crazy-eights", "couch-skeletons", "goofspiel")
STEPS, CHECKED, ROUNDS = 5_000, 300, 5


def measure(game: object) -> tuple[float, int]:
    """The rate in CPU time, and a checksum of the first observations and masks."""
    env, rng, steps, seen = pettingzoo_env(game), Random(0), 0, 0
    env.reset(seed=0)
    began = process_time()
    while steps < STEPS:
        for _ in env.agent_iter():
            observed, _, terminated, truncated, _ = env.last()
            legal = observed["action_mask"].nonzero()[0]
            env.step(None if terminated or truncated else legal[rng.randrange(len(legal))])
            if (steps := steps + 1) < CHECKED:
                seen = crc32(b"".join(observed.values()), seen)
        env.reset()
    return steps / (process_time() - began), seen


def in_checkout(folder: str) -> list[tuple[float, int]]:
    """Run this file with another checkout's packages ahead of ours."""
    plugins = [f"{folder}/plugins/{each}" for each in ("classics", "couch_skeletons")]
    path = {**os.environ, "PYTHONPATH": os.pathsep.join([folder, *plugins])}
    modules = [f"tablekit_classics.{name.replace('-', '_')}" for name in GAMES]
    modules[GAMES.index("couch-skeletons")] = "tablekit_couch_skeletons.game"
    words = [sys.executable, "-P", __file__, *modules]
    lines = subprocess.check_output(words, env=path, text=True).splitlines()
    return [(float(rate), int(checksum)) for rate, checksum in map(str.split, lines)]


def run() -> None:
    """The two take turns, and each one's best round counts."""
    folder, ours, theirs = os.environ.get("RELEASED"), [], []
    for _ in range(ROUNDS):
        ours.append([measure(name) for name in GAMES])
        theirs += [in_checkout(folder)] if folder else []
    for at, name in enumerate(GAMES):
        rate, checksum = max(each[at] for each in ours)
        print(f"{name}: {rate:,.0f} steps a second", end="" if theirs else "\n")
        if theirs:
            was, its_checksum = max(each[at] for each in theirs)
            same = "the same" if its_checksum == checksum else "OTHER"
            print(f", {rate / was:.1f} times the release's, with {same} observations")


if __name__ == "__main__":
    for module in sys.argv[1:]:
        print(*measure(import_module(module)))
