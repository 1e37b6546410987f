"""`new` and `check`: for people who write games."""

from pathlib import Path
from typing import Annotated

import typer

from tablekit.cli import card_flags, flags
from tablekit.core.declare.about import About
from tablekit.core.errors import BadInput
from tablekit.core.text import counted, printable
from tablekit.files.paths import typed_path
from tablekit.loading.discovery import find


def new(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="The game's name, such as sea-monsters.")
    ],
    cards: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Start from your cards: CSV, xlsx, xls, ods or JSON."),
    ] = None,
    original: Annotated[
        str | None, typer.Option("--from", metavar="GAME", help="Start from a copy of this game.")
    ] = None,
    name_column: card_flags.NameColumn = None,
    count_column: card_flags.CountColumn = None,
    text_columns: card_flags.TextColumns = None,
    corner_columns: card_flags.CornerColumns = None,
    flavour_column: card_flags.FlavourColumn = None,
    art_column: card_flags.ArtColumn = None,
    colour_column: card_flags.ColourColumn = None,
    back_column: card_flags.BackColumn = None,
    hidden_columns: card_flags.HiddenColumns = None,
    sheet: card_flags.Sheets = None,
    encoding: card_flags.Encoding = None,
    size: card_flags.Shape = None,
    icons: card_flags.IconsFolder = None,
    font: card_flags.FontFile = None,
    template: card_flags.TemplateFile = None,
) -> None:
    """Write a working game package into ./NAME."""
    from tablekit.files.roles import Roles
    from tablekit.loading.installing import install_command, tablekit_command
    from tablekit.loading.scaffold import scaffold, scaffold_from

    reading = card_flags.given(name=name_column, count=count_column, sheet=sheet, encoding=encoding)
    roles = card_flags.given(
        text=text_columns,
        corners=corner_columns,
        flavour=flavour_column,
        art=art_column,
        colour=colour_column,
        back=back_column,
        hidden=hidden_columns,
    )
    paths = list(map(typed_path, cards or ()))
    own = card_flags.own_files(next(iter(paths), None), icons=icons, font=font, template=template)
    if cards and original:
        raise BadInput("give --cards or --from, not both")
    if not cards and (reading or roles or own or size):
        raise BadInput("columns, sheets, an encoding and looks are chosen only with --cards")
    if original:
        rules = scaffold_from(name, Path(), original)
    else:
        rules = scaffold(
            name,
            Path(),
            *paths,
            reading=reading,
            roles=Roles(**roles),
            own=own,
            shape=card_flags.checked_size(size),
        )
    name = rules.parts[0]
    print(f"Wrote {name}. Its rules are in {rules}, which plays as it is:")
    print(f"  {tablekit_command('play', str(rules))}")
    if cards:
        print(f"It has its own copy of your cards and their art, in {rules.parent}; edit those.")
    print("To play it by name, install it beside tablekit:")
    print(f"  {install_command(f'./{name}')}")
    print(f"  {tablekit_command('play', name)}")


def check(
    game: flags.GameName,
    seats: flags.Seats = None,
    settings: flags.Settings = None,
    house_rules: flags.HouseRules = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The seed of the first match.")] = 0,
    matches: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Look harder: N matches for each number of players."),
    ] = None,
) -> None:
    """Look for mistakes in a game's rules, by playing it many times."""
    from tablekit.lab.reports.printing import share_bar
    from tablekit.testing.conformance import checking
    from tablekit.testing.promises import PROMISES, CheckFailed

    if (settings or house_rules) and isinstance(about := find(game).about, About):
        flags.check_kinds(about, settings or (), house_rules or ())
    options = flags.parse_settings(settings)
    remarks: dict[str, None] = {}
    try:
        with share_bar("checking") as show:
            changes = [*(house_rules or ())]
            for tally in checking(game, seats, options, changes, seed, matches, show):
                played = f"{counted(tally.matches)}, {counted(tally.moves, 'move')}"
                print(f"{tally.seats} at the table: {played}", flush=True)
                remarks |= dict.fromkeys(tally.remarks)
    except CheckFailed as failure:
        print("\n".join(map(printable, str(failure).split("\n"))))
        raise typer.Exit(1) from None
    print("All checks passed:", *PROMISES.values(), sep="\n  ")
    for line in (*tally.unreached, *tally.dearest.splitlines()):
        print(printable(line))
    for remark in remarks:
        print(printable(f"Is this meant? {remark}"))
