"""Planning for a seat that plays alone and sees every card.

Each line of moves is then certain, so a plan can always go on from the best position found so far.
That reaches dozens of moves deep, where playouts at random find nothing.
"""

from heapq import heappop, heappush
from typing import Self

import attrs

from tablekit.bots.candidates import candidates
from tablekit.bots.memory import Memory, memory_of
from tablekit.bots.pieces import some_moves
from tablekit.bots.standing import standing
from tablekit.bots.turn import Bot, Turn
from tablekit.bots.work import Work
from tablekit.core.internal import seen_since
from tablekit.core.play.match import Match
from tablekit.core.rulebook.moves import Move
from tablekit.core.state import events as ev

_SEAT = 0


@attrs.frozen
class Planner:
    """A bot that stops after so much work, or on finding a win."""

    work: float
    otherwise: Bot
    """It plays in company, and wherever a card is hidden or luck has a part."""

    def __call__(self, turn: Turn) -> str:
        return (_is_open(turn) and self._first_move(turn)) or self.otherwise(turn)

    def _first_move(self, turn: Turn) -> Move | None:
        """That of the best line, unless luck turns up."""
        if len(moves := candidates(turn)) == 1:
            return moves[0]
        work, moves = Work(turn), turn.rng.sample(moves, len(moves))
        start = work.sample()
        line = _Line(0, 0, None, start, memory_of(start, _SEAT).copy())
        reached = {line.memory.position}
        going: list[_Line] = []
        ended: list[_Line] = []
        while True:
            for after in filter(None, (line.then(move, work) for move in moves)):
                if after.has_luck_since(line):
                    return None
                if result := after.match.result:
                    if result.winners:
                        return after.first
                    heappush(ended, after)
                elif after.memory.position not in reached and not after.memory.has_been_here:
                    reached.add(after.memory.position)
                    heappush(going, after)
            if work.done >= self.work or not going:
                return min(going[:1] + ended[:1], default=line).first
            line, moves = heappop(going), []
            with work.dead_ends:
                moves = some_moves(line.match, _SEAT, work.moves(line.match, _SEAT), turn.rng)


def _is_open(turn: Turn) -> bool:
    return turn.game.seats == 1 and all(map(all, turn.view(turn.log_length).zones.values()))


@attrs.frozen(order=True)
class _Line:
    """Some moves from the present position. Of two lines, the better sorts first."""

    cost: float
    length: int
    first: Move | None = attrs.field(order=False)
    match: Match = attrs.field(order=False)
    memory: Memory = attrs.field(order=False)

    def then(self, move: Move, work: Work) -> "_Line | None":
        """The line with one more move, unless the rules fail."""
        with work.dead_ends:
            work.play(match := work.copy(self.match), _SEAT, move)
            cost, memory = -standing(match, _SEAT), self.memory.copy().catch_up(match)
            return _Line(cost, self.length + 1, self.first or move, match, memory)
        return None

    def has_luck_since(self, earlier: Self) -> bool:
        news = seen_since(self.match, _SEAT, earlier.match.log_length)
        return any(event[0] in (ev.SHUFFLED, ev.ROLLED) for event in news)
