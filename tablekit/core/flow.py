"""What happens after a move: steps run by themselves until somebody must choose, or it ends."""

from collections.abc import Sequence

import attrs

from tablekit.core.cards import Card
from tablekit.core.errors import unknown
from tablekit.core.events import ALONE, PLAYED, STEPPED
from tablekit.core.moves import Move
from tablekit.core.result import Result
from tablekit.core.rulebook import Stage
from tablekit.core.table import Table

MOST_STEPS = 10_000
_PATIENCE = range(MOST_STEPS)


def legal_moves(table: Table, seat: int) -> tuple[Move, ...]:
    """The moves of a seat that is to act."""
    moves: list[Move] = []
    for offer in table._stage.offers:
        for gate in offer.gates:
            test = gate.test
            if not test(table, seat):
                break
        else:
            if offer.bare:
                moves.append(offer.bare)
            elif offer.hands:
                cards: Sequence[Card] = table._piles[offer.hands[seat]]
                for _, sieve in offer.sieves[0]:
                    cards = sieve(table, seat, cards)
                for card in cards:
                    moves.append(offer.by_card[card])
            else:
                moves += offer.legal(table, seat)
    return tuple(moves)


def play(table: Table, seat: int, move: Move) -> None:
    """Make a legal move, and go on to the next choice."""
    stage, offer = table._stage, move._offer
    action = offer.action
    effect, outcome, then = action.effect, table._book.win_condition, stage.then
    table._events.append((PLAYED, seat, move, stage.name, table._opened))
    # Python makes a call with a star several times more slowly than a plain one.
    if offer.bare:
        effect(table, seat)
    elif offer.hands:
        effect(table, seat, move.args[0])
    else:
        effect(table, seat, *offer.in_hand(table, seat, move))
    if (result := outcome(table)) is not None:
        _finish(table, result)
        return
    if action.again and stage.is_one_turn and seat in table.playing:
        return
    if action.again or table._opened != ALONE:
        table._to_act = _still_to_act(table, table._to_act, None if action.again else seat)
        if table._to_act:
            return
    name = then(table)
    if name == stage.name and stage.is_one_turn and table.turn in table.playing:
        table._to_act = (table.turn,)  # What `enter` would do, by a shorter road.
    else:
        enter(table, name)


def enter(table: Table, name: str) -> None:
    """Begin the phase or step of this name."""
    book = table._book
    table._opened = ALONE
    for _ in _PATIENCE:
        try:
            stage = table._stage = book.stages[name]
        except (KeyError, TypeError):
            problem = unknown("phase or step", name, book.stages)
            raise LookupError(f"after {table.phase!r}: {problem}") from None
        table.phase = name
        if stage.runs:
            table._to_act = ()
            table._events.append((STEPPED, name))
            for run in stage.runs:
                run(table)
            if (result := book.win_condition(table)) is not None:
                _finish(table, result)
                return
        if stage.offers and _open(table, stage):
            return
        name = stage.then(table)
    raise RuntimeError(f"{MOST_STEPS:,} steps ran with nobody to act, the last {table.phase!r}")


def _open(table: Table, stage: Stage) -> bool:
    """Say who acts in a phase, and whether anyone does."""
    if stage.is_one_turn and table.turn in table.playing:
        table._to_act = (table.turn,)
        return True
    seats = [table.turn] if stage.who is None else sorted(set(stage.who(table)))
    if strays := [seat for seat in seats if seat not in table.seats]:
        raise LookupError(f"phase {stage.name!r} is for seat {strays[0]!r}, which does not exist")
    table._to_act = _still_to_act(table, tuple(seats), None)
    if len(table._to_act) > 1:
        table._opened = table._log_length()
    return bool(table._to_act)


def _still_to_act(table: Table, seats: tuple[int, ...], done: int | None) -> tuple[int, ...]:
    until, playing = table._stage.until, table.playing
    waiting: tuple[int, ...] = ()
    for seat in seats:
        if seat != done and seat in playing and not (until and until(table, seat)):
            waiting += (seat,)
    return waiting


def _finish(table: Table, result: Result) -> None:
    if not isinstance(result, Result):
        raise TypeError(f"the win condition must give a Result or None, not {result!r}")
    scores = result.scores or table.scores
    if len(scores) != len(table.seats) or not set(result.winners) <= set(table.seats):
        raise ValueError(f"{result} does not fit a table of {len(table.seats)} seats")
    draw = not result.winners and len(table.seating.teams) > 1
    table._result = attrs.evolve(result, scores=scores, draw=draw)
    table.scores, table._to_act, table._opened = scores, (), ALONE
