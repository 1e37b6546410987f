"""A loaded game as plain data, from which another process or machine loads the same game."""

import json
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Self

import attrs

from tablekit.core.errors import BadInput
from tablekit.core.game import Game
from tablekit.core.options import as_json
from tablekit.plugins.discovery import Plugin, find, from_source
from tablekit.plugins.loading import assemble

MOST_GAMES = 100
"""How many games a worker keeps loaded."""

_loading = Lock()


@attrs.frozen
class Part:
    """A game or house rule. One that is a file travels as its text: a worker may not have it."""

    name: str
    path: str = ""
    source: bytes = b""

    def plugin(self, house_rule_for: str | None = None) -> Plugin:
        """Import it."""
        if self.path:
            return from_source(Path(self.path), self.source)
        return find(self.name, house_rule_for=house_rule_for)


@attrs.frozen(cache_hash=True)
class Recipe:
    """All that `load` was given. The options are JSON, so a pack is its words and not a path."""

    game: Part
    house_rules: tuple[Part, ...]
    seats: int
    options: str
    edition: str

    @classmethod
    def of(cls, game: Game) -> Self:
        """The recipe of a game that was loaded by name or from a file."""

        def part(name: str) -> Part:
            path = game._files.get(name)
            return Part(name, path, Path(path).read_bytes()) if path else Part(name)

        changes = tuple(part(each.name) for each in game.house_rules)
        options = json.dumps(as_json(game.options))
        return cls(part(game.name), changes, game.seats, options, _edition(game))

    def load(self) -> Game:
        """The game, which is loaded once in each process."""
        with _loading:
            return _loaded(self)


@lru_cache(maxsize=MOST_GAMES)
def _loaded(recipe: Recipe) -> Game:
    changes = [part.plugin(recipe.game.name) for part in recipe.house_rules]
    game = assemble(recipe.game.plugin(), recipe.seats, json.loads(recipe.options), changes)
    if _edition(game) != recipe.edition:
        raise BadInput(f"its {game.name} has other cards or another version of the rules")
    return game


def _edition(game: Game) -> str:
    versions = [game.about.version, *(each.version for each in game.house_rules)]
    return f"{versions} {game._fingerprint()}"
