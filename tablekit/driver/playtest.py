"""Noting, as people play, what `tablekit report` will ask: their thinking and their mistakes."""

from collections.abc import Callable
from time import monotonic
from typing import Self

import attrs

from tablekit.core.internal import sealed_round
from tablekit.core.text import printable
from tablekit.driver.driver import Driver
from tablekit.saves.notes import MoveNote, RefusedMove
from tablekit.saves.summary import quick_summary

SHORTEST_THOUGHT = 0.5
"""In seconds. A quicker move was made along with the one before it, or by a script."""
MOST_REFUSALS = 10
LONGEST_TEXT = 120


@attrs.define(eq=False)
class Observer:
    """Watches one series. At a `shared` keyboard people think in turn, even when all may act."""

    shared: bool = False
    sums_up: bool = attrs.field(default=True, kw_only=True)
    """Whether a match's last note has its summary, for which the match is played again."""
    clock: Callable[[], float] = monotonic
    _since: dict[int, float] = attrs.field(factory=dict, init=False)
    _began: float = attrs.field(default=0, init=False)
    _round: int | None = attrs.field(default=None, init=False)
    _refused: dict[int, list[RefusedMove]] = attrs.field(factory=dict, init=False)

    def start(self, driver: Driver) -> Self:
        """Start everyone's thinking now, as a match begins or is opened again."""
        self._since, self._began, self._round = {}, self.clock(), sealed_round(driver.match)
        return self

    def refused(self, seat: int, move: str, reason: str) -> None:
        """Keep a refusal for the note of that seat's next move."""
        tried = self._refused.setdefault(seat, [])
        refusal = RefusedMove(*(printable(t[:LONGEST_TEXT]) for t in (move, reason.rstrip("."))))
        if len(tried) < MOST_REFUSALS and refusal not in tried:
            tried.append(refusal)

    def note(self, driver: Driver, seat: int, is_person: bool) -> MoveNote | None:
        """The note for the move or take-back that has just been applied, if there is any."""
        now, match = self.clock(), driver.match
        seconds = now - self._since.get(seat, self._began)
        self._since[seat] = now
        # While all choose at once, one's move does not start another's thinking afresh.
        together = sealed_round(match)
        if together is None or together != self._round or (self.shared and is_person):
            self._since, self._began = {}, now
        self._round = together
        note = MoveNote(
            seconds=round(seconds, 1) if is_person and seconds >= SHORTEST_THOUGHT else None,
            refused=tuple(self._refused.pop(seat, ())),
            summary=quick_summary(match) if self.sums_up else None,
        )
        return None if note == MoveNote() else note
