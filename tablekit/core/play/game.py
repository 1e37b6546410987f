"""A game: a plugin loaded with its seats, options and house rules."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import attrs

from tablekit.core.declare.about import About, HouseRule
from tablekit.core.declare.looks import PluginLooks
from tablekit.core.play import flow
from tablekit.core.play.match import Match
from tablekit.core.randomness import checked_seed
from tablekit.core.rulebook.book import Rulebook
from tablekit.core.rulebook.moves import DECLINE, Move
from tablekit.core.seating import Seating
from tablekit.core.state.table import Table


class Unlisted(NamedTuple):
    """What a game's modules define, and no hook lists."""

    rules: dict[str, tuple[str, ...]]
    """By plugin, those that have no hook."""
    triggers: dict[str, tuple[str, ...]]
    ignores: tuple[str, ...]
    """Those of both that are not in force, since an old save was played without them."""
    warnings: tuple[str, ...]
    """Of those that were left out, most likely by mistake."""


@attrs.frozen(eq=False, repr=False)
class Game:
    """What `load` gives. It never changes, so threads may share it."""

    _book: Rulebook
    house_rules: tuple[HouseRule, ...]
    _files: dict[str, str]
    """By name, the path of the game or house rule for each that is a file."""
    _reduce: Callable[["Game"], tuple[Any, ...]]
    """How it is pickled, which only its loader knows."""
    _unlisted: Unlisted
    _looks: tuple[PluginLooks, ...] = ()
    _sources: tuple[bytes, ...] = ()

    @property
    def about(self) -> About:
        """How the game introduces itself."""
        return self._book.about

    @property
    def name(self) -> str:
        """The name by which it is loaded."""
        return self._book.about.name

    @property
    def title(self) -> str:
        """The name that people read."""
        return self._book.about.title

    @property
    def options(self) -> Any:
        """The instance of the game's options class, or None if it has none."""
        return self._book.options

    @property
    def seats(self) -> int:
        """How many seats there are."""
        return len(self._book.seating.seats)

    @property
    def seating(self) -> Seating:
        """The seats and their teams."""
        return self._book.seating

    def start(self, seed: int | None = None) -> Match:
        """Set up a match. With no seed it gets 128 unpredictable bits."""
        seed = checked_seed(seed)
        return Match(self, seed, partial(self._set_up, seed))

    def all_moves(self) -> tuple[Move, ...]:
        """Every move that could ever be legal, once, in a fixed order.

        For an action with a set of cards or with text, they are its pieces: see `Match.pieces`.
        """
        moves = (move for offer in self._book.offers.values() for move in offer.every())
        return tuple(dict.fromkeys([*moves, *[DECLINE] * self._book.may_ask]))

    def __repr__(self) -> str:
        return f"<Game {self.name} for {self.seats}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._reduce(self)

    def __copy__(self) -> "Game":
        return self

    def __deepcopy__(self, memo: object) -> "Game":
        return self

    def _set_up(self, seed: int, watched: bool) -> Table:
        table = Table(self._book, seed)
        table._watched = watched
        flow.enter(table, table.phase)
        return table
