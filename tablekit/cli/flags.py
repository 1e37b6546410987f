"""The arguments and flags that several commands share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from tablekit.core.declare.about import About
from tablekit.core.errors import BadInput
from tablekit.core.text import quoted
from tablekit.plugins.discovery import find, games

if TYPE_CHECKING:
    from tablekit.core.play.game import Game


def _game_names(incomplete: str) -> list[str]:
    return [about.name for about in games() if about.name.startswith(incomplete)]


_GAME = typer.Argument(
    metavar="GAME", help="An installed game, or the path of a .py file.", autocompletion=_game_names
)
GameName = Annotated[str, _GAME]
OptionalGameName = Annotated[str | None, _GAME]
Players = Annotated[
    str | None,
    typer.Option(
        metavar="LIST", help="People and bots by seat: Ann,greedy. Or teams: Ann+Bo,Cy+Di."
    ),
]
Seats = Annotated[int | None, typer.Option(metavar="N", help="How many seats there are.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same deal.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Set an option; `tablekit rules` lists them."),
]
HouseRules = Annotated[
    list[str] | None,
    typer.Option("--with", metavar="HOUSE_RULE", help="Add a house rule, by name or path."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
NameColumn = Annotated[
    str | None, typer.Option(metavar="HEADING", help="The column of the cards' names.")
]
CountColumn = Annotated[
    str | None, typer.Option(metavar="HEADING", help="The column of how many copies there are.")
]
SheetName = Annotated[str | None, typer.Option(metavar="NAME", help="The sheet with the cards.")]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="A CSV file's encoding, such as cp1250.")
]


def parse_settings(settings: Sequence[str] | None) -> dict[str, str]:
    """`--set` flags as a mapping."""
    for setting in settings or ():
        if "=" not in setting:
            raise BadInput(f"--set takes KEY=VALUE, not {quoted(setting)}")
    return {key: value for key, _, value in (each.partition("=") for each in settings or ())}


def load_game(
    name: str,
    *,
    players: str | None = None,
    seats: int | None = None,
    settings: Sequence[str] | None = None,
    house_rules: Sequence[str] | None = None,
) -> "Game":
    """The game that the shared flags describe."""
    from tablekit.driver.lineup import seats_for
    from tablekit.plugins.loading import assemble

    plugin = find(name)
    assert isinstance(plugin.about, About), "find gives a game unless asked for a house rule"
    changes = [find(each, house_rule_for=plugin.about.name) for each in house_rules or ()]
    seats = seats_for(plugin.about, players, seats)
    return assemble(plugin, seats, parse_settings(settings), changes)
