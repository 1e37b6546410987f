"""`new` and `check`: for people who write games."""

from pathlib import Path
from typing import Annotated

import typer

from tablekit import BadInput
from tablekit.cli import flags
from tablekit.cli.asides import share_bar
from tablekit.cli.card_flags import CardFlags
from tablekit.cli.flags import argument, option
from tablekit.core.text import counted, printable
from tablekit.files.paths import typed_path
from tablekit.loading.discovery import find


def new(
    design: CardFlags,
    game: Annotated[str, argument("NAME", "The game's name, such as sea-monsters.")],
    cards: Annotated[
        list[Path] | None, option("FILE", "Start from your cards: CSV, xlsx, xls, ods or JSON.")
    ] = None,
    original: Annotated[
        str | None, option("GAME", "Start from a copy of this game.", "--from")
    ] = None,
) -> None:
    """Write a working game package into ./NAME."""
    from tablekit.loading.installing import install_command, tablekit_command
    from tablekit.loading.scaffold import scaffold, scaffold_from

    paths = list(map(typed_path, cards or ()))
    own = design.own_files(next(iter(paths), None))
    if cards and original:
        raise BadInput("give --cards or --from, not both")
    if not cards and design != CardFlags():
        raise BadInput("columns, sheets, an encoding and looks are chosen only with --cards")
    if original:
        rules = scaffold_from(game, Path(), original)
    else:
        reading, roles, shape = design.reading, design.roles, design.shape
        rules = scaffold(game, Path(), *paths, reading=reading, roles=roles, own=own, shape=shape)
    name = rules.parts[0]
    print(f"Wrote {name}. Its rules are in {rules}, which plays as it is:")
    print(f"  {tablekit_command('play', str(rules))}")
    if cards:
        print(f"It has its own copy of your cards and their art, in {rules.parent}; edit those.")
    print("To play it by name, install it beside tablekit:")
    print(f"  {install_command(f'./{name}')}")
    print(f"  {tablekit_command('play', name)}")


def check(
    setup: flags.GameFlags,
    game: flags.GameName,
    seed: Annotated[int, option("N", "The seed of the first match.")] = 0,
    matches: Annotated[
        int | None, option("N", "Look harder: N matches for each number of players.", min=1)
    ] = None,
) -> None:
    """Look for mistakes in a game's rules, by playing it many times."""
    from tablekit.testing.conformance import checking
    from tablekit.testing.costs import dearest_part
    from tablekit.testing.promises import PROMISES, CheckFailed

    setup.check_kinds(find(game).game)
    options, changes = setup.options, list[object](setup.house_rules or ())
    remarks: dict[str, None] = {}
    try:
        with share_bar("checking") as show:
            for trial in checking(game, setup.seats, options, changes, seed, matches, show):
                played = f"{counted(trial.played)}, {counted(trial.moves, 'move')}"
                print(f"{trial.game.seats} at the table: {played}", flush=True)
                remarks |= dict.fromkeys(trial.remarks)
    except CheckFailed as failure:
        print("\n".join(map(printable, str(failure).split("\n"))))
        raise typer.Exit(1) from None
    print("All checks passed:", *PROMISES.values(), sep="\n  ")
    for line in (*trial.reach.unreached(), *dearest_part(trial.studied).splitlines()):
        print(printable(line))
    for remark in remarks:
        print(printable(f"Is this meant? {remark}"))
