"""A balance report from start to end: the run, the experiments that follow it, and the telling."""

import json
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from math import inf
from pathlib import Path
from time import monotonic

from tablekit.bots.network.shelf import train_command
from tablekit.bots.roster import TRAINED, bot_names
from tablekit.core.internal import rulebook
from tablekit.files.disk import trying_to
from tablekit.lab.bars import share_bar
from tablekit.lab.reports.figures import figures
from tablekit.lab.reports.outline import house_rules
from tablekit.lab.reports.page import page
from tablekit.lab.reports.printing import report_text
from tablekit.lab.reports.spreadsheet import spreadsheet
from tablekit.lab.simulation import experiments
from tablekit.lab.simulation.crews import Crew
from tablekit.lab.simulation.plan import Plan
from tablekit.lab.simulation.rivals import race, skills
from tablekit.lab.simulation.running import Listener, Run
from tablekit.lab.simulation.tally import Tally

CARD_SECONDS, RIVAL_SECONDS = 120, 15


def study(run: Run, crew: Crew, csv: Path | None, seconds: float, tells_skill: bool) -> None:
    """Play a run, for at most so many seconds at each setting, and then its experiments."""
    plan, seconds = run.plan, seconds * len(run.tallies)
    with spreadsheet(csv, plan) if csv else nullcontext() as write:
        _play(run, crew, seconds, [write] if write else [])
    if tells_skill and not run.stopped:
        play = partial(_played, run, crew=crew)
        run.skills = skills(run.tallies[0], plan, play)
        run.rivals = race(run.tallies[0], plan, play, RIVAL_SECONDS if seconds < inf else inf)
    if plan.notes_deals and run.tallies[0].games and not run.stopped:
        try_cards(run, crew, plan.games, CARD_SECONDS if seconds < inf else inf)


def try_cards(run: Run, crew: Crew, games: int, seconds: float = inf) -> None:
    """Give a run its `card_tests`, of so many matches each."""
    (tally,) = run.tallies
    ways = list(experiments.steerings(tally))
    plan = experiments.steering_plan(tally, run.plan, ways, games)
    steered = _played(run, plan, crew, seconds) if plan.variants else []
    run.card_tests = list(experiments.card_tests(tally, ways, steered))


def tell(run: Run, as_json: bool, report: Path | None, asked_for_players: bool) -> None:
    """Write the page first, so that it is there even if nobody reads what is printed."""
    hints = list(_hints(run, asked_for_players))
    try:
        if report:
            with trying_to(f"write --report {report}"):
                report.write_text(page(run), encoding="utf-8")
            hints.append(f"The charts are in {report}")
    finally:
        print(json.dumps(figures(run), indent=2) if as_json else report_text(run, hints))


def _play(run: Run, crew: Crew, seconds: float, listeners: Sequence[Listener]) -> None:
    def advance(_: object) -> None:
        show(max(run.played / run.plan.size, (monotonic() - began) / seconds))

    began = monotonic()
    with share_bar("Ctrl-C stops and reports") as show:
        run.play(crew, [advance, *listeners], seconds)


def _played(
    run: Run, plan: Plan, crew: Crew, seconds: float = inf, tallies: Sequence[Tally] = ()
) -> Sequence[Tally]:
    if run.stopped:
        return ()
    _play(trial := Run(plan, tallies), crew, seconds, [])
    run.stopped = trial.stopped
    run.left_out += trial.failures.count
    return trial.tallies


def _hints(run: Run, asked_for_players: bool) -> Iterator[str]:
    tally, variant = run.tallies[0], run.plan.variants[0]
    if run.played < run.plan.size and not (run.stopped or run.is_hopeless):
        yield "That is as many matches as there was time for; ask for more with --games."
    if not asked_for_players and tally.is_contest and tally.games:
        yield f"To see whether skill counts, try --players {_against_random(run)}"
    own = rulebook(tally.game).bots.own
    if variant.carried or not tally.games or any(player.bot in own for player in variant.players):
        return
    if TRAINED in bot_names(tally.game):
        yield "A bot has been trained for this game; to have it play, use --players trained"
    else:
        command = train_command(tally.game, house_rules(run))
        yield f"For a bot that has learnt this game, run `{command}` and use --players trained"


def _against_random(run: Run) -> str:
    """`--players` for one side of the usual bot against sides that play at random."""
    tally = min(run.tallies, key=lambda tally: tally.game.seats)
    seating = tally.game.seating
    sides = [str(tally.variant.players[0].bot), *["random"] * (len(seating.teams) - 1)]
    return ",".join("+".join([bot] * len(seating.members(0))) for bot in sides)
