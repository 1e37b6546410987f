"""Finding an answer that everyone is told, though it is later kept in a secret counter.

Whether an answer is told is settled when it is made, which is before the next question.
"""

import attrs

from tablekit.core.internal import events as ev
from tablekit.core.internal import offer_of, true_log
from tablekit.core.play.match import Match
from tablekit.core.rulebook.moves import Move
from tablekit.core.seating import ALL
from tablekit.testing.promises import Broken, Position

_SEVERAL = 3
"""Different values, each time that the action is played. Fewer could be chance."""


@attrs.define
class LateSecrets:
    """A spectator who follows many matches of one game."""

    _kept: dict[str, dict[object, Position]] = attrs.field(factory=dict)
    _innocent: set[str] = attrs.field(factory=set)

    def follow(self, finished: Match) -> None:
        """Go through a match again, move by move."""
        match, log = finished.game.start(finished.seed), true_log(finished)
        told: list[tuple[Move, int]] = []
        for seat, move in finished.history:
            since = match.log_length
            match.play(seat, str(move))
            view = match.view(None, since)
            if view.question and view.log[0]["move"] and not offer_of(log[since][2]).action.public:
                told.append((log[since][2], view.log_length))
            while told and not view.question:
                made, after = told.pop()
                self._note(made, log[after : view.log_length], match)

    def verdict(self) -> None:
        """Raise for the first action that gives its secret away."""
        for action, kept in self._kept.items():
            if action not in self._innocent and len(kept) >= _SEVERAL:
                how = f"everyone is told the move {action!r}, which a secret counter keeps "
                how += "after a question; give the action secret=True, "
                how += "or public=True if that is meant"
                raise Broken("secrets", how, next(iter(kept.values())))

    def _note(self, move: Move, later: list[ev.Event], match: Match) -> None:
        secrets = [
            each[2] for each in ev.unveiled(later) if each[0] == ev.COUNTED and each[1].known != ALL
        ]
        if kept := [value for value in move.args if value in secrets]:
            self._kept.setdefault(move.action, {}).setdefault(kept[0], Position.of(match))
        else:
            self._innocent.add(move.action)
