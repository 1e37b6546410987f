"""How training is going, in words."""

from collections.abc import Sequence

from tablekit.bots.standing import has_sides
from tablekit.core.errors import TablekitError
from tablekit.core.play.game import Game
from tablekit.core.text import counted, printable
from tablekit.lab.reports.printing import share_bar
from tablekit.lab.reports.wording import give_or_take, percent
from tablekit.lab.simulation.estimates import Mean
from tablekit.lab.training.keeping import Keeper
from tablekit.lab.training.run import Checkpoint, Training
from tablekit.lab.training.sparring import Bout

FEW_MATCHES = 100


def run_aloud(training: Training, keeper: Keeper) -> None:
    """Train, and keep the bot at each test and at Ctrl-C, unless it has got worse."""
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

    def tell(checkpoint: Checkpoint) -> None:
        keep()
        _say(_checkpoint_text(game, checkpoint))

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


def _checkpoint_text(game: Game, checkpoint: Checkpoint) -> str:
    """One line, with how many matches its figures rest on."""
    first, second = checkpoint.against_random, checkpoint.second
    said = f"wins {_wins(first)} and scores {_score(first)}; it began at {_score(second)}"
    if has_sides(game):
        verb = "wins" if all(bout.is_whole for bout in (*first, *second)) else "wins or leads"
        said = f"{verb} {_wins(first)} against random, {_wins(second)} against itself at the start"
    return f"{checkpoint.seconds:4.0f} s, {counted(checkpoint.matches)}: {said} (of {len(first):,})"


def _wins(bouts: Sequence[Bout]) -> str:
    return percent(sum(bout.won for bout in bouts) / len(bouts))


def _score(bouts: Sequence[Bout]) -> str:
    return give_or_take(Mean.of(bout.score for bout in bouts))
