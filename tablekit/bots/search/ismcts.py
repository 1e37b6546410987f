"""Information-set Monte Carlo tree search, for any game.

The luck of a deal swamps the difference between two moves. So each sample is played out, with the
same luck, once for every move still in the running, and the worse ones drop out as the budget
goes. Below that first move, each seat chooses in the tree.
"""

from collections.abc import Mapping, Sequence
from math import ceil, fsum, inf
from random import Random

import attrs

from tablekit.bots.candidates import candidates
from tablekit.bots.search.tree import LONG_PLAYOUT, SHORT_PLAYOUT, Prospect, Tree
from tablekit.bots.search.work import Work
from tablekit.bots.turn import Turn
from tablekit.core.internal import rulebook
from tablekit.core.rulebook.moves import Move

_BLUNDER = 0.15
_FEWEST_SAMPLES, _MOST_FOR_THOSE = 8, 5_000
"""With no score of a position playouts are long, so a small budget stretches to this much work."""
_MOST_FOR_THE_END = 14_000
_LEAST_TRUST = 0.03
_DOUBTS = (1, 5)
"""How far a difference must stand out from luck to count in full: soon, and late."""


@attrs.frozen
class Search:
    """A bot that stops after so many playouts, or so much work."""

    iterations: float = inf
    work: float = inf
    slips: float = 0.0
    """How often it takes its second choice, where that would be no blunder."""

    def __call__(self, turn: Turn) -> Move:
        moves = candidates(turn)
        moves = turn.rng.sample(moves, int(min(len(moves), self.iterations)))
        if len(moves) == 1:
            return moves[0]
        has_score = rulebook(turn.game).bots.score is not None
        (tree, moves), spent = self._afforded(turn, moves, has_score=has_score), 0.0
        seen: dict[Move, list[Prospect]] = {move: [] for move in moves}
        while spent < 1 and tree.playouts + len(moves) <= self.iterations:
            sample, luck = tree.work.sample(), turn.rng.getrandbits(32)
            for move in moves:
                seen[move].append(tree.play_out(sample, move, Random(luck)))
            spent = self._spent(tree, samples := len(seen[moves[0]]), has_score=has_score)
            kept = max(2, ceil(len(seen) ** (1 - spent)))
            if kept < len(moves) or spent >= 1 or tree.playouts + kept > self.iterations:
                moves = _ranked({move: seen[move] for move in moves})[:kept]
        best, second, *_ = moves
        soon, late = (
            fsum(a[part] - b[part] for a, b in zip(seen[best], seen[second], strict=True)) / samples
            for part in (0, 1)
        )
        # With no score of a position, what comes soon is points, and to let those go is a blunder.
        is_close = soon + late < _BLUNDER and (has_score or soon <= 0)
        return second if is_close and turn.rng.random() < self.slips else best

    def _afforded(
        self, turn: Turn, moves: list[Move], *, has_score: bool
    ) -> tuple[Tree, list[Move]]:
        """A tree and some of the moves, such that one playout of each is within the budget.

        Playouts are cut short, unless the end is in sight: one that stopped before it would show
        little, so then the budget stretches, and some moves may go untried.
        """
        work, seat = Work(turn), turn.seat
        if work.moves_left and not has_score:
            most = max(self.work, _MOST_FOR_THE_END) / (work.moves_left * work.a_move)
            return Tree(seat, work), moves[: int(min(max(most, 2), len(moves)))]
        length = (max(self.work, _MOST_FOR_THOSE) - work.done) / (len(moves) * work.a_move)
        return Tree(seat, work, int(max(min(length, LONG_PLAYOUT), SHORT_PLAYOUT))), moves

    def _spent(self, tree: Tree, samples: int, *, has_score: bool) -> float:
        """How much of the budget has gone, from 0 to 1."""
        spent = tree.work.done / self.work
        if not has_score:
            spent = min(spent, max(samples / _FEWEST_SAMPLES, tree.work.done / _MOST_FOR_THOSE))
        return max(spent, tree.playouts / self.iterations)


def _ranked(seen: Mapping[Move, Sequence[Prospect]]) -> list[Move]:
    """Best first. A sure gain soon is not given up for what luck alone may have brought late."""
    parts = [
        _trusted([[prospect[part] for prospect in each] for each in seen.values()], doubt)
        for part, doubt in enumerate(_DOUBTS)
    ]
    totals = dict(zip(seen, map(fsum, zip(*parts, strict=True)), strict=True))
    return sorted(seen, key=totals.__getitem__, reverse=True)


def _trusted(rows: Sequence[Sequence[float]], doubt: float) -> list[float]:
    """The mean of each move's row of samples, shrunk as far as their differences may be luck."""
    moves, samples = len(rows), len(rows[0])
    means = [fsum(row) / samples for row in rows]
    overall = fsum(means) / moves
    signal = samples * fsum((mean - overall) ** 2 for mean in means) / (moves - 1)
    if samples < 2 or not signal:
        return means
    lucks = [fsum(column) / moves - overall for column in zip(*rows, strict=True)]
    noise = fsum(
        (value - mean - luck) ** 2
        for row, mean in zip(rows, means, strict=True)
        for value, luck in zip(row, lucks, strict=True)
    ) / ((moves - 1) * (samples - 1))
    return [mean * max(1 - doubt * noise / signal, _LEAST_TRUST) for mean in means]
