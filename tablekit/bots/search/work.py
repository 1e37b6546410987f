"""What looking ahead costs.

Work stands in for time, which would make the same seed give other moves on another machine. A unit
is about one move of a simple game.
"""

from collections.abc import Sequence

from tablekit.bots.dead_ends import DeadEnds
from tablekit.bots.turn import Turn, stuck
from tablekit.core.internal import judges_of, offer_of, rulebook
from tablekit.core.play.match import Match
from tablekit.core.rulebook.moves import Move

_CARDS_A_UNIT, _MOVES_A_UNIT, _REFUSALS_A_UNIT = 4, 4, 50
_UNITS_A_LONG_LIST, _UNITS_A_SET, _UNITS_AN_EFFECT, _UNITS_A_COPY = 60, 20, 4, 6
_UNITS_A_RETELLING = 40
"""A sample in the middle of an effect runs that effect again, perhaps many times."""


class Work:
    """It does the costly things for one decision, and counts them."""

    def __init__(self, turn: Turn) -> None:
        book = rulebook(turn.game)
        is_asked = book.may_ask and turn.view(turn.log_length).question is not None
        self.dead_ends, self._turn, self._units = DeadEnds(), turn, 0.0
        self._a_sample = len(book.cards) / _CARDS_A_UNIT + is_asked * _UNITS_A_RETELLING
        self._a_list = _UNITS_AN_EFFECT if book.may_ask else 1

    @property
    def done(self) -> float:
        """How many units so far."""
        return self._units + self.dead_ends.work

    def sample(self) -> Match:
        """A new sample. The first also shows how many moves a list judges only to leave out."""
        sample, seat = self._turn.sample(), self._turn.seat
        sample.legal_moves(seat)  # Its copies keep the list, and need not parse a move.
        if not self._units:
            self._a_list += _refusals(sample, seat) // _REFUSALS_A_UNIT
        self._units += self._a_sample
        return sample

    def copy(self, match: Match) -> Match:
        """A copy to try moves in."""
        self._units += _UNITS_A_COPY
        return match.copy()

    def moves(self, match: Match, seat: int) -> Sequence[Move]:
        """The legal moves, at a price that includes making one."""
        if not (moves := match.legal_moves(seat)):
            raise stuck(match, seat)
        listing = len(moves) / _MOVES_A_UNIT if isinstance(moves, tuple) else _UNITS_A_LONG_LIST
        self._units += listing + self._a_list
        return moves

    def play(self, match: Match, seat: int, move: Move) -> None:
        """Make a move, which costs more if it has a set of cards."""
        match.play(seat, move)
        self._units += _UNITS_A_SET * offer_of(move).has_pieces


def _refusals(match: Match, seat: int) -> int:
    """An action of several arguments, such as a card and a column, may refuse hundreds of moves."""
    judges = (each for each in judges_of(match, seat) if each.offer.is_small and not each.shut())
    return sum(len(each.refused()) for each in judges if len(each.offer.choices) > 1)
