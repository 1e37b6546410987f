"""`play`, `resume` and `replay`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tablekit.bots.lineup import lineup
from tablekit.cli import flags
from tablekit.core.errors import BadInput, unknown

if TYPE_CHECKING:
    from tablekit.terminal.sitting import Sitting

Plain = Annotated[bool, typer.Option("--plain", help="Use the line-by-line table.")]
GameFile = Annotated[
    str | None,
    typer.Option("--game", metavar="FILE.py", help="The game's file, if it is not installed."),
]


def play(
    game: flags.GameName,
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
    """Play now: you against bots, or whoever --players names."""
    from tablekit.terminal.sitting import Sitting

    loaded = flags.load_game(
        game, players=players, seats=seats, settings=settings, house_rules=house_rules
    )
    _sit(
        Sitting.begin(loaded, lineup(loaded, players), seed, best_of, save and save.expanduser()),
        plain,
    )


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
    _sit(Sitting.resume(file.expanduser(), game, house_rules or ()), plain)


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
    from tablekit.saves.reading import read
    from tablekit.terminal.recital import recite

    saved = read(file)
    loaded = saved.load_game(game, house_rules or ())
    saved.replayed(loaded)  # So that a damaged save is refused before anything is shown.
    sides = {player.name.casefold(): seat for seat, player in enumerate(saved.header.players)}
    sides |= {f"p{seat + 1}": seat for seat in loaded.seating.seats}
    if side is not None and side.casefold() not in sides:
        raise BadInput(unknown("player", side, sides))
    recite(saved, loaded, None if side is None else sides[side.casefold()])


def _sit(sitting: "Sitting", plain: bool) -> None:
    from tablekit.terminal.plain import PlainTable

    PlainTable(sitting).run()
