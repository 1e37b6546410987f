"""The bots that do not search."""

from tablekit import Move
from tablekit.bots.candidates import candidates, worth
from tablekit.bots.pieces import FEW
from tablekit.bots.turn import Turn


def random(turn: Turn) -> Move:
    """Any legal move."""
    return turn.rng.choice(turn.moves)


def greedy(turn: Turn) -> Move:
    """Looks one move ahead, in one guess at the hidden cards."""
    if len(moves := candidates(turn)) == 1:
        return moves[0]
    sample = turn.sample()
    return max(moves, key=lambda move: worth(turn, sample, move))


def easy(turn: Turn) -> Move:
    """Greedy, but only half of the time."""
    if turn.rng.random() < 0.5:
        return greedy(turn)
    if len(turn.moves) <= FEW and turn.game.seats > 1:
        return random(turn)
    return turn.rng.choice(candidates(turn))
