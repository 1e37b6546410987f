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
from tablekit.bots.tree import Prospect, Tree
from tablekit.bots.turn import Turn
from tablekit.core.internal import rulebook
from tablekit.core.rulebook.moves import Move

_CARDS_A_UNIT = 4
_UNITS_A_RETELLING = 40
"""A sample in the middle of an effect runs that effect again, perhaps many times."""
_BLUNDER = 0.15
_FEWEST_SAMPLES, _MOST_FOR_THOSE = 8, 5_000
"""With no score of a position playouts are long, so a small budget stretches to this much work."""
_LEAST_TRUST = 0.03
_DOUBTS = (1, 5)
"""How far a difference must stand out from luck to count in full: soon, and late."""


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
        moves = candidates(turn)
        moves = turn.rng.sample(moves, int(min(len(moves), self.iterations)))
        if len(moves) == 1:
            return moves[0]
        book, tree, spent = rulebook(turn.game), Tree(turn.seat), 0.0
        is_asked = book.may_ask and turn.view(turn.log_length).question is not None
        seen: dict[Move, list[Prospect]] = {move: [] for move in moves}
        while spent < 1 and tree.playouts + len(moves) <= self.iterations:
            sample, luck = turn.sample(), turn.rng.getrandbits(32)
            sample.legal_moves(turn.seat)  # Its copies keep the list, and need not parse a move.
            tree.work += len(book.cards) / _CARDS_A_UNIT + is_asked * _UNITS_A_RETELLING
            for move in moves:
                seen[move].append(tree.play_out(sample.copy(), move, Random(luck)))
            samples, work = len(seen[moves[0]]), tree.work + tree.dead_ends.work
            spent = work / self.work
            if not book.bots.score:
                spent = min(spent, max(samples / _FEWEST_SAMPLES, work / _MOST_FOR_THOSE))
            spent = max(spent, tree.playouts / self.iterations)
            kept = max(2, ceil(len(seen) ** (1 - spent)))
            if kept < len(moves) or spent >= 1 or tree.playouts + kept > self.iterations:
                moves = _ranked({move: seen[move] for move in moves})[:kept]
        best, second, *_ = moves
        soon, late = (
            fsum(a[part] - b[part] for a, b in zip(seen[best], seen[second], strict=True)) / samples
            for part in (0, 1)
        )
        # With no score of a position, what comes soon is points, and to let those go is a blunder.
        is_close = soon + late < _BLUNDER and (book.bots.score or soon <= 0)
        return second if is_close and turn.rng.random() < self.slips else best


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
