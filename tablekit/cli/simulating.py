"""`simulate`."""

import json
import sys
from collections.abc import Sequence
from contextlib import ExitStack, redirect_stdout
from functools import partial
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tablekit.cli import flags
from tablekit.core.errors import BadInput, TablekitError
from tablekit.core.text import printable, quoted
from tablekit.files.disk import trying_to
from tablekit.files.paths import typed_path

if TYPE_CHECKING:
    from tablekit.lab.simulation.plan import Variant
    from tablekit.lab.simulation.running import Run

USUAL_GAMES = 1_000
USUAL_SECONDS = 30
CARD_SECONDS = 120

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
    typer.Option(
        metavar="KEY=A,B,C", help="Compare values of an option, of seats, or of card.NAME.TRAIT."
    ),
]
TestCards = Annotated[
    bool, typer.Option("--test-cards", help="Find by experiment what each card is worth.")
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
    test_cards: TestCards = False,
) -> None:
    """Have bots play many matches, and report who wins and how."""
    from tablekit.core.randomness import checked_seed, fresh_seed
    from tablekit.lab.reports.files import check_outputs
    from tablekit.lab.simulation.plan import Plan
    from tablekit.lab.simulation.running import Run
    from tablekit.loading.source_files import files_read

    if test_cards and sweep:
        raise BadInput("--test-cards tests one setting; use --set in place of --sweep")
    inputs: set[Path] = set()
    # What a game prints as it loads must not spoil --json.
    with redirect_stdout(sys.stderr), files_read(inputs):
        plan = Plan(
            variants=_variants(
                game, players, seats, settings or [], house_rules, sweep or [], test_cards
            ),
            games=games or USUAL_GAMES,
            seed=fresh_seed() % 1_000_000 if seed is None else checked_seed(seed),
            max_moves=max_moves,
            max_seconds=max_seconds,
            notes_deals=test_cards,
        )
        if test_cards and len({player.bot for player in plan.variants[0].players}) > 1:
            raise BadInput("--test-cards needs the same bot in every seat; name just one")
        run = Run(plan)
    report, csv = report and typed_path(report), csv and typed_path(csv)
    check_outputs({"--report": report, "--csv": csv}, inputs)

    # A seeded run never looks at the clock, or it could not give the same figures everywhere.
    is_timed = games is None and seed is None
    try:
        _play(
            run,
            jobs,
            scheduler,
            csv,
            is_timed,
            tells_skill=test_cards or bool(report) or not as_json,
        )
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
    tests_cards: bool,
) -> tuple["Variant", ...]:
    """Every setting is loaded now, so that a bad value is refused before anything is played."""
    from tablekit.bots.roster import TRAINED, bot_names
    from tablekit.lab.simulation.card_edits import PREFIX, edits_of
    from tablekit.lab.simulation.plan import Variant, sweep_points

    fixed = [*flags.parse_settings(settings), *([] if seats is None else ["seats"])]
    variants = []
    for point in sweep_points(sweeps, fixed):
        if not (count := point.get("seats", "0")).isdecimal() or len(count) > 9:
            raise BadInput(f"--sweep seats takes whole numbers, not {quoted(count)}")
        traits = {key: value for key, value in point.items() if key.startswith(PREFIX)}
        options = [f"{k}={v}" for k, v in point.items() if k != "seats" and k not in traits]
        load = partial(
            flags.load_game,
            name,
            players=players,
            seats=int(count) if "seats" in point else seats,
            settings=[*settings, *options],
        )
        game = load(house_rules=house_rules)
        if traits:
            game = load(house_rules=[*(house_rules or ()), edits_of(game, traits)])
        bots = players or (TRAINED if tests_cards and TRAINED in bot_names(game) else None)
        variants.append(Variant.of(game, bots, point, alike=tests_cards))
    return tuple(variants)


def _play(
    run: "Run",
    jobs: int | None,
    scheduler: str | None,
    csv: Path | None,
    is_timed: bool,
    tells_skill: bool,
) -> None:
    from tablekit.lab.reports.printing import progress_bar
    from tablekit.lab.reports.spreadsheet import spreadsheet
    from tablekit.lab.simulation.crews import cores, local_crew
    from tablekit.lab.simulation.study import measure_skill, try_cards

    plan, seconds = run.plan, USUAL_SECONDS * len(run.plan.variants) if is_timed else inf
    with ExitStack() as stack:
        if scheduler is None:
            crew = stack.enter_context(local_crew(min(jobs or cores(), plan.size)))
        else:
            from tablekit.lab.simulation.cluster import cluster_crew

            crew = stack.enter_context(cluster_crew(scheduler, _notify))
        with ExitStack() as playing:
            listeners = [playing.enter_context(progress_bar(plan.size, seconds))]
            if csv:
                listeners.append(playing.enter_context(spreadsheet(csv, plan)))
            run.play(crew, listeners, seconds)
        if tells_skill and not run.stopped:
            measure_skill(run, crew, progress_bar)
        if plan.notes_deals and run.tallies[0].games and not run.stopped:
            try_cards(run, crew, progress_bar, plan.games, CARD_SECONDS if is_timed else inf)


def _report(run: "Run", as_json: bool, report: Path | None, asked_for_players: bool) -> None:
    from tablekit.lab.reports.figures import figures
    from tablekit.lab.reports.printing import report_text

    hints = []
    if run.played < run.plan.size and not (run.stopped or run.is_hopeless):
        hints.append("That is as many matches as there was time for; ask for more with --games.")
    if not asked_for_players and run.tallies[0].is_contest and run.tallies[0].games:
        hints.append(f"To see whether skill counts, try --players {_against_random(run)}")
    hints += _better_bots(run)
    try:
        if report:  # First, so that it is written even if nobody reads what is printed.
            from tablekit.lab.reports.page import page

            with trying_to(f"write --report {report}"):
                report.write_text(page(run), encoding="utf-8")
            hints.append(f"The charts are in {report}")
    finally:
        print(json.dumps(figures(run), indent=2) if as_json else report_text(run, hints))


def _better_bots(run: "Run") -> list[str]:
    """How to have a trained bot judge the game, unless one has or the game has its own."""
    from tablekit.bots.network.shelf import train_command
    from tablekit.bots.roster import TRAINED, bot_names
    from tablekit.core.internal import rulebook
    from tablekit.lab.reports.outline import house_rules

    variant = run.plan.variants[0]
    game, own = variant.game, rulebook(variant.game).bots.own
    if variant.carried or not run.tallies[0].games or any(p.bot in own for p in variant.players):
        return []
    if TRAINED in bot_names(game):
        return ["A bot has been trained for this game; to have it play, use --players trained"]
    command = train_command(game, house_rules(run))
    return [f"For a bot that has learnt this game, run `{command}` and use --players trained"]


def _against_random(run: "Run") -> str:
    """`--players` for one side of the usual bot against sides that play at random."""
    tally = min(run.tallies, key=lambda tally: tally.game.seats)
    seating = tally.game.seating
    sides = [str(tally.variant.players[0].bot), *["random"] * (len(seating.teams) - 1)]
    return ",".join("+".join([bot] * len(seating.members(0))) for bot in sides)


def _notify(text: str) -> None:
    print(printable(text), file=sys.stderr)
