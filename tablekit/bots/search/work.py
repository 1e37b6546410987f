"""What looking ahead costs.

Work stands in for time, which would make the same seed give other moves on another machine. A move
of a simple game is two units. In any other it is more, by what the game's own code does for it.
"""

from collections.abc import Sequence

from tablekit import Match, Move
from tablekit.bots.dead_ends import DeadEnds
from tablekit.bots.search.effort import calls_a_move, calls_ahead
from tablekit.bots.turn import Turn, match_of, stuck
from tablekit.core.internal import rulebook, tellings

_CALLS_A_UNIT, _CARDS_A_UNIT, _MOVES_A_UNIT = 45, 8, 12
_UNITS_A_MOVE, _UNITS_A_COPY, _UNITS_FOR_SETS = 1.7, 6, 4
_DEAR = 500
"""A game of more calls a move may be far cheaper at times, so it is priced at each decision."""


class Work:
    """It does the costly things for one decision, and counts them."""

    def __init__(self, turn: Turn, budget: float) -> None:
        self.dead_ends, self.turn, self._units = DeadEnds(), turn, 0.0
        self.budget, self.rng, book = budget, turn.rng, rulebook(turn.game)
        self.has_score = book.bots.score is not None
        if (calls := calls_a_move(turn.game)) > _DEAR:
            calls = calls_ahead(sample := turn.sample())
            self._units += len(sample.history) * calls / _CALLS_A_UNIT
        self.a_move = _UNITS_A_MOVE + calls / _CALLS_A_UNIT + book.has_pieces * _UNITS_FOR_SETS
        """The price of listing some moves and making one."""
        self._a_deal = len(book.cards) / _CARDS_A_UNIT
        self._a_telling = self._a_deal / 2 + 3 * self.a_move

    @property
    def done(self) -> float:
        """How many units so far."""
        return self._units + self.dead_ends.work

    @property
    def is_spent(self) -> bool:
        """Whether it is so far past its budget that even a playout in progress must stop."""
        return self._units > 1.5 * self.budget

    def sample(self) -> Match:
        """A new sample. In the middle of an effect that is run again, perhaps many times."""
        match, seat = match_of(self.turn), self.turn.seat
        before, sample = tellings(match, seat), self.turn.sample()
        sample.legal_moves(seat)  # Its copies keep the list, and need not parse a move.
        self._units += self._a_deal + (tellings(match, seat) - before) * self._a_telling
        return sample

    def copy(self, match: Match) -> Match:
        """A copy to try moves in, at a price that includes making the first."""
        self._units += _UNITS_A_COPY + self.a_move - _UNITS_A_MOVE
        return match.copy()

    def moves(self, match: Match, seat: int) -> Sequence[Move]:
        """The legal moves, at a price that includes making one."""
        if not (moves := match.legal_moves(seat)):
            raise stuck(match, seat)
        self._units += self.a_move + (len(moves) / _MOVES_A_UNIT if type(moves) is tuple else 0)
        return moves
