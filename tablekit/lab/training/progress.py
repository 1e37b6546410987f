"""How training is going, in words."""

from collections.abc import Sequence

from tablekit.bots.standing import has_sides
from tablekit.core.play.game import Game
from tablekit.core.text import counted
from tablekit.lab.reports.wording import give_or_take, percent
from tablekit.lab.simulation.estimates import Mean
from tablekit.lab.training.run import Checkpoint
from tablekit.lab.training.sparring import Bout


def checkpoint_text(game: Game, checkpoint: Checkpoint) -> str:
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
