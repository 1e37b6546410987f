"""Information-set Monte Carlo tree search, for any game.

The luck of a deal swamps the difference between two moves. So each sample is played out, with the
same luck, once for every move still in the running, and the worse ones drop out as the budget
goes. Below that first move, each seat chooses in the tree.
"""

from math import ceil, inf
from random import Random

import attrs

from tablekit.bots.tree import Tree
from tablekit.bots.turn import Turn
from tablekit.core.internal import rulebook
from tablekit.core.rulebook.moves import Move

_CARDS_A_UNIT = 4
_BLUNDER = 0.15
_LEAST_UNGUIDED = 5_000
"""With no score of a position playouts are long, and less work would allow too few to count."""


@attrs.frozen
class Search:
    """A bot that stops after so many playouts, or so much work.

    Work stands in for time, which would make the same seed give other moves on another machine.
    A unit is about one move of a simple game.
    """

    iterations: float = inf
    work: float = inf
    slips: float = 0.0
    """How often it takes its second choice, where that would be no blunder."""

    def __call__(self, turn: Turn) -> Move:
        moves = turn.rng.sample(turn.moves, int(min(len(turn.moves), self.iterations)))
        if len(moves) == 1:
            return moves[0]
        work = self.work if rulebook(turn.game).bots.score else max(self.work, _LEAST_UNGUIDED)
        tree, totals, samples, spent = Tree(turn.seat), dict.fromkeys(moves, 0.0), 0, 0.0
        while spent < 1 and tree.playouts + len(moves) <= self.iterations:
            sample, luck = turn.sample(), turn.rng.getrandbits(32)
            tree.work += len(rulebook(turn.game).cards) / _CARDS_A_UNIT
            for move in moves:
                totals[move] += tree.play_out(sample.copy(), move, Random(luck))
            samples += 1
            spent = max(tree.playouts / self.iterations, tree.work / work)
            moves.sort(key=totals.__getitem__, reverse=True)
            del moves[max(2, ceil(len(totals) ** (1 - spent))) :]
        best, second, *_ = moves
        is_close = (totals[best] - totals[second]) / samples < _BLUNDER
        return second if is_close and turn.rng.random() < self.slips else best
