"""What `simulate` prints: the report, and what to try next."""

import json
from collections.abc import Iterator
from pathlib import Path

from tablekit.bots.network.shelf import train_command
from tablekit.bots.roster import TRAINED, bot_names
from tablekit.core.internal import rulebook
from tablekit.files.disk import trying_to
from tablekit.lab.reports.figures import figures
from tablekit.lab.reports.outline import house_rules
from tablekit.lab.reports.page import page
from tablekit.lab.reports.printing import report_text
from tablekit.lab.simulation.running import Run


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
