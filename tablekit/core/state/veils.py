"""Keeping a move's secrets out of the log.

Even the number of steps that a move took can give it away. So once it has run, its steps are
folded into one entry, which only insiders can read, and entries for its net effect follow. Those
rest on nothing but the table as everyone saw it before and after.
"""

from __future__ import annotations

from collections.abc import Coroutine, Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import FAN
from tablekit.core.rulebook.places import Place
from tablekit.core.seating import ALL, eye
from tablekit.core.state import events as ev
from tablekit.core.state.effects import cards_in, run_triggers
from tablekit.core.state.piles import Pile

if TYPE_CHECKING:
    from tablekit.core.state.table import Table

_Given = TypeVar("_Given")
_Seen = Sequence[Card | None]
_Piles = Sequence[tuple[Pile, Pile]]
"""Some piles, each as it was and as it is."""


class Veil:
    """A move in progress that is secret, or that will be if it sets a secret counter.

    In a game with such counters, a sealed move or one with an unseen card is secret whether it
    sets any or not, since that could tell which move it was.

    It is lifted whenever the move asks a question, and when it ends.
    """

    def __init__(
        self, table: Table, seat: int, is_secret: bool, has_secrets: bool, values: Sequence[Any]
    ) -> None:
        is_secret = is_secret or (has_secrets and table._opened != ev.ALONE)
        self._seat, self._insiders = seat, 0 if is_secret else ALL
        self._unseen = [c for c in cards_in(values) if has_secrets and not table.sees(None, c)]
        self._actions = tuple([each.action.name for each in (table._effect or table._stage).offers])
        self._opening: list[ev.Event] | None = None
        """The move's entry, and what followed until its first question."""
        self._has_hidden = False
        self._lower(table)

    async def aside(self, table: Table, question: Coroutine[Any, Any, _Given]) -> _Given:
        """Ask a question in the open, and then go on under the veil."""
        with closing(question):  # A copy of the match may be dropped while a trigger asks first.
            await self.settle(table)
            if self._opening is None:
                self._opening = table._events[max(self._start - 1, 0) :]
            answer = await question
        self._lower(table)
        return answer

    async def settle(self, table: Table) -> None:
        """Lift it, once any triggers that a secret has set off have run under it too."""
        if table._due and self._who_may_know(table) != ALL:
            await run_triggers(table)
        self.lift(table)

    def lift(self, table: Table) -> None:
        """Put the net effect of the steps so far in their place, if they are secret."""
        if table._effect:
            table._effect.veil = None
        table._show_ends()
        events, insiders = table._events[self._start :], self._who_may_know(table)
        self._has_hidden |= any(e[0] == ev.NOTED and e[7] != ALL for e in events)
        if insiders != ALL:
            self._has_hidden = True
            del table._events[self._start :]
            self._fold(table, events, insiders | eye(self._seat))

    def disclose(self, table: Table) -> None:
        """Tell what was withheld of the move while it asked, unless it has kept a secret."""
        played, *_ = opening = self._opening or [(None,)]
        is_told = played[:2] == (ev.PLAYED, self._seat) and not self._has_hidden
        table._events.append((ev.DISCLOSED, self._seat, None, tuple(opening) if is_told else None))

    def _lower(self, table: Table) -> None:
        self._before, self._start = table._copy(), len(table._events)
        if table._effect:
            table._effect.veil = self

    def _who_may_know(self, table: Table) -> int:
        """Those who can read every counter that it has set, unless it names an unseen card."""
        for event in table._events[self._start :]:
            if event[0] == ev.COUNTED and event[2] is not None:
                self._insiders &= event[1].known
            elif event[0] == ev.MOVED and self._unseen:
                seen = zip(event[1], ev.witnesses(event)[1], strict=True)
                shown = [card for card, viewers in seen if viewers == ALL]
                self._unseen = [card for card in self._unseen if card not in shown]
        self._unseen = [card for card in self._unseen if not table.sees(None, card)]
        if self._unseen:
            self._insiders = 0
        return self._insiders

    def _fold(self, table: Table, events: Sequence[ev.Event], insiders: int) -> None:
        before, log = self._before, table._events
        steps = tuple([event for event in events if _is_a_step(event)])
        touched = sorted({place.index for place in ev.places_in(events)})
        piles = [(before._piles[index], table._piles[index]) for index in touched]
        _turn_down(table, piles, events, insiders)
        sights = {
            eye(seat): tuple(_changes(before, table, piles, seat)) for seat in (*table.seats, None)
        }
        cause = ev.Cause(self._seat, before.turn, table.phase, self._actions)
        if table._effect:
            table._effect.fold_luck(table._log_length())
        log.append((ev.VEILED, cause, steps, insiders, sights))
        for viewers, rider in ev.riders_in(events):
            if rider[0] == ev.SAID:
                ev.ride(log, viewers, rider)
        moves = list(_net_moves(before, table, piles))
        shown = list(_net_shows(before, table, piles, moves))
        for event in shown:
            if event[4] != ALL:
                ev.ride(log, event[4], event)
        log += [*moves, *(event for event in shown if event[4] == ALL)]
        log += _net_counts(before, table, events)
        log += [tuple(event) for event in events if _is_spoken(table, event)]
        if pauses := [event for event in events if event[0] == ev.PAUSED]:
            table.pause()
            log[-1] += max((event[2:] for event in pauses), key=len)  # Any end of a hand.


def _is_a_step(event: ev.Event) -> bool:
    if event[0] == ev.COUNTED:
        return bool(event[1].known != ALL)
    if event[0] == ev.ROLLED:
        return event[2] is None
    return event[0] not in (ev.SCORED, ev.SAID, ev.COMPARED, ev.PAUSED, ev.AFFIRMED)


def _is_spoken(table: Table, event: ev.Event) -> bool:
    """Whether it is something that the game has chosen to tell everyone, and that still holds."""
    if event[0] == ev.DENIED:
        return not any(card._has(event[2]) for card in table._piles[event[1].index])
    if event[0] == ev.AFFIRMED:
        _, places, _, cards, fewest, most = event
        held = [card for place in places for card in table._piles[place.index] if card in cards]
        return bool(fewest <= len(held) <= most)
    return event[0] in (ev.SAID, ev.COMPARED) or (event[0] == ev.ROLLED and event[2] is not None)


def _turn_down(table: Table, piles: _Piles, events: Sequence[ev.Event], insiders: int) -> None:
    """Hide what outsiders had been shown in a pile that has grown or shrunk.

    Where those cards now lie would tell them where in the pile the change was made.
    """
    shows = [each for each in ev.with_riders(events) if each[0] == ev.SHOWN]
    for old, new in piles:
        if len(old) == len(new) or new._place.zone.layout is FAN:
            continue
        for card in [card for card in new if table._marks.get(card, ALL) != ALL]:
            kept = insiders
            for _, cards, _, _, to in shows:
                kept |= to if card in cards else 0
            if mark := table._marks.pop(card) & kept:
                table._marks[card] = mark


def _sight(table: Table, pile: Pile, seat: int | None) -> tuple[Card | None, ...]:
    return tuple([card and table._book.faces[card] for card in table._seen_in(pile, seat)])


def _changes(before: Table, table: Table, piles: _Piles, seat: int | None) -> Iterator[ev.Sight]:
    """The piles that look different to a viewer, as they now look."""
    for old, new in piles:
        if (sight := _sight(table, new, seat)) != _sight(before, old, seat):
            yield new._place, sight


def _surplus(table: Table, these: _Seen, those: _Seen) -> list[Card]:
    """The faces among some cards that are not among others, in the order of the deck."""
    faces = table._book.faces
    more = [faces[card] for card in these if card]
    for card in filter(None, those):
        if faces[card] in more:
            more.remove(faces[card])
    return sorted(more, key=table._book.order)


class _End(NamedTuple):
    """One card more, or one fewer, in a pile."""

    place: Place
    shown: Card | None
    """Which it was, if everyone can tell."""
    card: Card | None
    """Which it was, for those who see the pile."""


def _ends(fuller: Table, emptier: Table, piles: _Piles) -> list[_End]:
    ends = []
    for many, few in piles:
        shown = _surplus(fuller, fuller._seen_in(many, None), emptier._seen_in(few, None))
        cards = _surplus(fuller, [*map(fuller._book.faces.get, many)], [*few, *shown])
        each = [_End(many._place, face, face) for face in shown]
        each += [_End(many._place, None, face) for face in cards]
        each += [_End(many._place, None, None)] * len(many)
        ends += each[: max(len(many) - len(few), 0)]
    return ends


def _net_moves(before: Table, table: Table, piles: _Piles) -> Iterator[ev.Event]:
    """Moves from the piles that have shrunk to those that have grown."""
    leaving = _ends(before, table, piles)
    arriving = _ends(table, before, [(new, old) for old, new in piles])
    pairs = []
    for start in [each for each in leaving if each.shown]:
        if end := next((each for each in arriving if each.shown is start.shown), None):
            leaving.remove(start)
            arriving.remove(end)
            pairs.append((start, end))
    for start, end in [*pairs, *zip(leaving, arriving, strict=True)]:
        yield ev.NETTED, end.shown or start.shown, start.place, end.place, start.card, end.card


def _net_shows(
    before: Table, table: Table, piles: _Piles, moves: Sequence[ev.Event]
) -> Iterator[ev.Event]:
    """The cards that have come into everyone's sight, or one seat's, other than by those moves."""
    for old, new in piles:
        place = new._place
        told = [move[1] for move in moves if move[3] is place]
        for seat in (None, *(each for each in table.seats if not place.seen & eye(each))):
            seen = [card for card in table._seen_in(new, seat) if card]
            faces, cards = _surplus(table, seen, [*before._seen_in(old, seat), *told]), []
            for card in seen:
                if (face := table._book.faces[card]) in faces:
                    faces.remove(face)
                    cards.append(card)
            if cards:
                viewers = ALL if seat is None else eye(seat)
                yield ev.SHOWN, tuple(cards), place, tuple(map(new.index, cards)), viewers
            told += cards if seat is None else []


def _net_counts(before: Table, table: Table, events: Sequence[ev.Event]) -> Iterator[ev.Event]:
    """The counters and the scores that everyone can tell have changed."""
    for address, cell in table._book.cells.items():
        old, new = before.counters._values[address], table.counters._values[address]
        if old != new and (cell.known == ALL or None in (old, new)):
            yield ev.COUNTED, cell, new
    for seat in table.seats:
        if points := sum(each[2] for each in events if each[:2] == (ev.SCORED, seat)):
            yield ev.SCORED, seat, points
