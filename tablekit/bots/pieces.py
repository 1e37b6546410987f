"""Choosing a move a piece at a time. For most actions the one piece is the whole move."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from tablekit import Match, Move
from tablekit.core.internal import DONE, offer_of, whole_moves

FEW = 24
"""An action with no more moves than this keeps them all, and random play is even among them."""
MOST_OF_AN_ACTION = 128


def is_done(piece: Move) -> bool:
    """Whether a piece closes a set."""
    return piece.args == (DONE,)


def thinned(options: Sequence[Move]) -> Sequence[Move]:
    """Of a long run of numbers, such as bets, a few from least to most; of other hundreds, some."""
    if len(options) <= FEW:
        return options
    kept: list[Move] = []
    for moves in by_action(options).values():
        if len(moves) > FEW and all(len(m.args) == 1 and type(m.args[0]) is int for m in moves):
            steps = {0, len(moves) - 1, *(2**power for power in range(len(moves).bit_length() - 1))}
            is_position = any(choice.zones for choice in offer_of(moves[0]).choices)
            kept += moves if is_position else [moves[at] for at in sorted(steps)]
        elif len(moves) > MOST_OF_AN_ACTION:
            kept += Random(len(moves)).sample(moves, MOST_OF_AN_ACTION)
        else:
            kept += moves
    return kept


def any_move(match: Match, seat: int, rng: Random) -> Move:
    """A legal move at random. An action with thousands of moves does not drown the rest."""
    moves = match.legal_moves(seat)
    if len(moves) <= FEW:
        return rng.choice(moves)
    if isinstance(moves, tuple):
        return rng.choice(rng.choice([*by_action(moves).values()]))
    whole = whole_moves(moves)
    return rng.choice(whole if whole and rng.random() < 0.5 else moves)


def by_action(moves: Sequence[Move]) -> dict[str, list[Move]]:
    """Some moves, by the name of their action."""
    groups = defaultdict(list)
    for move in moves:
        groups[move.action].append(move)
    return groups
