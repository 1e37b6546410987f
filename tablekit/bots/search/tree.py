"""The search's tree. It is shared by all samples, so a choice in it rests on no one deal."""

from collections import defaultdict
from collections.abc import Sequence
from math import inf, log, sqrt
from random import Random

import attrs

from tablekit.bots.pieces import FEW, any_move
from tablekit.bots.search.work import Work
from tablekit.bots.standing import standing
from tablekit.core.internal import in_answering_order, is_sealed_now, offer_of, rulebook
from tablekit.core.play.match import Match
from tablekit.core.rulebook.moves import Move

EXPLORATION = 0.2
SHORT_PLAYOUT, LONG_PLAYOUT = 2, 100
"""Random moves past the tree, where the game scores a position and where it does not."""
MOST_ARMS = 6
"""Of very many moves, a choice in the tree is among so many, drawn afresh each time."""

Prospect = tuple[float, float]
"""How well a seat stands, as a sum of what shows soon and what shows late."""


@attrs.define
class _Arm:
    """How one move has done for the seat that made it."""

    total: float = 0.0
    tried: int = 0
    offered: int = 0


@attrs.define
class _Node:
    """A run of moves as everyone sees it: a sealed move is None."""

    children: dict[tuple[int, Move | None], "_Node"] = attrs.field(
        factory=lambda: defaultdict(_Node)
    )
    arms: dict[tuple[int, tuple[Move, ...], Move], _Arm] = attrs.field(
        factory=lambda: defaultdict(_Arm)
    )
    """By seat, the sealed moves that it has made itself, and move."""


@attrs.define
class Tree:
    """What the playouts for one decision of `seat` have taught."""

    seat: int
    work: Work
    longest: int = LONG_PLAYOUT
    """The most random moves in a playout."""
    playouts: int = 0
    _root: _Node = attrs.field(factory=_Node)
    _low: float = inf
    _high: float = -inf

    def play_out(self, sample: Match, move: Move, rng: Random) -> Prospect:
        """Make a move in a copy of a sample, go on a little, and say how well the seat stands."""
        match, scores = self.work.copy(sample), sample.scores
        path, at_once = self._descend(match, move, rng)
        values = self._values(match, {self.seat, *(seat for seat, _ in path)}, scores, rng)
        for seat, arm in path:
            arm.total += sum(values[seat])
            arm.tried += 1
        own = sum(values[self.seat])
        self._low, self._high = min(self._low, own), max(self._high, own)
        self.playouts += 1
        soon, late = values[self.seat]
        return soon if at_once is None else at_once / 2, late

    def _descend(
        self, match: Match, move: Move, rng: Random
    ) -> tuple[list[tuple[int, _Arm]], float | None]:
        """Play down the tree as far as one move that is new to it, and list the choices made.

        With no score of a position, also say how the seat stood when points were first scored.
        """
        node, seat, at_once = self._root, self.seat, None
        scores = None if rulebook(match.game).bots.score else match.scores
        path: list[tuple[int, _Arm]] = []
        sealed: dict[int, tuple[Move, ...]] = defaultdict(tuple)
        with self.work.dead_ends:
            while True:
                is_sealed = is_sealed_now(match) or offer_of(move).action.secret
                sealed[seat] += (move,) if is_sealed else ()
                node = node.children[seat, None if is_sealed else move]
                match.play(seat, move)
                if at_once is None and scores not in (None, match.scores):
                    at_once = standing(match, self.seat)
                if not match.to_act or (path and not path[-1][1].tried):
                    break
                seat = seat if seat in match.to_act else _next_seat(match, rng)
                moves = self.work.moves(match, seat)
                if len(moves) > 2 * FEW:
                    moves = [*dict.fromkeys(any_move(match, seat, rng) for _ in range(MOST_ARMS))]
                arms = [node.arms[seat, sealed[seat], move] for move in moves]
                chosen = self._choose(arms, rng)
                move = moves[chosen]
                path.append((seat, arms[chosen]))
        return path, at_once

    def _values(
        self, match: Match, seats: set[int], scores: tuple[float, ...], rng: Random
    ) -> dict[int, Prospect]:
        """How well some seats stand after random moves from here. `scores` are the root's."""
        if rulebook(match.game).bots.score:
            self._wander(match, SHORT_PLAYOUT, rng)
            return {seat: (standing(match, seat), 0) for seat in seats}
        # The next points owe the most to this choice, and the later ones show what they cost.
        made = self._wander(match, self.longest, rng, while_scores=scores)
        soon = {seat: standing(match, seat) for seat in seats}
        self._wander(match, self.longest - made, rng)
        return {seat: (soon[seat] / 2, standing(match, seat) / 2) for seat in seats}

    def _wander(self, match: Match, most: int, rng: Random, while_scores: object = None) -> int:
        """Make random moves, and say how many."""
        with self.work.dead_ends:
            for made in range(most):
                if not match.to_act or while_scores not in (None, match.scores):
                    return made
                moves = self.work.moves(match, seat := _next_seat(match, rng))
                is_few = len(moves) <= FEW
                match.play(seat, rng.choice(moves) if is_few else any_move(match, seat, rng))
        return most

    def _choose(self, arms: Sequence[_Arm], rng: Random) -> int:
        """UCB, counting for each move only the times that a sample made it legal."""
        for arm in arms:
            arm.offered += 1
        if untried := [number for number, arm in enumerate(arms) if not arm.tried]:
            return rng.choice(untried)
        reach = EXPLORATION * (self._high - self._low)
        hopes = [arm.total / arm.tried + reach * sqrt(log(arm.offered) / arm.tried) for arm in arms]
        return hopes.index(max(hopes))


def _next_seat(match: Match, rng: Random) -> int:
    if len(match.to_act) == 1 or not rulebook(match.game).may_ask:
        return match.to_act[0]
    return in_answering_order(match, rng.getrandbits(32))[0]
