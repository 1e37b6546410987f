"""The bots that do not search."""

from tablekit.bots.standing import standing
from tablekit.bots.turn import Turn
from tablekit.core.rulebook.moves import Move


def random(turn: Turn) -> Move:
    """Any legal move."""
    return turn.rng.choice(turn.moves)


def greedy(turn: Turn) -> Move:
    """The move after which, in one sample, the seat stands best."""
    if len(turn.moves) == 1:
        return turn.moves[0]
    sample = turn.sample()

    def worth(move: Move) -> tuple[bool, float, float]:
        after = sample.copy()
        after.play(turn.seat, move)
        has_won = after.result is not None and turn.seat in after.result.winners
        return has_won, standing(after, turn.seat), turn.rng.random()

    return max(turn.moves, key=worth)


def easy(turn: Turn) -> Move:
    """Greedy, but only half of the time."""
    return greedy(turn) if turn.rng.random() < 0.5 else random(turn)
