"""Planning for a seat that plays alone and knows where every card is.

Each line of moves is then certain, so a plan can always go on from the best position found so far.
That reaches dozens of moves deep, where playouts at random find nothing.
"""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import Self

import attrs

from tablekit import Match, Move
from tablekit.bots.candidates import candidates
from tablekit.bots.memory import Memory, memory_of
from tablekit.bots.search.work import Work
from tablekit.bots.standing import standing
from tablekit.bots.trail import Footprint
from tablekit.bots.turn import Bot, Turn
from tablekit.core.internal import events as ev
from tablekit.core.internal import seen_since, true_piles

MOST_MOVES = 200
"""It cannot plan through a position that has more."""
_SAMPLES = 5
"""If so many are alike, nothing is hidden."""
_LINES_AFTER_A_WIN = 100
"""If no win among so many more lines has another score, it takes all wins to be alike."""
_SEAT = 0


@attrs.frozen
class Planner:
    """A bot that stops after so much work, or when it knows how to win as well as it can."""

    work: float
    otherwise: Bot
    """It plays wherever no plan can be made, as in company or where luck has a part."""

    def __call__(self, turn: Turn) -> str:
        return (_knows_all(turn) and self._first_move(turn)) or self.otherwise(turn)

    def _first_move(self, turn: Turn) -> Move | None:
        if len(moves := candidates(turn)) == 1:
            return moves[0]
        work, moves = Work(turn, self.work), turn.rng.sample(moves, len(moves))
        plan = _Plan(line := _Line.first_of(work.sample()))
        while True:
            for after in filter(None, (line.then(move, work) for move in moves)):
                if after.has_luck_since(line):
                    return None
                plan.add(after)
            if work.done >= self.work or plan.is_done:
                return plan.first_move(has_score=work.has_score)
            line = heappop(plan.going)
            if len(moves := line.moves(work)) > MOST_MOVES:
                return None


def _knows_all(turn: Turn) -> bool:
    if turn.game.seats > 1:
        return False
    deals = (
        [[card.name for card in pile] for pile in true_piles(turn.sample()).values()]
        for _ in range(_SAMPLES)
    )
    return all(one == other for one, other in pairwise(deals))


@attrs.frozen(order=True)
class _Line:
    """Some moves from the present position. Of two lines, the better sorts first."""

    cost: float
    length: int
    first: Move | None = attrs.field(order=False)
    match: Match = attrs.field(order=False)
    memory: Memory = attrs.field(order=False)

    @classmethod
    def first_of(cls, match: Match) -> Self:
        return cls(0, 0, None, match, memory_of(match, _SEAT).copy())

    def moves(self, work: Work) -> Sequence[Move]:
        with work.dead_ends:
            return work.moves(self.match, _SEAT)
        return ()

    def then(self, move: Move, work: Work) -> "_Line | None":
        """The line with one more move, unless the rules fail."""
        with work.dead_ends:
            (match := work.copy(self.match)).play(_SEAT, move)
            cost, memory = -standing(match, _SEAT), self.memory.copy().catch_up(match)
            return _Line(cost, self.length + 1, self.first or move, match, memory)
        return None

    def has_luck_since(self, earlier: Self) -> bool:
        news = seen_since(self.match, _SEAT, earlier.match.log_length)
        return any(event[0] in (ev.SHUFFLED, ev.ROLLED) for event in news)

    def position(self) -> Footprint:
        """Where it ends, with what the log leaves vague."""
        view = self.match.view(_SEAT, self.match.log_length)
        exact = *view.zones.values(), view.scores, view.question, repr(view.states)
        return *self.memory.position, *exact


class _Plan:
    """The lines found so far, each kind in a heap."""

    def __init__(self, start: _Line) -> None:
        self.going: list[_Line] = []
        self._won: list[_Line] = []
        self._lost: list[_Line] = []
        self._reached, self._costs_of_wins = {start.position()}, set[float]()
        self._since_a_win = 0

    def add(self, line: _Line) -> None:
        self._since_a_win += bool(self._won)
        if (result := line.match.result) and result.winners:
            heappush(self._won, line)
            self._costs_of_wins.add(line.cost)
        elif result:
            heappush(self._lost, line)
        elif not line.memory.has_been_here and (position := line.position()) not in self._reached:
            self._reached.add(position)
            heappush(self.going, line)

    @property
    def is_done(self) -> bool:
        is_won = self._since_a_win >= _LINES_AFTER_A_WIN and len(self._costs_of_wins) == 1
        return is_won or not self.going

    def first_move(self, *, has_score: bool) -> Move | None:
        """With no score to go by, playouts judge an unfinished plan better."""
        if self.going and not (self._won or has_score):
            return None
        best = self._won[:1] or self.going[:1] + self._lost[:1]
        return min(best).first if best else None
