"""The hooks, in the order of a rulebook. Each is called once, when a game is loaded.

An implementation takes only the arguments that it needs.
"""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import pluggy

from tablekit import Table
from tablekit.core.declare.about import About, Bots, HouseRule
from tablekit.core.declare.actions import Action, Rule
from tablekit.core.declare.cards import Deck
from tablekit.core.declare.looks import Looks
from tablekit.core.declare.phases import Phase, Step
from tablekit.core.declare.triggers import Trigger
from tablekit.core.declare.zones import Counter, Zone
from tablekit.core.result import Result
from tablekit.loading import PROJECT

hookimpl = pluggy.HookimplMarker(PROJECT)
_hookspec = pluggy.HookspecMarker(PROJECT)

WinCondition = Callable[[Table], Result | None]
"""Asked after every move and every step: the result, or None to play on."""


class Hooks(Protocol):
    """What a plugin may implement."""

    @_hookspec(firstresult=True)
    def tablekit_game(self) -> About:
        """Introduce a game."""

    @_hookspec
    def tablekit_house_rule(self) -> HouseRule:
        """Introduce a house rule, in place of a game."""

    @_hookspec
    def tablekit_decks(self, options: Any, seats: int) -> Sequence[Deck]:
        """The cards, and where they start."""

    @_hookspec
    def tablekit_zones(self, options: Any, seats: int) -> Sequence[Zone | Counter]:
        """The zones and counters."""

    @_hookspec
    def tablekit_phases(self, options: Any, seats: int) -> Sequence[Phase | Step]:
        """The order of play, from the set-up on."""

    @_hookspec
    def tablekit_rules(self, options: Any, seats: int) -> Sequence[Rule]:
        """The legality rules. They are asked in this order."""

    @_hookspec
    def tablekit_questions(self, options: Any, seats: int) -> Sequence[Action]:
        """The actions that effects may ask for, besides those of the phases."""

    @_hookspec
    def tablekit_triggers(self, options: Any, seats: int) -> Sequence[Trigger]:
        """What happens when cards enter or leave a zone. They run in this order."""

    @_hookspec(firstresult=True)
    def tablekit_win_condition(self, options: Any, seats: int) -> WinCondition:
        """The function that says when it ends and who won."""

    @_hookspec
    def tablekit_bots(self, options: Any, seats: int) -> Bots:
        """The game's own bots, or a score of a position for the generic ones."""

    @_hookspec
    def tablekit_looks(self, options: Any, seats: int) -> Looks:
        """How the cards look, and where the zones lie."""
