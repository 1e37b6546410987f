"""`new` and `check`: for people who write games."""

from pathlib import Path
from typing import Annotated

import typer

from tablekit.cli import flags
from tablekit.core.text import printable
from tablekit.files.paths import typed_path


def new(
    name: Annotated[str, typer.Argument(help="The game's name, such as sea-monsters.")],
    cards: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Start from a CSV of your cards.")
    ] = None,
) -> None:
    """Write a working game package into ./NAME."""
    from tablekit.plugins.scaffold import scaffold

    rules = scaffold(name, Path(), cards and typed_path(cards))
    name = rules.parts[0]
    print(f"Wrote {name}. Its rules are in {rules}, which plays as it is:")
    print(f"  tablekit play {rules}")
    print("To play it by name, install it beside tablekit:")
    print(f"  pip install -e ./{name}")
    print(f"  tablekit play {name}")


def check(
    game: flags.GameName,
    seats: flags.Seats = None,
    settings: flags.Settings = None,
    house_rules: flags.HouseRules = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The seed of the first match.")] = 0,
    matches: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Look harder: study N matches at each seat count."),
    ] = None,
) -> None:
    """Check that a game keeps the promises that tables, saves and bots rely on."""
    from tablekit.testing.conformance import checking
    from tablekit.testing.promises import PROMISES, CheckFailed

    options = flags.parse_settings(settings)
    remarks: dict[str, None] = {}
    try:
        for tally in checking(game, seats, options, [*(house_rules or ())], seed, matches):
            played = f"{tally.matches:,} matches, {tally.moves:,} moves"
            print(f"{tally.seats} at the table: {played}", flush=True)
            remarks |= dict.fromkeys(tally.remarks)
    except CheckFailed as failure:
        print("\n".join(map(printable, str(failure).split("\n"))))
        raise typer.Exit(1) from None
    print("All checks passed:", *PROMISES.values(), sep="\n  ")
    for remark in remarks:
        print(printable(f"Is this meant? {remark}"))
