"""Information-set Monte Carlo tree search, for any game."""

from math import ceil, inf

import attrs

from tablekit.bots.simple import standing
from tablekit.bots.turn import Turn
from tablekit.core.moves import Move


@attrs.frozen
class Search:
    """A bot that stops after so many playouts or so much work."""

    iterations: float = inf
    work: float = inf

    def __call__(self, turn: Turn) -> Move:
        moves = turn.rng.sample(turn.moves, len(turn.moves))
        totals, done, work = dict.fromkeys(moves, 0.0), 0, 0
        while len(moves) > 1 and (spent := max(done / self.iterations, work / self.work)) < 1:
            moves = moves[: max(2, ceil(len(totals) ** (1 - spent)))]
            sample = turn.sample()
            for move in moves:
                match = sample.copy()
                match.play(turn.seat, move)
                for _ in range(8 if match.evaluate(turn.seat) is not None else 60):
                    if not match.to_act:
                        break
                    seat = match.to_act[0]
                    match.play(seat, turn.rng.choice(match.legal_moves(seat)))
                    work += 1
                totals[move] += max(-30, min(30, standing(match, turn.seat)))
                done, work = done + 1, work + 2
            moves.sort(key=totals.__getitem__, reverse=True)
        return moves[0]
