"""`simulate`."""

import sys
from contextlib import redirect_stdout
from functools import partial
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tablekit import BadInput, TablekitError
from tablekit.cli import flags
from tablekit.cli.asides import share_bar
from tablekit.cli.flags import option, switch

if TYPE_CHECKING:
    from tablekit import Game

USUAL_GAMES = 1_000
USUAL_SECONDS = 30
_HOW_MANY = (
    f"How many matches. By default {USUAL_GAMES:,} or, without --seed, as many of those as fit in "
    f"{USUAL_SECONDS} seconds."
)


def simulate(
    setup: flags.GameFlags,
    game: flags.GameName,
    players: Annotated[
        str | None, option("LIST", "The bots: greedy,random. Or teams: easy+easy,hard+hard.")
    ] = None,
    games: Annotated[int | None, option("N", _HOW_MANY, "--games", "--matches", min=1)] = None,
    seed: Annotated[int | None, option("N", "The same seed gives the same figures.")] = None,
    sweep: Annotated[
        list[str] | None,
        option("KEY=A,B,C", "Compare values of an option, of seats, or of card.NAME.TRAIT."),
    ] = None,
    report: flags.Report = None,
    csv: flags.Csv = None,
    as_json: flags.AsJson = False,
    jobs: flags.Jobs = None,
    scheduler: Annotated[
        str | None, option("ADDRESS", "Play on the Dask cluster at this address.")
    ] = None,
    max_moves: Annotated[int, option("N", "A longer match is endless.", min=1)] = 10_000,
    max_seconds: Annotated[
        int, option("N", "A move that takes longer is endless.", min=1, max=10**6)
    ] = 60,
    test_cards: Annotated[
        bool, switch("--test-cards", "Find by experiment what each card is worth.")
    ] = False,
) -> None:
    """Have bots play many matches, and report who wins and how."""
    from tablekit.cli.simulating_news import tell
    from tablekit.core.randomness import checked_seed, fresh_seed
    from tablekit.files.disk import check_outputs
    from tablekit.lab.balance import Study
    from tablekit.lab.simulation.cluster import cluster_crew
    from tablekit.lab.simulation.crews import cores, local_crew
    from tablekit.lab.simulation.plan import Plan, sweep_points, variant_at
    from tablekit.lab.simulation.running import Run
    from tablekit.loading.source_files import files_read

    if test_cards and sweep:
        raise BadInput("--test-cards tests one setting; use --set in place of --sweep")

    def load(seats: int | None, settings: list[str], edits: list[object]) -> "Game":
        seats, settings = setup.seats if seats is None else seats, (setup.settings or []) + settings
        return flags.GameFlags(seats, settings, setup.house_rules).load(game, players, edits)

    fixed, inputs = [*setup.options, *([] if setup.seats is None else ["seats"])], set[Path]()
    # What a game prints as it loads must not spoil --json.
    with redirect_stdout(sys.stderr), files_read(inputs):
        points = sweep_points(sweep or [], fixed)
        plan = Plan(
            variants=tuple(variant_at(each, load, players, test_cards) for each in points),
            games=games or USUAL_GAMES,
            seed=fresh_seed() % 1_000_000 if seed is None else checked_seed(seed),
            max_moves=max_moves,
            max_seconds=max_seconds,
            notes_deals=test_cards,
        )
        if test_cards and len({player.bot for player in plan.variants[0].players}) > 1:
            raise BadInput("--test-cards needs the same bot in every seat; name just one")
        run = Run(plan)
    check_outputs({"--report": report, "--csv": csv}, inputs)

    # A seeded run never looks at the clock, or it could not give the same figures everywhere.
    seconds = USUAL_SECONDS if games is None and seed is None else inf
    jobs = min(jobs or cores(), plan.size)
    try:
        with local_crew(jobs) if scheduler is None else cluster_crew(scheduler) as crew:
            study = Study(run, crew, partial(share_bar, "Ctrl-C stops and reports"))
            study.play(csv, seconds, tells_skill=test_cards or bool(report) or not as_json)
    except (KeyboardInterrupt, TablekitError) as reason:  # While starting or clearing up.
        run.stopped = run.stopped or reason
    if run.played:
        tell(run, as_json, report, asked_for_players=bool(players))
    if run.stopped:
        raise run.stopped
    if run.failures.count:
        raise typer.Exit(1)
