"""`play`, `resume` and `replay`."""

import codecs
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tablekit.cli import flags
from tablekit.core.errors import BadInput
from tablekit.core.text import listed, unknown
from tablekit.driver.lineup import lineup
from tablekit.files.paths import typed_path
from tablekit.plugins.discovery import installed

if TYPE_CHECKING:
    from tablekit.terminal.screen.setup import NewGame
    from tablekit.terminal.sitting import Sitting

Plain = Annotated[bool, typer.Option("--plain", help="Use the line-by-line table.")]
GameFile = Annotated[
    str | None,
    typer.Option("--game", metavar="FILE.py", help="The game's file, if it is not installed."),
]


def play(
    game: flags.OptionalGameName = None,
    players: flags.Players = None,
    seats: flags.Seats = None,
    seed: flags.Seed = None,
    settings: flags.Settings = None,
    house_rules: flags.HouseRules = None,
    best_of: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=999, help="Play a series.")
    ] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Where to save it.")] = None,
    plain: Plain = False,
) -> None:
    """Play now: you against bots, or whoever --players names. With no game, choose from a menu."""
    from tablekit.terminal.sitting import Sitting

    is_described = any(flag is not None for flag in (players, seats, settings, house_rules))
    choice = _from_menu(plain, best_of, is_described) if game is None else game
    save = save and typed_path(save)
    if isinstance(choice, str):
        loaded = flags.load_game(
            choice, players=players, seats=seats, settings=settings, house_rules=house_rules
        )
        _sit(Sitting.begin(loaded, lineup(loaded, players), seed, best_of, save), plain)
    elif isinstance(choice, Path):
        _sit(Sitting.resume(choice), plain)
    elif choice:
        _sit(Sitting.begin(choice.game, choice.players, seed, choice.best_of, save), plain)


def resume(
    file: Annotated[Path | None, typer.Argument(help="By default, the latest unfinished.")] = None,
    game: GameFile = None,
    house_rules: flags.HouseRules = None,
    plain: Plain = False,
) -> None:
    """Go on with a saved match."""
    from tablekit.saves.shelf import unfinished
    from tablekit.terminal.sitting import Sitting

    file = file or next((path for path, _ in unfinished()), None)
    if file is None:
        raise BadInput("there is no unfinished match to resume; start one with `tablekit play`")
    _sit(Sitting.resume(typed_path(file), game, house_rules or ()), plain)


def replay(
    file: Annotated[Path, typer.Argument(help="A save.")],
    side: Annotated[
        str | None,
        typer.Option("--as", metavar="PLAYER", help="See it as this player (a name, or p1) did."),
    ] = None,
    game: GameFile = None,
    house_rules: flags.HouseRules = None,
    plain: Plain = False,
) -> None:
    """Show a saved match move by move."""
    from tablekit.driver.replay import replayed
    from tablekit.saves.reading import read
    from tablekit.terminal.recital import recite

    saved = read(file)
    loaded = saved.load_game(game, house_rules or ())
    replayed(saved, loaded)  # So that a damaged save is refused before anything is shown.
    sides = {player.name.casefold(): seat for seat, player in enumerate(saved.header.players)}
    sides |= {f"p{seat + 1}": seat for seat in loaded.seating.seats}
    if side is not None and side.casefold() not in sides:
        raise BadInput(unknown("player", side, sides))
    seat = None if side is None else sides[side.casefold()]
    if _is_full_screen(plain):
        from tablekit.terminal.screen.app import show
        from tablekit.terminal.screen.replay import ReplayScreen

        show(ReplayScreen(saved, loaded, seat))
    else:
        recite(saved, loaded, seat)


def _is_full_screen(plain: bool) -> bool:
    """Whether we are on a terminal that can move its cursor and draw cards."""
    # Textual draws on standard error, except on Windows.
    if plain or not all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        return False
    is_dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    return not is_dumb and codecs.lookup(sys.stdout.encoding).name == "utf-8"


def _from_menu(plain: bool, best_of: int | None, name_only: bool) -> "NewGame | Path | str | None":
    found = installed()
    if not _is_full_screen(plain):
        names = listed((about.name for about in found.games), "or") or "the path of a .py file"
        raise BadInput(f"name a game to play: {names}")
    from tablekit.terminal.screen.app import show
    from tablekit.terminal.screen.menu import Menu

    return show(Menu(found, best_of, name_only=name_only))


def _sit(sitting: "Sitting", plain: bool) -> None:
    if _is_full_screen(plain):
        from tablekit.terminal.screen.app import show
        from tablekit.terminal.screen.table import TableScreen

        table = TableScreen(sitting)
        show(table)
        print(table.sitting.farewell())
    else:
        from tablekit.terminal.plain import PlainTable

        PlainTable(sitting).run()
