"""Choosing a move a piece at a time. For most actions the one piece is the whole move."""

from collections.abc import Sequence
from random import Random

from tablekit.core.play.match import Match
from tablekit.core.rulebook.moves import Move


def pieces(match: Match, seat: int, begun: Sequence[Move] = ()) -> Sequence[Move]:
    """The members of `game.all_moves()` that may follow those begun."""
    return () if begun else match.legal_moves(seat)


def completed(match: Match, seat: int, begun: Sequence[Move]) -> Move | None:
    """The whole move, or None if it needs more."""
    return begun[0] if begun else None


def any_move(match: Match, seat: int, rng: Random) -> Move:
    """A legal move at random."""
    return rng.choice(match.legal_moves(seat))
