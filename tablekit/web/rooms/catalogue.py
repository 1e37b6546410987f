"""The games that a server offers. A browser can name these and no others."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

import attrs
from msgspec import to_builtins
from msgspec.structs import replace

from tablekit import About, BadInput, Game, HouseRule
from tablekit.core.declare.options import Option, Pack, options_of
from tablekit.core.text import unknown
from tablekit.display.looks import layout_of
from tablekit.loading.discovery import Plugin, installed
from tablekit.loading.loader import assemble
from tablekit.loading.spec import GameSpec
from tablekit.saves.format import Header
from tablekit.saves.reading import Save

_REMEMBERED_GAMES = 64


@attrs.frozen(eq=False)
class Catalogue:
    """Games and house rules by name, and the options that the command line set."""

    plugins: Mapping[str, Plugin]
    settings: Mapping[str, Any] = attrs.field(factory=dict)
    """Values that have been read already, such as a folder of photos."""

    @classmethod
    def of_one(cls, game: Plugin, house_rules: Sequence[Plugin], settings: dict[str, Any]) -> Self:
        """One game, with the house rules that are named or installed for it."""
        others = installed().plugins.values()
        fitting = [each for each in others if getattr(each.about, "game", "") == game.about.name]
        return cls({each.about.name: each for each in (*fitting, *house_rules, game)}, settings)

    @property
    def games(self) -> dict[str, About]:
        """The games, by name."""
        return {name: p.about for name, p in self.plugins.items() if isinstance(p.about, About)}

    def about(self, game: str) -> About:
        """The game of a name."""
        if game not in self.games:
            raise BadInput(unknown("game on this server called", game, self.games))
        return self.games[game]

    def house_rules(self, game: str) -> dict[str, HouseRule]:
        """The house rules for one game, by name."""
        abouts = [each.about for each in self.plugins.values()]
        return {a.name: a for a in abouts if isinstance(a, HouseRule) and a.game == game}

    def load(self, setup: GameSpec) -> Game:
        """The game that a browser has asked for, or BadInput."""
        allowed = open_options(self.about(setup.game))
        for name in setup.options.keys() - allowed:
            raise BadInput(unknown("option for a browser called", name, allowed))
        self._check_house_rules(setup.game, setup.house_rules)
        chosen = [setup.game, setup.seats, setup.options, setup.house_rules]
        return _loaded(self, json.dumps(chosen, sort_keys=True))

    def reopen(self, header: Header) -> Game:
        """The game of a stored match, if its rules and cards are still the same."""
        self.about(header.game)
        self._check_house_rules(header.game, header.spec.house_rules)
        of_any_match = replace(header, seed=0, players=(), best_of=None)
        return _reopened(self, json.dumps(to_builtins(of_any_match)))

    def _check_house_rules(self, game: str, names: Sequence[str]) -> None:
        for name in set(names) - set(self.house_rules(game)):
            raise BadInput(unknown("house rule", name, self.house_rules(game)))


@lru_cache(_REMEMBERED_GAMES)
def _loaded(catalogue: Catalogue, chosen: str) -> Game:
    """Tables that are set up alike share a game, and so all that is worked out once for a game."""
    name, seats, options, house_rules = json.loads(chosen)
    game, *changes = (_without_folder(catalogue.plugins[each]) for each in (name, *house_rules))
    loaded = assemble(game, seats, {**catalogue.settings, **options}, changes, trusted=False)
    layout_of(loaded)  # A mistake in its looks is refused here, before anyone is at the table.
    return loaded


@lru_cache(_REMEMBERED_GAMES)
def _reopened(catalogue: Catalogue, stored: str) -> Game:
    header = Header.from_json(json.loads(stored))
    # A header has a pack's words. The server's own pack has its photos too.
    packs = {
        key: pack
        for key, pack in catalogue.settings.items()
        if isinstance(pack, Pack) and list(pack) == header.options.get(key)
    }
    saved = Save("this table", replace(header, options={**header.options, **packs}))
    game, *changes = (catalogue.plugins[each] for each in (header.game, *header.spec.house_rules))
    layout_of(loaded := saved.load_game(game, changes))
    return loaded


def open_options(about: About) -> dict[str, Option]:
    """The options that a browser may set: not free text, which a game may take as a path."""
    declared = options_of(about.options).items()
    return {name: each for name, each in declared if each.kind is not str or each.choices}


def _without_folder(plugin: Plugin) -> Plugin:
    """A save names the file of its game, and people who download one need not see where it is."""
    return attrs.evolve(plugin, path=plugin.path and Path(plugin.path.name))
