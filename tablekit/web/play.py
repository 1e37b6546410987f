"""A match as the server holds it. Each change gives a new Play, which stands once it is stored."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Self

import attrs

from tablekit.core.errors import IllegalMove
from tablekit.core.events import ALONE
from tablekit.core.match import Match


class Step(NamedTuple):
    """A move, or with None a take-back."""

    seat: int
    move: str | None
    request: str
    """What the seat asked for, by which the same request is known if it comes again."""
    changed_from: int
    """The first entry of the log that it added or altered."""


@attrs.frozen(eq=False)
class Play:
    """The `number`th match of a table."""

    number: int
    match: Match
    steps: tuple[Step, ...]
    _faced_since: tuple[int, ...]
    """For each seat, the revision since which it has faced the same decision."""

    @classmethod
    def begin(cls, number: int, match: Match) -> Self:
        """Before the first move."""
        match.pauses(None)  # A match keeps its pauses from when it is first asked for them.
        return cls(number, match, (), (0,) * match.game.seats)

    @property
    def revision(self) -> int:
        """How many steps there have been."""
        return len(self.steps)

    @property
    def is_together(self) -> bool:
        """Whether seats are choosing at the same time."""
        return _round_of(self.match) != ALONE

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

    def after(self, seat: int, move: str | None, request: str = "") -> "Play":
        """The Play after a move, or with None a take-back. IllegalMove says why there is none."""
        before, match = self.match, self.match.copy()
        if move is None:
            changed_from = match.take_back(seat)
        else:
            move = move if move in match.legal_moves(seat) else str(match.parse(seat, move))
            match.play(seat, move)
            changed_from = before.log_length
        is_private = self.is_together and _round_of(match) == _round_of(before)
        faced_since = tuple(
            since if is_private and other != seat else self.revision + 1
            for other, since in enumerate(self._faced_since)
        )
        step = Step(seat, move, request, changed_from)
        return Play(self.number, match, (*self.steps, step), faced_since)

    def rearranged(self, seat: int, moves: Sequence[str], request: str) -> "Play":
        """The Play in which a seat's open moves are these: some or all of them, in any order."""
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


def _round_of(match: Match) -> int:
    """Tells one phase in which seats choose together from the next; ALONE outside of them."""
    return match._table._opened
