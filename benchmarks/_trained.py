"""Training for the benchmarks that judge it."""

import os
from time import process_time

from tablekit.bots.network.file import Learnt
from tablekit.core.play.game import Game
from tablekit.lab.training.run import Training


def trained(game: Game) -> Learnt:
    """From nothing: 120 s on two cores or, on a busy machine, `CPU_SECONDS` in one process."""
    if seconds := os.environ.get("CPU_SECONDS"):
        training, how = Training(game, seconds=float(seconds), clock=process_time), "CPU seconds"
    else:
        training, how = Training(game, seconds=120, jobs=2), "s on two cores"
    training.seed = int(os.environ.get("SEED", "0"))
    training.run()
    assert training.learnt
    print(f"{game.name}: {training.played:,} matches in {training.seconds:g} {how}", flush=True)
    return training.learnt
