"""The flow of play: a seat moves, and then steps run until somebody must choose, or it ends.

Bots make millions of moves, so this one file is written for speed.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from types import CoroutineType
from typing import NoReturn

from tablekit.core.blame import Slip
from tablekit.core.errors import GameError
from tablekit.core.result import Result
from tablekit.core.rulebook.book import Stage
from tablekit.core.rulebook.moves import DECLINE, RESIGN, Move, Offer
from tablekit.core.state import effects
from tablekit.core.state.effects import Effect, run_move
from tablekit.core.state.events import ALONE, PLAYED, STEPPED
from tablekit.core.state.table import Table
from tablekit.core.text import unknown

MOST_STEPS = 10_000
_NOBODY = object()


class Flow(ABC):
    """The part of a `Match` that lists moves and makes them."""

    __slots__ = ("_legal", "_listed", "_table", "to_act")

    to_act: tuple[int, ...]
    """The seats that may move now; none once it is over."""

    def _take_up(self, table: Table) -> None:
        self._table = table
        self.to_act = table._question.to_act if table._question else table._to_act
        self._listed: object = _NOBODY
        """The seat whose legal moves `_legal` holds."""
        self._legal: Sequence[Move] = ()

    def legal_moves(self, seat: int) -> Sequence[Move]:
        """What a seat may do now, in the same order in every run.

        It is a tuple unless it has many sets of cards, which are made only when they are read.
        """
        if seat is self._listed:
            return self._legal
        if seat not in self.to_act:
            return ()
        table = self._table
        try:
            if (question := table._question) is None:
                lister = table._stage.legal
                moves = lister(table, seat)
            elif seat in question.able:
                menu = (table._effect or self._waiting()).terms[0]  # type: ignore[index]
                lister = menu.legal_or_pass if question.optional else menu.legal
                moves = lister(self._table, seat)
            else:
                moves = (DECLINE,)
        except Exception as error:
            raise self._blame(error, f"listing the moves of seat {seat}") from error
        self._listed = table._book.everyone[seat]  # A plain int, whatever kind was given.
        self._legal = moves
        return moves

    def play(self, seat: int, move: str) -> None:
        """Make a move, given as a `Move` or as typed. If this raises, nothing has changed."""
        if seat is self._listed:
            legal = self._legal
        else:
            legal = self.legal_moves(seat) if self._is_quick_to_list() else ()
            seat = int(seat) if seat in self._table.seats else seat
        try:
            move = legal[legal.index(move)]
        except ValueError:
            move = self._read(seat, move)
        self._listed = _NOBODY
        table, offer = self._table, move._offer
        if offer.needs_flow or table._question is not None:
            self._play_with_care(seat, move)
            return
        stage = table._stage
        table._events.append((PLAYED, seat, move, stage.name, table._opened, False))
        try:
            perform, outcome = offer.perform, stage.outcome
            if (value := perform(table, seat, move)) is not None:
                _refuse_coroutine(value)
            # From here on it is `_after_move`, with the usual turn written out.
            if (result := outcome(table)) is not None:
                _finish(table, result)
            elif offer.again and not stage.until and table.playing is table._book.everyone:
                return
            elif stage.is_one_turn and not (offer.again and seat in table.playing):
                then = stage.then
                name = stage.next or then(table)
                if name == stage.name and table.turn in table.playing:
                    self.to_act = table._to_act = (table.turn,)
                    return
                enter(table, name)
            elif not _wait_for(table, table._to_act, None if offer.again else seat):
                enter(table, stage.next or stage.then(table))
        except BaseException as error:
            self._fail(error, seat, move, since=0)
        self.to_act = table._to_act if table._question is None else table._question.to_act

    def _is_quick_to_list(self) -> bool:
        """Whether listing the moves is as quick a way as any to judge one."""
        table = self._table
        if not table._question:
            return table._stage.is_small
        return all(table._book.offers[name].is_small for name in table._question.actions)

    def _offers(self, seat: int) -> Sequence[Offer]:
        """What a seat that is to act chooses from. It may put another table in place."""
        if not (question := self._table._question):
            return self._table._stage.offers
        return question.open_to(seat, self._waiting().offers)

    def _waiting(self) -> Effect:
        """The effect that has asked a question. A copy of a match first runs it again."""
        if not self._table._effect:
            self._table = effects.woken(self._table)
        assert self._table._effect, "it has been woken"
        return self._table._effect

    def _play_with_care(self, seat: int, move: Move) -> None:
        """Make a move that answers, that may ask or set off triggers, or that resigns."""
        table, offer = self._table, move._offer
        since, effect = table._log_length(), table._effect
        try:
            if move is RESIGN:
                effect = _resign(table, seat)
            elif table._question or offer.may_ask:
                if effect is None:
                    effect = self._waiting() if table._question else Effect(table, run_move)
                effect.give(table := self._table, seat, move)
            else:
                table._events.append((PLAYED, seat, move, table.phase, table._opened, False))
                _refuse_coroutine(offer.perform(table, seat, move))
                effect = _triggers(table, (seat, offer.again))
            if effect is None:
                if not table._result:
                    _after_move(table, seat, offer.again)
            elif table._effect is None:
                _after_effect(table, effect.mover)
        except BaseException as error:
            self._fail(error, seat, move, since)
        self.to_act = table._to_act if table._question is None else table._question.to_act

    def _fail(self, error: BaseException, seat: int, move: Move, since: int) -> NoReturn:
        """Undo a move that has raised, if it is in the log after this entry, and report it."""
        if not isinstance(error, Exception):
            if isinstance(error, KeyboardInterrupt):
                self._roll_back(since)
            raise error
        report = self._blame(error, f"seat {seat} played {str(move)!r}")
        self._roll_back(since)
        raise report from error

    @abstractmethod
    def _read(self, seat: int, text: str) -> Move:
        """The legal move that some text means; else raise IllegalMove."""

    @abstractmethod
    def _blame(self, error: Exception, doing: str) -> GameError:
        """The report of an error in the game's own code."""

    @abstractmethod
    def _roll_back(self, since: int) -> None:
        """Undo the last move from an entry of the log on, and whatever it did before it raised."""


def enter(table: Table, name: str) -> None:
    """Begin the phase or step of this name."""
    stages, steps = table._book.stages, 0
    table._opened = ALONE
    while steps < MOST_STEPS:
        try:
            stage = table._stage = stages[name]
        except (KeyError, TypeError):
            problem = unknown("phase or step", name, stages)
            if not isinstance(name, str):
                problem = f"then= gave {name!r}; it takes a name, or a function that returns one"
            raise LookupError(f"after {table.phase!r}: {problem}") from None
        table.phase = name
        if stage.is_one_turn and table.turn in table.playing:
            table._to_act = (table.turn,)
            return
        if run := stage.run:
            table._to_act = ()
            table._events.append((STEPPED, name))
            if stage.may_ask:
                Effect(table, effects.run_step)
            elif (value := run(table)) is not None:
                _refuse_coroutine(value)
            if stage.needs_flow:
                if table._due and not table._effect:
                    Effect(table, effects.run_triggers)
                if table._effect:
                    return
            outcome = stage.outcome
            if (result := outcome(table)) is not None:
                _finish(table, result)
                return
        if stage.offers and _open(table, stage):
            return
        then, steps = stage.then, steps + 1
        name = stage.next or then(table)
    raise RuntimeError(f"{MOST_STEPS:,} steps ran with nobody to act, the last {table.phase!r}")


def _after_effect(table: Table, mover: effects.Mover | None) -> None:
    """Go on from the move, or else the step, that an effect belonged to."""
    stage = table._stage
    if mover:
        _after_move(table, *mover)
    elif (result := stage.outcome(table)) is not None:
        _finish(table, result)
    elif not (stage.offers and _open(table, stage)):
        enter(table, stage.then(table))


def _after_move(table: Table, seat: int, again: bool) -> None:
    if (result := table._stage.outcome(table)) is not None:
        _finish(table, result)
    elif not _wait_for(table, table._to_act, None if again else seat):
        enter(table, table._stage.then(table))


def _open(table: Table, stage: Stage) -> bool:
    """Say who acts in a phase, and whether anyone does."""
    seats = table.playing
    if not stage.is_for_all:
        if stage is table._vacated and seats and table.turn not in seats:
            table.pass_turn()  # Play has come round again, and no move of theirs will pass it.
        named = stage.who(table) if stage.who else (table.turn,)
        if named is None or isinstance(named, int):
            raise Slip(f"who= must return a list of seats, not {named}", stage.who)
        seats = tuple(named)
        for seat in seats:
            if seat not in table.seats:
                problem = f"phase {stage.name!r} is for seat {seat!r:.40}, which does not exist"
                if stage.who:
                    raise Slip(f"{problem}; table.after(seat) gives the next", stage.who)
                raise LookupError(f"{problem}; set table.turn to a seat, or call table.pass_turn()")
        if len(seats) > 1:
            seats = tuple(sorted(set(seats)))
    if stage.is_for_all and not stage.until:
        table._to_act = seats
    else:
        seats = _wait_for(table, seats, None)
    if len(seats) > 1:
        table._opened = table._log_length()
    return bool(seats)


def _wait_for(table: Table, seats: Sequence[int], done: int | None) -> tuple[int, ...]:
    """Leave to act those of these seats who have not finished, and give them."""
    until, playing = table._stage.until, table.playing
    waiting: tuple[int, ...] = ()
    for seat in seats:
        if seat != done and seat in playing and not (until and until(table, seat)):
            waiting += (seat,)
    table._to_act = waiting
    return waiting


def _resign(table: Table, seat: int) -> Effect | None:
    """Give up. If that sets off triggers, give them, finished or not."""
    table._events.append((PLAYED, seat, RESIGN, table.phase, ALONE, True))
    if resigning := table._book.about.resigning:
        resigning(table, seat)
        table._show_ends()
        table._vacated = table._stage
        return _triggers(table, (seat, False))
    table._question = table._waiting = table._effect = None
    _finish(table, Result(table.seating.opponents(seat)).because("{seat} resigned", seat=seat))
    return None


def _triggers(table: Table, mover: effects.Mover) -> Effect | None:
    return Effect(table, partial(effects.run_triggers, mover=mover)) if table._due else None


def _finish(table: Table, result: Result) -> None:
    if not isinstance(result, Result):
        problem = f"the win condition must give a Result or None, not {result!r}"
        raise Slip(f"{problem}; try table.best() or Result([seat])", table._stage.outcome)
    scores, seats, winners = result.scores or table._scores, table.seats, result.winners
    fits = len(scores) == len(seats) == len(result.places or scores)
    for seat in winners:
        fits = fits and seat in seats
    if not fits:
        raise ValueError(f"{result} does not fit a table of {len(seats)} seats")
    may_draw = result.draw if table._book.about.against_house else len(table.seating.teams) > 1
    draw = may_draw and not winners
    sides, standings = table._sides(), result.places or result.scores
    if standings and sides and len({*zip(sides, standings, strict=True)}) > len({*sides}):
        sides = ()  # The result sets apart the members of a side, so it was not won by sides.
    if sides:
        won = {sides[seat] for seat in winners} - {None}
        winners = tuple([seat for seat in seats if seat in winners or sides[seat] in won])
    if draw is not result.draw or not result.scores or sides:
        places, why = result.places, result.why
        result = Result(winners, scores, draw=draw, places=places, sides=sides, why=why)
    table._result = result
    table._scores, table._to_act, table._opened = scores, (), ALONE


def _refuse_coroutine(value: object) -> None:
    if isinstance(value, CoroutineType):
        value.close()
        raise TypeError(
            f"{value.__name__} is async, so what calls it needs `async def` and `await`"
        )
