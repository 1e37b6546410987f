"""What `train` prints: how it is going, and the verdict."""

from functools import partial

from tablekit import TablekitError
from tablekit.bots.estimates import Mean
from tablekit.bots.network.file import write_learnt
from tablekit.bots.network.trained import Trained
from tablekit.bots.roster import TRAINED
from tablekit.bots.standing import has_sides
from tablekit.cli.asides import share_bar
from tablekit.core.players import Player
from tablekit.core.text import counted, printable
from tablekit.lab.balance import Study
from tablekit.lab.reports.printing import findings_list, set_out
from tablekit.lab.reports.verdicts import skill_findings
from tablekit.lab.reports.wording import give_or_take, percent, seat_name
from tablekit.lab.simulation.crews import local_crew
from tablekit.lab.simulation.plan import Plan, Variant
from tablekit.lab.simulation.running import Run
from tablekit.lab.training.keeping import Keeper
from tablekit.lab.training.run import Training
from tablekit.lab.training.sparring import Bouts

FEW_MATCHES = 100
JUDGED_MATCHES, JUDGED_SECONDS = 256, 4
"""The verdict begins with so many matches, or as fit in this time."""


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
            kept = training.learnt
            for home in keeper.homes:
                write_learnt(home, kept)

    def tell(bouts: Bouts) -> None:
        keep()
        _say(_test_text(training, bouts))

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
    if kept:
        _judge(training, Trained(kept))


def _judge(training: Training, bot: Trained) -> None:
    """Say what `simulate` would of the bot."""
    game, seats = training.game, training.game.seating.seats
    players = tuple(Player(seat_name(seat), TRAINED) for seat in seats)
    variant = Variant(game, players, tuple(seats), {}, {TRAINED: bot})
    games = min(JUDGED_MATCHES, training.played)
    run = Run(Plan(variants=(variant,), games=games, seed=training.seed, saves_failures=False))
    with local_crew(training.jobs) as crew:
        study = Study(run, crew, partial(share_bar, "Ctrl-C stops and reports"))
        study.play(None, JUDGED_SECONDS, tells_skill=True)
    print(set_out([findings_list(skill_findings(run))]))
    if not (run.rivals or run.stopped):
        _say("There was no time to try it against other bots; `tablekit simulate` does that.")
    if run.stopped:
        raise run.stopped


def _say(text: str) -> None:
    print(printable(text), flush=True)


def _test_text(training: Training, bouts: Bouts) -> str:
    """One line, with how many matches its figures rest on."""
    rival = "itself at the start" if training.earlier else "random play"
    wins = percent(sum(own.won for own, _ in bouts) / len(bouts))
    own, other = (give_or_take(Mean.of(b.score for b in each)) for each in zip(*bouts, strict=True))
    said = f"wins {wins} and scores {own}, against {other} for {rival}"
    if has_sides(training.game):
        verb = "wins" if all(own.is_whole for own, _ in bouts) else "wins or leads"
        said = f"{verb} {wins} against {rival}"
    return f"{training.elapsed:4.0f} s, {counted(training.played)}: {said} (of {len(bouts):,})"
