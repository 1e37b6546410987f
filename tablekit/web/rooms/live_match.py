"""A match as the server holds it. Each change gives a new one, which stands once it is stored."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import attrs

from tablekit.core.errors import IllegalMove
from tablekit.core.internal import sealed_round
from tablekit.core.play.match import Match
from tablekit.driver.driver import Driver
from tablekit.web.storage.store import StoredStep


class Revision(NamedTuple):
    """A move, or with None a take-back."""

    seat: int
    move: str | None
    request: str
    """What the seat asked for, by which the same request is known if it comes again."""
    changed_from: int
    """The first entry of the log that it added or altered."""


@attrs.define(eq=False)
class LiveMatch:
    """The `number`th match of a table."""

    number: int
    driver: Driver
    steps: list[Revision]
    _faced_since: tuple[int, ...]
    """For each seat, the revision since which it has faced the same decision."""

    @classmethod
    def begin(cls, number: int, driver: Driver, stored: Iterable[StoredStep] = ()) -> Self:
        """The match after the steps that were stored, if any."""
        driver.match.pauses(None)  # A match keeps its pauses from when it is first asked for them.
        live = cls(number, driver, [], (0,) * driver.game.seats)
        for step in stored:
            live.apply(*step)
        return live

    @property
    def match(self) -> Match:
        """The engine's match."""
        return self.driver.match

    @property
    def revision(self) -> int:
        """How many steps there have been."""
        return len(self.steps)

    def turn(self, seat: int) -> str:
        """Names the decision that a seat faces. What others choose at the same time leaves it."""
        return f"{self.number}.{self._faced_since[seat]}"

    def has_done(self, seat: int, request: str) -> bool:
        """Whether a seat's request has been carried out."""
        return any(step.request == request and step.seat == seat for step in reversed(self.steps))

    def changed_since(self, revision: int) -> int:
        """The first entry of the log that is not as it was at an earlier revision."""
        firsts = (step.changed_from for step in self.steps[revision:])
        return min(firsts, default=self.match.log_length)

    def after(self, seat: int, move: str | None, request: str = "") -> "LiveMatch":
        """A copy in which a move is made, or with None taken back, or else IllegalMove."""
        later = LiveMatch(self.number, self.driver.copy(), self.steps.copy(), self._faced_since)
        later.apply(seat, move, request)
        return later

    def apply(self, seat: int, move: str | None, request: str) -> None:
        """`after`, in place."""
        match, together = self.match, sealed_round(self.match)
        if move is not None and move not in match.legal_moves(seat):
            move = str(match.parse(seat, move))
        self.driver.apply(seat, move)
        self.steps.append(Revision(seat, move, request, self.driver.changed_from))
        is_private = together is not None and sealed_round(match) == together
        self._faced_since = tuple(
            since if is_private and other != seat else self.revision
            for other, since in enumerate(self._faced_since)
        )

    def rearranged(self, seat: int, moves: Sequence[str], request: str) -> "LiveMatch":
        """A copy in which a seat's open moves are these: some or all of them, in any order."""
        made: list[str] = list(self.match.open_moves(seat))
        if Counter(moves) - Counter(made):
            raise IllegalMove("only moves that you can still take back can be rearranged")
        play = self
        while made != list(moves[: len(made)]):
            play = play.after(seat, None, request)
            made.pop()
        for move in moves[len(made) :]:
            play = play.after(seat, move, request)
            if not play.match.open_moves(seat):
                break  # It has shown something, which a refusal of the rest would let out for free.
        return play
