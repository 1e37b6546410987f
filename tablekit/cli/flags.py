"""The arguments and flags that several commands share."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import attrs
import typer

from tablekit import About, BadInput
from tablekit.cli.game_names import meant
from tablekit.core.declare.options import options_of, spelled
from tablekit.core.text import quoted
from tablekit.files.paths import typed_path
from tablekit.loading.listing import listing

if TYPE_CHECKING:
    from tablekit import Game

_OWN_FLAGS = ("players", "seats", "seed", "level", "best_of")


def _game_names(incomplete: str) -> list[str]:
    return [about.name for about in listing().games if about.name.startswith(incomplete)]


def _game_meant(context: typer.Context, typed: str | None) -> str | None:
    return meant(typed) if typed and not context.resilient_parsing else typed


def option(metavar: str, help: str, *names: str, **limits: Any) -> object:
    """A flag that takes a value. It is named for its parameter, unless `names` are given."""
    return typer.Option(*names, metavar=metavar, help=help, **limits)


def path_option(metavar: str, help: str) -> object:
    """A flag for a path, in which `~` is the home folder."""
    return option(metavar, help, parser=typed_path)


def switch(name: str, help: str) -> object:
    """A flag that takes no value."""
    return typer.Option(name, help=help)


def argument(metavar: str, help: str, **more: Any) -> object:
    """A word that follows no flag."""
    return typer.Argument(metavar=metavar, help=help, **more)


_GAME_HELP = "An installed game, or the path of a .py file."
_GAME = argument("GAME", _GAME_HELP, autocompletion=_game_names, callback=_game_meant)
GameName = Annotated[str, _GAME]
OptionalGameName = Annotated[str | None, _GAME]
Players = Annotated[
    str | None, option("LIST", "Who plays, as in Ann,Bo or Ann,hard. Or teams: Ann+Bo,Cy+Di.")
]
Seed = Annotated[int | None, option("N", "The same seed gives the same deal.")]
HouseRules = Annotated[
    list[str] | None, option("HOUSE_RULE", "Add a house rule, by name or path.", "--with")
]
AsJson = Annotated[bool, switch("--json", "Print JSON.")]
Report = Annotated[Path | None, path_option("FILE.html", "Write a page of charts.")]
Csv = Annotated[Path | None, path_option("FILE", "Write a row for each match.")]
Jobs = Annotated[int | None, option("N", "How many cores to use; by default all.", min=1)]


@attrs.frozen
class GameFlags:
    """The flags that say how a game is set up."""

    seats: Annotated[int | None, option("N", "How many play, bots included.")] = None
    settings: Annotated[
        list[str] | None,
        option("KEY=VALUE", "Set an option; `tablekit rules` lists them.", "--set"),
    ] = None
    house_rules: HouseRules = None

    @property
    def options(self) -> dict[str, str]:
        """The `--set` flags as a mapping."""
        for setting in self.settings or ():
            if "=" not in setting:
                raise BadInput(f"--set takes KEY=VALUE, not {quoted(setting)}")
        return dict(each.split("=", 1) for each in self.settings or ())

    def load(self, name: str, players: str | None = None, more: Sequence[object] = ()) -> "Game":
        """The game that they describe, with any `more` house rules."""
        from tablekit.driver.lineup import seats_for
        from tablekit.loading.discovery import find
        from tablekit.loading.loader import assemble
        from tablekit.loading.slips import warnings_for

        self.check_kinds(about := (plugin := find(name)).game)
        sources = [*(self.house_rules or ()), *more]
        changes = [find(each, house_rule_for=about.name) for each in sources]
        game = assemble(plugin, seats_for(about, players, self.seats), self.options, changes)
        for warning in warnings_for(game):
            warnings.warn(warning, stacklevel=1)
        return game

    def check_kinds(self, about: About) -> None:
        """Point to the right flag, if an option is given as a house rule or the other way round."""
        options = {name.lower(): each for name, each in options_of(about.options).items()}

        def rules() -> dict[str, str]:
            return {spelled(each.name): each.name for each in listing().house_rules_of(about.name)}

        for typed in self.house_rules or ():
            key, _, value = typed.partition("=")
            if (known := options.get(spelled(key))) and spelled(key) not in rules():
                value = value or ("true" if known.kind is bool else "VALUE")
                raise BadInput(f"{known.name} is an option; use --set {known.name}={value}")
        for typed in self.settings or ():
            key, _, value = typed.partition("=")
            if spelled(key) in options:
                continue
            if rule := rules().get(spelled(key)):
                raise BadInput(f"{rule} is a house rule; use --with {rule}")
            if spelled(key) in _OWN_FLAGS:
                flag = "seats" if spelled(key) == "players" and value.isdecimal() else spelled(key)
                raise BadInput(f"{key} is not an option; use --{flag.replace('_', '-')} {value}")
