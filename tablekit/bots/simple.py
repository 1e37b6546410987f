"""The bots that do not search."""

from tablekit.bots.turn import Turn
from tablekit.core.match import Match
from tablekit.core.moves import Move

_WIN = 1e9


def random(turn: Turn) -> Move:
    """Any legal move."""
    return turn.rng.choice(turn.moves)


def greedy(turn: Turn) -> Move:
    """The move after which, in one sample, the seat stands best."""
    if len(turn.moves) == 1:
        return turn.moves[0]
    sample = turn.sample()

    def worth(move: Move) -> tuple[float, float]:
        after = sample.copy()
        after.play(turn.seat, move)
        return standing(after, turn.seat), turn.rng.random()

    return max(turn.moves, key=worth)


def standing(match: Match, seat: int) -> float:
    """How well a seat stands: by the result, else the game's score, else its lead in points."""
    if result := match.result:
        return _WIN if seat in result.winners else 0 if result.draw else -_WIN
    score = match.evaluate(seat)
    if score is not None:
        return score
    points, rivals = match.scores, match.game.seating.opponents(seat)
    lead = points[seat] - sum(points[rival] for rival in rivals) / max(len(rivals), 1)
    return -lead if match.game.about.low_wins else lead
