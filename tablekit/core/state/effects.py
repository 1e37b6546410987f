"""Effects that can wait for an answer. No event loop is involved: the engine sends them moves.

A coroutine cannot be copied, but it can be run again. So an effect keeps the table as it was at
its start, with every shuffle, roll and move that it has been given since.
"""

from __future__ import annotations

from collections.abc import Callable, Coroutine, Generator, Sequence
from types import CoroutineType, FrameType, coroutine
from typing import TYPE_CHECKING, Any, NamedTuple

from tablekit.core.blame import Slip
from tablekit.core.declare.cards import Card
from tablekit.core.rulebook.menus import Menu, Test
from tablekit.core.rulebook.moves import Move, Offer
from tablekit.core.state.events import PLAYED

if TYPE_CHECKING:
    from tablekit.core.state.hush import Hush
    from tablekit.core.state.state import State
    from tablekit.core.state.table import Table
    from tablekit.core.state.veils import Veil

EffectBody = Callable[["Table"], Coroutine[Any, Any, object]]
Mover = tuple[int, bool]
"""The seat whose move an effect belongs to, and whether it then moves again."""
Terms = tuple[Menu, Test, Test, str]
"""What a question offers, its `only`, its `each` and its prompt."""
Given = tuple[int, Move, tuple[Any, ...]]
"""A seat, its move, and that move's values."""
WAITING = object()
"""What an effect yields to be sent what is `Given` next."""


class Shuffle(NamedTuple):
    """`at` is the length that the log then had, here and below."""

    at: int
    order: Sequence[Card]


class Roll(NamedTuple):
    """A roll of a die."""

    at: int
    sides: int
    value: int
    is_secret: bool


class Reply(NamedTuple):
    """A move, with the very cards that it named, and the piles in which those lay."""

    at: int
    seat: int
    move: Move
    values: Sequence[Any]
    piles: dict[int, tuple[Card, ...]]


class Pending(NamedTuple):
    """All that it takes to bring another table to the same point of an effect."""

    before: Table
    run: EffectBody
    luck: tuple[Shuffle | Roll, ...]
    replies: tuple[Reply | Table, ...]
    """A table among these is a sample's, which takes over at that point."""
    mover: Mover | None


class Effect:
    """An effect in progress on one table. Making one runs it until it first waits, or ends."""

    # fmt: off
    __slots__ = (
        "_before", "_coroutine", "_luck", "_replies", "_run", "_script", "_stage", "_unlaid",
        "asked_at", "mover", "terms", "unawaited", "veil",
    )
    # fmt: on

    def __init__(
        self,
        table: Table,
        run: EffectBody,
        before: Table | None = None,
        script: Sequence[Shuffle | Roll] = (),
    ) -> None:
        self.terms: Terms | None = None
        """Those of its latest question."""
        self.mover: Mover | None = None
        self.veil: Veil | Hush | None = None
        """What hides the part of it that is running, if anything does."""
        self.unawaited = 0
        self.asked_at: tuple[FrameType, int] | None = None
        """Where the first of the questions that are not yet awaited was written."""
        self._before, self._run, self._stage = before or table._unlaid(), run, table._stage
        piles, counters = table._piles, table.counters._values
        self._unlaid = None if before else ([*map(list.copy, piles)], counters.copy())
        """What that table is given if it is ever wanted. In a playout it never is."""
        self._script = [*reversed(script)] if script else []
        self._luck: list[Shuffle | Roll] = []
        self._replies: list[tuple[Any, ...] | Table] = []
        self._coroutine = run(table)
        table._effect = self
        self._send(table, None)

    @property
    def offers(self) -> Sequence[Offer]:
        """What the move that it waits for is chosen from."""
        return self.terms[0].worded(self.terms[3]) if self.terms else self._stage.offers

    def pending(self) -> Pending:
        """How to bring another table to this point."""
        if self._unlaid:
            self._before._lay_out(*self._unlaid)
            self._unlaid = None
        replies = tuple([Reply(*r) if isinstance(r, tuple) else r for r in self._replies])
        return Pending(self._before, self._run, tuple(self._luck), replies, self.mover)

    def give(self, table: Table, seat: int, move: Move) -> None:
        """Go on with a legal move, until the next question or the end."""
        values, piles = move._keys, {}
        if move._offer.takes_cards:
            values = move._offer.values(table, seat, move)
            for card in cards_in(values):
                piles[table._where[card]] = tuple(table._piles[table._where[card]])
        self._replies.append((table._log_length(), seat, move, values, piles))
        self._send(table, (seat, move, values))

    def carry_on_as(self, table: Table, sample: Table) -> None:
        """Keep waiting, on a table that has become like a sample."""
        assert table._question and self.terms, "only an effect that waits can change tables"
        table._adopt(sample)
        table._question = table._question.recounted(table, self.terms[0])
        self._replies.append(sample)

    def shuffled(self, table: State, order: list[Card]) -> list[Card]:
        """The order that a shuffle gives: the one that it gave before, if it is run again."""
        if self._script and isinstance(earlier := self._script.pop(), Shuffle):
            # In a sample, another copy of a card may have come here in its place.
            now, then = set(order), set(earlier.order)
            gone = sorted((c for c in earlier.order if c not in now), key=table._book.order)
            come = sorted((c for c in order if c not in then), key=table._book.order)
            if len(gone) == len(come):
                swaps = dict(zip(gone, come, strict=True))
                order = [swaps.get(card, card) for card in earlier.order]
        self._luck.append(Shuffle(table._log_length(), order))
        return order

    def rolled(self, table: State, sides: int, value: int, is_secret: bool) -> int:
        """The same for a roll."""
        if self._script and isinstance(earlier := self._script.pop(), Roll):
            value = earlier.value if earlier.sides == sides else value
        self._luck.append(Roll(table._log_length(), sides, value, is_secret))
        return value

    def fold_luck(self, at: int) -> None:
        """The entries of the log from this one on have become one."""
        self._luck = [each._replace(at=min(each.at, at)) for each in self._luck]

    def _send(self, table: Table, reply: Given | None) -> None:
        try:
            signal = self._coroutine.send(reply)
        except StopIteration:
            table._effect = None
            if self.unawaited and self.asked_at:
                problem = "this question is never asked; write `await` before it"
                code, instruction = self.asked_at[0].f_code, self.asked_at[1]
                line = next(line for _, end, line in code.co_lines() if instruction < end)
                raise Slip(problem, code, line) from None
            return
        if signal is not WAITING:
            raise TypeError("an effect can await only table.ask, table.ask_each and other effects")


def woken(table: Table) -> Table:
    """A table like this copy, with its waiting effect run again so that it can be played on."""
    assert table._pending, "only a table with an effect in progress needs waking"
    before, run, luck, replies, _ = table._pending
    again = before._copy(table._watched)
    effect = Effect(again, run, before, luck)
    for reply in replies:
        if not again._effect:
            break
        if isinstance(reply, Reply):
            effect.give(again, reply.seat, reply.move)
        else:
            effect.carry_on_as(again, reply)
    if again._question != table._question:
        raise RuntimeError("an effect went another way in a copy; keep all state on the table")
    return again


@coroutine
def _next_move() -> Generator[object, Given, Given]:
    """Wait for a seat and its move."""
    return (yield WAITING)


async def finished(table: Table, outcome: object) -> Any:
    """What an effect gives once it has run to its end, and its triggers have too."""
    if isinstance(outcome, CoroutineType):
        outcome = await outcome
    if table._due:
        await run_triggers(table)
    return outcome


async def run_move(table: Table) -> None:
    """The effect of a move in a phase."""
    seat, move, values = await _next_move()
    assert table._effect, "it runs as an effect"
    action = move._offer.action
    table._effect.mover = (seat, action.again)
    table._events.append((PLAYED, seat, move, table.phase, table._opened, False, values))
    await finished(table, action.effect(table, seat, *values))


async def run_step(table: Table) -> None:
    """What happens as a step or a phase begins."""
    assert table._stage.run, "there is something to run"
    await finished(table, table._stage.run(table))


async def run_triggers(table: Table, mover: Mover | None = None) -> None:
    """The triggers that are due, each with all that it sets off before the next."""
    if mover and table._effect:
        table._effect.mover = mover
    all_due, table._due = table._due, ()
    for card, source, to, on_entering, state in all_due:
        place, now = table._where[card], table._states.get(card, table._book.blank)
        if state:
            table._restate(card, _mixed(table, lasting=now, passing=state))
        for trigger in to.on_enter if on_entering else source.on_leave:
            piles = table._piles[source.index], table._piles[to.index]
            await finished(table, trigger(table, card, *piles))
        if state and table._where[card] == place:
            lasting = table._states.get(card, table._book.blank)
            table._restate(card, _mixed(table, lasting=lasting, passing=now))


def cards_in(values: Sequence[Any]) -> list[Card]:
    """The cards among a move's arguments, those of a set too."""
    cards: list[Card] = []
    for value in values:
        if type(value) is tuple:
            cards += value
        elif isinstance(value, Card):
            cards.append(value)
    return cards


def _mixed(table: Table, lasting: Sequence[Any], passing: Sequence[Any]) -> tuple[Any, ...]:
    counters = zip(table._book.card_counters, lasting, passing, strict=True)
    return tuple(kept if counter.lasting else other for counter, kept, other in counters)
