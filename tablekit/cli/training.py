"""`train`."""

from math import inf
from pathlib import Path
from typing import Annotated

from tablekit import BadInput
from tablekit.cli import flags
from tablekit.cli.flags import option, path_option, switch
from tablekit.core.text import printable

USUAL_SECONDS = 120


def train(
    setup: flags.GameFlags,
    game: flags.GameName,
    seconds: Annotated[
        float | None, option("N", f"How long to train; by default {USUAL_SECONDS} seconds.")
    ] = None,
    matches: Annotated[
        int | None, option("N", "Or stop after so many matches.", min=1, max=10**12)
    ] = None,
    out: Annotated[
        Path | None,
        path_option("FILE", "Keep the bot in this file, and go on from it if it exists."),
    ] = None,
    fresh: Annotated[
        bool, switch("--fresh", "Start from nothing, in place of the old bot.")
    ] = False,
    seed: Annotated[
        int | None, option("N", "With --matches and --jobs, gives the same bot.")
    ] = None,
    jobs: flags.Jobs = None,
) -> None:
    """Have a bot learn a game by playing against itself."""
    from tablekit.cli.training_news import run_aloud
    from tablekit.core.randomness import checked_seed
    from tablekit.lab.simulation.crews import MOST_JOBS, cores
    from tablekit.lab.training.keeping import in_file, on_shelf
    from tablekit.lab.training.run import Training

    if seconds is not None and not 0 < seconds < inf:
        raise BadInput(f"--seconds takes a number above 0, not {seconds:g}")
    loaded = setup.load(game)
    keeper = in_file(loaded, out, fresh) if out else on_shelf(loaded, fresh)
    training = Training(
        loaded,
        keeper.earlier,
        seconds or (inf if matches else USUAL_SECONDS),
        matches or inf,
        min(jobs or cores(), MOST_JOBS, matches or MOST_JOBS),
        checked_seed(seed),
    )
    run_aloud(training, keeper)
    bot = printable(f"trained:{out}") if out else "trained"
    print(f"To play against it, use --players You,{bot}")
    print(f"To have it judge the game, use simulate with --players {bot}")
