"""`simulate`."""

import json
import sys
from collections.abc import Sequence
from contextlib import ExitStack, redirect_stdout
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tablekit.cli import flags
from tablekit.core.errors import BadInput, TablekitError
from tablekit.core.text import printable, quoted
from tablekit.files.paths import typed_path

if TYPE_CHECKING:
    from tablekit.lab.simulation.plan import Variant
    from tablekit.lab.simulation.running import Run

USUAL_GAMES = 1_000
USUAL_SECONDS = 30

BotNames = Annotated[
    str | None,
    typer.Option(metavar="LIST", help="The bots: greedy,random. Or teams: easy+easy,hard+hard."),
]
Games = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        min=1,
        help=f"How many matches. By default {USUAL_GAMES:,} or, without --seed, as many of "
        f"those as fit in {USUAL_SECONDS} seconds.",
    ),
]
RunSeed = Annotated[
    int | None, typer.Option(metavar="N", help="The same seed gives the same figures.")
]
Sweeps = Annotated[
    list[str] | None,
    typer.Option(metavar="KEY=A,B,C", help="Compare values of an option, or numbers of seats."),
]
Report = Annotated[Path | None, typer.Option(metavar="FILE.html", help="Write a page of charts.")]
Csv = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each match.")]
Jobs = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="How many cores to use; by default all.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster at this address.")
]
MaxMoves = Annotated[int, typer.Option(metavar="N", min=1, help="A longer match is endless.")]
MaxSeconds = Annotated[
    int, typer.Option(metavar="N", min=1, max=10**6, help="A move that takes longer is endless.")
]


def simulate(
    game: flags.GameName,
    players: BotNames = None,
    games: Games = None,
    seats: flags.Seats = None,
    seed: RunSeed = None,
    settings: flags.Settings = None,
    house_rules: flags.HouseRules = None,
    sweep: Sweeps = None,
    report: Report = None,
    csv: Csv = None,
    as_json: flags.AsJson = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    max_moves: MaxMoves = 10_000,
    max_seconds: MaxSeconds = 60,
) -> None:
    """Have bots play many matches, and report who wins and how."""
    from tablekit.core.randomness import checked_seed, fresh_seed
    from tablekit.lab.reports.files import check_outputs
    from tablekit.lab.simulation.plan import Plan
    from tablekit.lab.simulation.running import Run

    with redirect_stdout(sys.stderr):  # What a game prints as it loads must not spoil --json.
        plan = Plan(
            variants=_variants(game, players, seats, settings or [], house_rules, sweep or []),
            games=games or USUAL_GAMES,
            seed=fresh_seed() % 1_000_000 if seed is None else checked_seed(seed),
            max_moves=max_moves,
            max_seconds=max_seconds,
        )
        run = Run(plan)
    report, csv = report and typed_path(report), csv and typed_path(csv)
    inputs = [game, *(house_rules or ()), *flags.parse_settings(settings).values()]
    inputs += [value for variant in plan.variants for value in variant.swept.values()]
    check_outputs({f: path for f, path in (("--report", report), ("--csv", csv)) if path}, inputs)

    # A seeded run never looks at the clock, or it could not give the same figures everywhere.
    seconds = USUAL_SECONDS * len(plan.variants) if games is None and seed is None else inf
    try:
        _play(run, jobs, scheduler, csv, seconds)
    except (KeyboardInterrupt, TablekitError) as reason:  # While starting or clearing up.
        run.stopped = run.stopped or reason
    if run.played:
        _report(run, as_json, report, asked_for_players=bool(players))
    if run.stopped:
        raise run.stopped
    if run.failures.count:
        raise typer.Exit(1)


def _variants(
    name: str,
    players: str | None,
    seats: int | None,
    settings: Sequence[str],
    house_rules: Sequence[str] | None,
    sweeps: Sequence[str],
) -> tuple["Variant", ...]:
    """Every setting is loaded now, so that a bad value is refused before anything is played."""
    from tablekit.lab.simulation.plan import Variant, sweep_points

    fixed = [*flags.parse_settings(settings), *([] if seats is None else ["seats"])]
    variants = []
    for point in sweep_points(sweeps, fixed):
        if not (count := point.get("seats", "0")).isdecimal() or len(count) > 9:
            raise BadInput(f"--sweep seats takes whole numbers, not {quoted(count)}")
        game = flags.load_game(
            name,
            players=players,
            seats=int(count) if "seats" in point else seats,
            settings=[*settings, *(f"{k}={v}" for k, v in point.items() if k != "seats")],
            house_rules=house_rules,
        )
        variants.append(Variant.of(game, players, point))
    return tuple(variants)


def _play(
    run: "Run", jobs: int | None, scheduler: str | None, csv: Path | None, seconds: float
) -> None:
    from tablekit.lab.reports.printing import progress_bar
    from tablekit.lab.reports.spreadsheet import spreadsheet
    from tablekit.lab.simulation.crews import cores, local_crew

    plan = run.plan
    with ExitStack() as stack:
        if scheduler is None:
            crew = stack.enter_context(local_crew(min(jobs or cores(), plan.size)))
        else:
            from tablekit.lab.simulation.cluster import cluster_crew

            crew = stack.enter_context(cluster_crew(scheduler, _notify))
        listeners = [stack.enter_context(progress_bar(plan.size, seconds))]
        if csv:
            listeners.append(stack.enter_context(spreadsheet(csv, plan)))
        run.play(crew, listeners, seconds)


def _report(run: "Run", as_json: bool, report: Path | None, asked_for_players: bool) -> None:
    from tablekit.lab.reports.figures import figures
    from tablekit.lab.reports.files import writing
    from tablekit.lab.reports.printing import report_text

    hints = []
    if run.played < run.plan.size and not (run.stopped or run.is_hopeless):
        hints.append("That is as many matches as there was time for; ask for more with --games.")
    if not asked_for_players and run.tallies[0].is_contest and run.tallies[0].games:
        hints.append(f"To see whether skill counts, try --players {_against_random(run)}")
    try:
        if report:  # First, so that it is written even if nobody reads what is printed.
            from tablekit.lab.reports.page import page

            with writing("--report", report):
                report.write_text(page(run), encoding="utf-8")
            hints.append(f"The charts are in {report}")
    finally:
        print(json.dumps(figures(run), indent=2) if as_json else report_text(run, hints))


def _against_random(run: "Run") -> str:
    """`--players` for one side of the usual bot against sides that play at random."""
    tally = min(run.tallies, key=lambda tally: tally.game.seats)
    seating = tally.game.seating
    sides = [str(tally.variant.players[0].bot), *["random"] * (len(seating.teams) - 1)]
    return ",".join("+".join([bot] * len(seating.members(0))) for bot in sides)


def _notify(text: str) -> None:
    print(printable(text), file=sys.stderr)
