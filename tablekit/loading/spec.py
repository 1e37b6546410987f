"""Which game, with which seats, options and house rules."""

from typing import Any, Self

from msgspec import Struct

from tablekit import Game
from tablekit.core.declare.options import as_json


class GameSpec(Struct, frozen=True):
    """A game by name. Options are in their JSON form, so a pack is its words and not a path."""

    game: str
    seats: int
    options: dict[str, Any] = {}
    house_rules: tuple[str, ...] = ()

    @classmethod
    def of(cls, game: Game) -> Self:
        """The spec of a loaded game, with every option's value."""
        house_rules = tuple(each.name for each in game.house_rules)
        return cls(game.name, game.seats, as_json(game.options), house_rules)
