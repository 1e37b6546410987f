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
    from tablekit.core.play.game import Game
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
    bool, typer.Option("--fresh", help="Start from nothing, and replace the old bot.")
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
    from tablekit.bots.network.file import read_learnt
    from tablekit.bots.network.shelf import latest
    from tablekit.core.randomness import checked_seed
    from tablekit.lab.simulation.crews import MOST_JOBS, cores
    from tablekit.lab.training.run import Training

    if seconds is not None and not 0 < seconds < inf:
        raise BadInput(f"--seconds takes a number above 0, not {seconds:g}")
    loaded = flags.load_game(game, seats=seats, settings=settings, house_rules=house_rules)
    out = out and typed_path(out)
    homes = _homes(loaded, out, [game, *(house_rules or ())])
    source = out if out else latest(loaded)
    has_source = source and source.exists() and source.stat().st_size
    # Even --fresh reads --out, so that a slip of the hand replaces no other kind of file.
    earlier = read_learnt(source, loaded) if source and has_source and (out or not fresh) else None
    training = Training(
        loaded,
        None if fresh else earlier,
        seconds or (inf if matches else USUAL_SECONDS),
        matches or inf,
        min(jobs or cores(), MOST_JOBS, matches or MOST_JOBS),
        checked_seed(seed),
    )
    _run(training, homes)
    bot = f"trained:{out}" if out else "trained"
    _say(f"To play against it, use --players You,{bot}")
    _say(f"To have it judge the game, use simulate with --players {bot}")


def _homes(game: "Game", out: Path | None, inputs: list[str]) -> list[Path]:
    """Where the bot will be kept. Plain `trained` finds it even if it was given a file."""
    from tablekit.bots.network.shelf import shelved
    from tablekit.lab.reports.files import check_outputs, writing

    shelf = shelved(game)
    if out:
        check_outputs({"--out": out}, inputs)
        if out.exists() and not out.is_file():
            raise BadInput(f"cannot write --out {out}: it is not a file")
    try:
        with writing("the bot to", shelf):
            shelf.parent.mkdir(parents=True, exist_ok=True)
        check_outputs({"the bot to": shelf}, ())
    except BadInput:
        if out:
            return [out]
        raise
    return [out, shelf] if out else [shelf]


def _run(training: "Training", homes: list[Path]) -> None:
    from tablekit.bots.network.file import write_learnt
    from tablekit.bots.standing import has_sides
    from tablekit.lab.reports.printing import share_bar
    from tablekit.lab.training.progress import checkpoint_text

    game, earlier = training.game, training.earlier
    start = f"going on after {counted(earlier.matches)}" if earlier else "from nothing"
    even = f" An even share of wins is {1 / len(game.seating.teams):.0%}." * has_sides(game)
    _say(f"Training {game.title} on {counted(training.jobs, 'core')}, {start}.{even}")

    def keep() -> None:
        if learnt := training.learnt:
            for home in homes:
                write_learnt(home, learnt)

    def tell(checkpoint: "Checkpoint") -> None:
        keep()
        _say(checkpoint_text(game, checkpoint))

    try:
        with share_bar("Ctrl-C stops and keeps the bot") as show:
            training.run(lambda: show(training.done), tell)
    except (KeyboardInterrupt, TablekitError):
        keep()
        kept = f"The bot so far is in {homes[0]}" if training.learnt else "Nothing was changed."
        _say(f"Stopped after {counted(training.played)}. {kept}")
        raise
    _say(f"The bot is in {homes[0]}")
    if training.learnt and (played := training.learnt.matches) < FEW_MATCHES:
        _say(
            f"It has finished only {counted(played)}, so expect little of it until you train more."
        )


def _say(text: str) -> None:
    print(printable(text), flush=True)
