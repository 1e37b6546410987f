"""`train`."""

from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tablekit.cli import flags
from tablekit.cli.simulating import Jobs
from tablekit.core.errors import BadInput, TablekitError
from tablekit.core.text import counted, printable
from tablekit.files.paths import typed_path

if TYPE_CHECKING:
    from tablekit.lab.training.keeping import Keeper
    from tablekit.lab.training.run import Checkpoint, Training

USUAL_SECONDS = 120
FEW_MATCHES = 100

Seconds = Annotated[
    float | None,
    typer.Option(metavar="N", help=f"How long to train; by default {USUAL_SECONDS} seconds."),
]
Matches = Annotated[
    int | None, typer.Option(metavar="N", min=1, max=10**12, help="Or stop after so many matches.")
]
Out = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Keep the bot in this file, and go on from it if it exists."),
]
Fresh = Annotated[
    bool, typer.Option("--fresh", help="Start from nothing, in place of the old bot.")
]
TrainingSeed = Annotated[
    int | None, typer.Option(metavar="N", help="With --matches and --jobs, gives the same bot.")
]


def train(
    game: flags.GameName,
    seconds: Seconds = None,
    matches: Matches = None,
    out: Out = None,
    fresh: Fresh = False,
    seats: flags.Seats = None,
    settings: flags.Settings = None,
    house_rules: flags.HouseRules = None,
    seed: TrainingSeed = None,
    jobs: Jobs = None,
) -> None:
    """Have a bot learn a game by playing against itself."""
    from tablekit.core.randomness import checked_seed
    from tablekit.lab.simulation.crews import MOST_JOBS, cores
    from tablekit.lab.training.keeping import Keeper
    from tablekit.lab.training.run import Training

    if seconds is not None and not 0 < seconds < inf:
        raise BadInput(f"--seconds takes a number above 0, not {seconds:g}")
    loaded = flags.load_game(game, seats=seats, settings=settings, house_rules=house_rules)
    out = out and typed_path(out)
    keeper = Keeper.of(loaded, out, fresh)
    training = Training(
        loaded,
        keeper.earlier,
        seconds or (inf if matches else USUAL_SECONDS),
        matches or inf,
        min(jobs or cores(), MOST_JOBS, matches or MOST_JOBS),
        checked_seed(seed),
    )
    _run(training, keeper)
    bot = f"trained:{out}" if out else "trained"
    _say(f"To play against it, use --players You,{bot}")
    _say(f"To have it judge the game, use simulate with --players {bot}")


def _run(training: "Training", keeper: "Keeper") -> None:
    from tablekit.bots.standing import has_sides
    from tablekit.lab.reports.printing import share_bar
    from tablekit.lab.training.progress import checkpoint_text

    game, earlier = training.game, training.earlier
    start = f"going on after {counted(earlier.matches)}" if earlier else "from nothing"
    even = f" An even share of wins is {1 / len(game.seating.teams):.0%}." * has_sides(game)
    _say(f"Training {game.title} on {counted(training.jobs, 'core')}, {start}.{even}")
    if keeper.set_aside:
        _say(f"The old bot is now trained:{keeper.set_aside}")
    kept = None

    def keep() -> None:
        nonlocal kept
        if training.learnt and not training.is_worse:
            keeper.keep(kept := training.learnt)

    def tell(checkpoint: "Checkpoint") -> None:
        keep()
        _say(checkpoint_text(game, checkpoint))

    try:
        with share_bar("Ctrl-C stops and keeps the bot") as show:
            training.run(lambda: show(training.done), tell)
    except (KeyboardInterrupt, TablekitError):
        keep()
        where = f"The bot so far is in {keeper.homes[0]}" if kept else "Nothing was changed."
        _say(f"Stopped after {counted(training.played)}. {where}")
        raise
    if training.is_worse:
        _say("By the end it played worse than it had at the start, so that version was not kept.")
    if kept:
        _say(f"The bot is in {keeper.homes[0]}")
    if kept and kept.matches < FEW_MATCHES:
        so_far = counted(kept.matches)
        _say(f"It has finished only {so_far}, so expect little of it until you train more.")


def _say(text: str) -> None:
    print(printable(text), flush=True)
