"""Finding an action that forgets to pass the turn.

A player may well draw and then play. It is a slip when nothing but being stuck ever ends a turn.
"""

import attrs

from tablekit.core.blame import where
from tablekit.core.declare.actions import Action
from tablekit.core.internal import offer_of, stage_of
from tablekit.core.play.match import Match
from tablekit.core.rulebook.moves import Move
from tablekit.testing.promises import Broken, Position

_SEVERAL = 3


@attrs.define
class Turns:
    """Follows many matches of one game, until it sees a player free to end a turn."""

    _kept: dict[Action, Position] = attrs.field(factory=dict)
    _forced: int = 0
    _is_innocent: bool = False

    def follow(self, finished: Match) -> None:
        """Go through a match again, move by move."""
        match = finished.game.start(finished.seed)
        for seat, move in finished.history:
            if self._is_innocent or not isinstance(move, Move):
                return
            stage, is_forced = stage_of(match), len(match.legal_moves(seat)) == 1
            match.play(seat, move)
            if match.result:
                return
            is_asking = match.view(None, match.log_length).question
            if is_asking or not stage.is_one_turn or stage_of(match) is not stage:
                self._is_innocent = True
            elif match.to_act != (seat,):
                self._forced += 1
                self._is_innocent = bool(move.args) or not is_forced
            elif not (action := offer_of(move).action).again and action not in self._kept:
                self._kept[action] = Position.of(match)

    def verdict(self) -> None:
        """Raise for the first action that kept the turn, if no other choice ever passed it."""
        for action, when in self._kept.items():
            if self._forced >= _SEVERAL and not self._is_innocent:
                how = f"{where(action.effect)}: after {action.name!r} the same player always moves "
                how += "again, until they are stuck; call table.pass_turn() or, if that is meant, "
                raise Broken("turns", f"{how}give the action again=True", when)
