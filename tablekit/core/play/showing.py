"""A match as a table of people is shown it, which tells nothing of who can answer a question.

The engine waits only for seats that have an answer, and logs their passes. A table waits for all
who might have one. Until they have had their say it holds the scene in which they were asked, and
its own log has no trace of who passed.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple, Self

import attrs

from tablekit.core.errors import IllegalMove
from tablekit.core.play.match import Match
from tablekit.core.rulebook.moves import DECLINE, RESIGN, Move, Offer
from tablekit.core.state import events as ev
from tablekit.core.state.quiet import QuietQuestion


class _Closed(NamedTuple):
    """A question's entries in the real log, from the asking to the end of the replies."""

    start: int
    end: int
    shift: int
    """What must be added to the number of a later entry, to give its number as it is shown."""


class _Staged(Match):
    """A scene that is not played on. To whoever it waits for, it offers only the pass."""

    __slots__ = ()

    def legal_moves(self, seat: int) -> Sequence[Move]:
        return (DECLINE,) if seat in self.to_act else ()

    def open_moves(self, seat: int) -> tuple[Move, ...]:
        return ()

    def copy(self) -> Match:
        return self

    def _offers(self, seat: int) -> Sequence[Offer]:
        return [DECLINE._offer]


@attrs.frozen(eq=False)
class Showing:
    """How far a table has got. Each method is given the real match, which must be watched."""

    match: Match
    """To take views of and, at a `question`, for the controls of a seat that has no answer."""
    question: QuietQuestion | None = None
    waiting: tuple[int, ...] = ()
    """Those who have yet to have their say, which each may know only of itself."""
    _log: ev.Past | None = None
    _read: int = 0
    """How many entries of the real log that stands for."""
    _closed: tuple[_Closed, ...] = ()

    @property
    def has_asked(self) -> bool:
        """Whether there has been any quiet question."""
        return bool(self.question or self._closed)

    def is_behind(self, real: Match) -> bool:
        """Whether the real match has run on past the question that is on show."""
        asked = real._table._question
        return bool(self.question and not (asked and asked.at == self.question.posed.at))

    def match_for(self, real: Match, seat: int | None) -> Match:
        """Where a seat's controls come from: the scene on show, unless it has a real choice."""
        is_heard = seat in real.to_act and not self.is_behind(real)
        return real if is_heard or not self.question else self.match

    def check_take_back(self, real: Match, seat: int) -> None:
        """Raise IllegalMove ahead of the engine, whose reason could tell if someone had passed."""
        match = self.match_for(real, seat)
        if self.has_asked and not (match.open_moves(seat) or match.result):
            raise IllegalMove("you have no move that can still be taken back")

    def number_of(self, entry: int) -> int:
        """The number under which an entry of the real log is shown, or else its question is."""
        for start, end, shift in reversed(self._closed):
            if entry >= end:
                return entry + shift
            entry = min(entry, start)
        return entry

    def caught_up(self, real: Match) -> Self:
        """Go on to the present, or to the next quiet question if one comes first."""
        table, question = real._table, None
        later = table._quiet
        while later and later.posed.at >= self._read:
            question, later = later, later.before
        end = question.posed.at if question else real.log_length
        log = ev.up_to(table._log(), end)
        if self._closed:
            log = ev.extended(self._log, ev.since(log, self._read))
        if not question:
            showing = type(self)(real, None, (), log, end, self._closed)
            return showing._staged() if self._closed else showing
        # What rides on the asking happened after it.
        log = ev.extended(log, [ev.laden(ev.since(table._log(), end)[0], ())])
        return type(self)(real, question, question.seats, log, end + 1, self._closed)._staged()

    def after(self, real: Match, seat: int, move: str) -> Self:
        """Follow a move that the real match has taken."""
        if not self.question:
            return self.caught_up(real)
        posed = self.question.posed
        goes_on = (move == DECLINE and posed.optional) or (posed.is_sealed and move != RESIGN)
        return self.heard(real, seat) if goes_on else self.closed(real)

    def heard(self, real: Match, seat: int) -> Self:
        """Follow a seat's say, real or not. The last one closes the question."""
        waiting = tuple(each for each in self.waiting if each != seat)
        return attrs.evolve(self, waiting=waiting)._staged() if waiting else self.closed(real)

    def closed(self, real: Match) -> Self:
        """Go on from the question that is on show, which the real match must have passed."""
        assert self.question, "there is one to close"
        posed, seats, phase = self.question.posed, self.question.seats, self.question.table.phase
        asking, *following = ev.since(real._table._log(), posed.at)[: len(posed.to_act) + 1]
        moves = takewhile(lambda each: each[0] == ev.PLAYED and each[2] is not RESIGN, following)
        if posed.is_sealed:  # A sealed pass looks like any answer, so each seat has one of those.
            replies = [*moves]
            made = {reply[1]: ev.laden(reply, ()) for reply in replies}
            shown = [made.get(s, (ev.PLAYED, s, DECLINE, phase, posed.at, True)) for s in seats]
        else:  # One pass, of which no line is made, stands for however many there were.
            replies = [*takewhile(lambda each: each[2] is DECLINE, moves)]
            shown = [(ev.PLAYED, seats[0], DECLINE, phase, ev.ALONE, True)]
        shown[-1] = ev.laden(shown[-1], tuple(ev.riders_in([asking, *replies])))
        log, end = ev.extended(self._log, shown), self._read + len(replies)
        assert log, "it has the asking"
        closed = (*self._closed, _Closed(posed.at, end, log.end - end))
        return attrs.evolve(self, log=log, read=end, closed=closed).caught_up(real)

    def rewound(self, real: Match, entry: int) -> Self:
        """Follow a take-back, which has rewritten the real log from an entry on."""
        entry = min([entry, *(each.start for each in self._closed if each.end > entry)])
        log = ev.up_to(self._log, self.number_of(entry))
        closed = tuple(each for each in self._closed if each.end <= entry)
        return attrs.evolve(self, log=log, read=entry, closed=closed).caught_up(real)

    def _staged(self) -> Self:
        question = self.question
        table = (question.table if question else self.match._table)._copy()
        table._past = self._log
        if question:
            posed = question.posed._replace(always=())
            table._question = posed._replace(asked=question.seats, able=self.waiting)
        return attrs.evolve(self, match=_Staged(self.match.game, self.match.seed, table._copy))
