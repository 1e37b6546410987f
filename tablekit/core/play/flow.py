"""The flow of play: a seat moves, and then steps run until somebody must choose, or it ends.

Bots make millions of moves, so this one file is written for speed. A function is put in a local
before it is called, and the usual shapes of move have short roads of their own.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from operator import itemgetter

from tablekit.core.declare.cards import Card
from tablekit.core.errors import GameError
from tablekit.core.result import Result
from tablekit.core.rulebook.book import Stage
from tablekit.core.rulebook.moves import Move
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
        self._table, self.to_act = table, table._to_act
        self._listed: object = _NOBODY
        """The seat whose legal moves `_legal` holds."""
        self._legal: tuple[Move, ...] = ()

    def legal_moves(self, seat: int) -> tuple[Move, ...]:
        """What a seat may do now, in the same order in every run."""
        if seat is self._listed:
            return self._legal
        if seat not in self.to_act:
            return ()
        table = self._table
        moves: tuple[Move, ...] = ()
        try:
            for offer, gate, fixed in table._stage.menu:
                if gate is None or gate(table, seat):
                    if fixed:
                        moves += fixed
                    elif offer.hands:
                        cards: Sequence[Card] = table._piles[offer.hands[seat]]
                        for sieve in offer.card_sieves:
                            cards = sieve(table, seat, cards)
                        if len(cards) > 1:
                            moves += itemgetter(*cards)(offer.by_card)
                        elif cards:
                            moves += (offer.by_card[cards[0]],)
                    else:
                        moves += offer.legal(table, seat)
        except Exception as error:
            raise self._blame(error, f"listing the moves of seat {seat}") from error
        self._listed = table._book.everyone[seat]  # A plain int, whatever kind was given.
        self._legal = moves
        return moves

    def play(self, seat: int, move: str) -> None:
        """Make a move, given as a `Move` or as typed. If this raises, nothing has changed."""
        if seat is self._listed:
            legal = self._legal
        elif legal := self.legal_moves(seat):
            seat = int(seat)
        try:
            move = legal[legal.index(move)]
        except ValueError:
            move = self._read(seat, move)
        self._listed = _NOBODY
        table, offer = self._table, move._offer
        stage = table._stage
        table._events.append((PLAYED, seat, move, stage.name, table._opened))
        try:
            effect = offer.action.effect
            if offer.hands:
                effect(table, seat, move.args[0])
            elif offer.choices:
                effect(table, seat, *offer.in_hand(table, seat, move))
            else:
                effect(table, seat)
            outcome = table._book.win_condition
            if (result := outcome(table)) is not None:
                _finish(table, result)
            elif offer.action.again:
                if stage.is_one_turn and seat in table.playing:
                    return
                if not _wait_for(table, table._to_act, None):
                    enter(table, stage.then(table))
            elif stage.is_one_turn:
                then = stage.then
                if (name := then(table)) == stage.name and table.turn in table.playing:
                    self.to_act = table._to_act = (table.turn,)
                    return
                enter(table, name)
            elif not _wait_for(table, table._to_act, seat):
                enter(table, stage.then(table))
        except Exception as error:
            report = self._blame(error, f"seat {seat} played {str(move)!r}")
            self._roll_back()
            raise report from error
        except KeyboardInterrupt:
            self._roll_back()
            raise
        self.to_act = table._to_act

    @abstractmethod
    def _read(self, seat: int, text: str) -> Move:
        """The legal move that some text means; else raise IllegalMove."""

    @abstractmethod
    def _blame(self, error: Exception, doing: str) -> GameError:
        """The report of an error in the game's own code."""

    @abstractmethod
    def _roll_back(self) -> None:
        """Undo the move that has just been logged, and whatever it did before it raised."""


def enter(table: Table, name: str) -> None:
    """Begin the phase or step of this name."""
    stages, outcome, steps = table._book.stages, table._book.win_condition, 0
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
        if stage.runs:
            table._to_act = ()
            table._events.append((STEPPED, name))
            for run in stage.runs:
                run(table)
            if (result := outcome(table)) is not None:
                _finish(table, result)
                return
        if stage.offers and _open(table, stage):
            return
        then, steps = stage.then, steps + 1
        name = then(table)
    raise RuntimeError(f"{MOST_STEPS:,} steps ran with nobody to act, the last {table.phase!r}")


def _open(table: Table, stage: Stage) -> bool:
    """Say who acts in a phase, and whether anyone does."""
    seats = [table.turn] if stage.who is None else sorted(set(stage.who(table)))
    for seat in seats:
        if seat not in table.seats:
            raise LookupError(f"phase {stage.name!r} is for seat {seat!r}, which does not exist")
    if len(_wait_for(table, seats, None)) > 1:
        table._opened = table._log_length()
    return bool(table._to_act)


def _wait_for(table: Table, seats: Sequence[int], done: int | None) -> tuple[int, ...]:
    """Leave to act those of these seats who have not finished, and give them."""
    until, playing = table._stage.until, table.playing
    waiting: tuple[int, ...] = ()
    for seat in seats:
        if seat != done and seat in playing and not (until and until(table, seat)):
            waiting += (seat,)
    table._to_act = waiting
    return waiting


def _finish(table: Table, result: Result) -> None:
    if not isinstance(result, Result):
        raise TypeError(f"the win condition must give a Result or None, not {result!r}")
    scores = result.scores or table.scores
    if len(scores) != len(table.seats) or not set(result.winners) <= set(table.seats):
        raise ValueError(f"{result} does not fit a table of {len(table.seats)} seats")
    draw = not result.winners and len(table.seating.teams) > 1
    table._result = Result(result.winners, scores, draw=draw)
    table.scores, table._to_act, table._opened = scores, (), ALONE
