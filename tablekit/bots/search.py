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
from tablekit.core.moves import Move

_CARDS_A_UNIT = 4


@attrs.frozen
class Search:
    """A bot that stops after so many playouts, or so much work.

    Work stands in for time, which would make the same seed give other moves on another machine.
    A unit is about one move of a simple game.
    """

    iterations: float = inf
    work: float = inf

    def __call__(self, turn: Turn) -> Move:
        moves = turn.rng.sample(turn.moves, int(min(len(turn.moves), self.iterations)))
        tree, totals = Tree(turn.seat), dict.fromkeys(moves, 0.0)
        while len(moves) > 1 and tree.playouts + len(moves) <= self.iterations:
            sample, luck = turn.sample(), turn.rng.getrandbits(32)
            tree.work += len(turn.game._book.cards) / _CARDS_A_UNIT
            for move in moves:
                totals[move] += tree.play_out(sample.copy(), move, Random(luck))
            moves.sort(key=totals.__getitem__, reverse=True)
            spent = max(tree.playouts / self.iterations, tree.work / self.work)
            del moves[max(2, ceil(len(totals) ** (1 - spent))) if spent < 1 else 1 :]
        return moves[0]
