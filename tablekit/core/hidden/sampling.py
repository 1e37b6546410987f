"""Samples: whole tables that one seat cannot tell from the real one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from itertools import chain
from random import Random

import attrs

from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import FAN
from tablekit.core.hidden import deduction
from tablekit.core.hidden.facts import keep_to
from tablekit.core.hidden.knowledge import Knowledge
from tablekit.core.rulebook.places import Address
from tablekit.core.seating import ALL, eye
from tablekit.core.state import events as ev
from tablekit.core.state.state import Hint
from tablekit.core.state.table import Table


@attrs.frozen(eq=False)
class Dealer:
    """Deals samples of one moment for one seat. It holds nothing that the seat may not know."""

    known: Knowledge
    public: Table
    """A table with the public state of the real one."""
    seat: int | None
    marks: dict[tuple[int, int], int]
    """Who has been shown the card at (pile, index)."""
    hints: dict[tuple[int, int], tuple[Hint, ...]]
    room: dict[int, int]
    """How many unknown cards there are of each lot."""
    unknown: list[tuple[list[int], list[int]]]
    """The unknown cards, grouped with the lots that they may be in, tightest first."""

    @classmethod
    def of(cls, known: Knowledge, table: Table, seat: int | None) -> Dealer:
        """Join what the seat remembers to what it sees."""
        known, lapses, viewer = known.copy(), known.lapses, eye(seat)
        marks = {}
        for pile in table._piles:
            place, seen = pile._place, table._seen_in(pile, seat)
            known.see_pile(place, seen, whole=bool(place.seen & viewer))
            for index, card in enumerate(seen if table._marks else ()):
                if card and (mark := table._marks.get(card, 0)):
                    number = known.piles[place.index][index]
                    noticed = known.shown.get(number, 0) if place.seen & viewer else 0
                    if mark := mark if mark == ALL else mark & (viewer | noticed):
                        marks[place.index, index] = mark
        hints = _heed_hints(known, table, seat) if table._hints else {}
        if table._states or known.states:
            _see_states(known, table, seat)
        for address, cell in table._book.cells.items():
            if cell.known & viewer:
                known.counters[address] = table.counters._values[address]
        for other in () if table._question else table._to_act:
            if other != seat:
                deduction.from_turn(known, other, table.phase)
        public = Table(table._book, 0)
        public._follow(table)
        dealer = cls.from_memory(known, public, seat)
        if known.lapses > lapses or not dealer:
            known.forget()
            return cls.of(known, table, seat)
        dealer.marks.update(marks)
        dealer.hints.update(hints)
        return dealer

    @classmethod
    def from_memory(cls, known: Knowledge, public: Table, seat: int | None) -> Dealer | None:
        """A dealer that goes by what is remembered alone, unless no deal fits that."""
        room = Counter(lot for lot in chain(*known.piles) if lot < 0)
        groups: dict[tuple[int, ...], list[int]] = {}
        for number in sorted(set(range(len(known.book.cards))).difference(*known.piles)):
            lots = tuple([lot for lot in room if number in known.lots[lot]])
            groups.setdefault(lots, []).append(number)
        unknown = [(groups[lots], list(lots)) for lots in sorted(groups, key=len)]
        dealer = cls(known, public, seat, {}, {}, dict(room), unknown)
        return None if dealer._share_out(Random(0).random) is None else dealer

    def deal(self, seed: int, watched: bool) -> Table:
        """A table with the unknown cards and secret counters drawn afresh, and a new future."""
        rng = Random(seed)
        book = self.known.book
        shares = self._share_out(rng.random)
        assert shares is not None, "Dealer.of has found that a deal exists"
        for share in shares.values():
            share.sort(key=lambda _: rng.random())
        piles: list[list[Card]] = [
            [book.cards[each if each >= 0 else shares[each].pop()] for each in pile]
            for pile in self.known.piles
        ]
        if self.known.facts:
            keep_to(self.known.facts, piles, self._allowed, rng)
        table = Table(book, rng.getrandbits(128), piles)
        table._follow(self.public)
        table._past, table._watched = self.known.log, watched
        table._marks = {piles[pile][index]: mark for (pile, index), mark in self.marks.items()}
        table._hints = {piles[pile][index]: told for (pile, index), told in self.hints.items()}
        for number, state in self.known.states.items():
            table._restate(book.cards[number], state)
        table.counters._values.update(self.known.counters)
        for address, value in self.known.counters.items():
            if value is ev.SECRET:
                guess_counter(table, address, rng)
        if self.known.doubts.odds:
            self.known.doubts.guess(table, self.seat, rng)
        return table

    @cached_property
    def _allowed(self) -> dict[tuple[int, int], frozenset[Card]]:
        """For each position whose card is unknown, the cards that it may be."""
        cards = self.known.book.cards
        lots = {lot: frozenset(cards[n] for n in self.known.lots[lot]) for lot in self.room}
        return {
            (index, at): lots[each]
            for index, pile in enumerate(self.known.piles)
            for at, each in enumerate(pile)
            if each < 0
        }

    def _share_out(self, random: Callable[[], float]) -> dict[int, list[int]] | None:
        """Give each unknown card to a lot that it may be in, or None if that cannot be done."""
        shares: dict[int, list[int]] = {lot: [] for lot in self.room}
        room = dict(self.room)
        for numbers, lots in self.unknown:
            # One entry for each free space, so that a lot's chance is its share of the room.
            spaces: list[int] = []
            for lot in lots:
                spaces += [lot] * room[lot]
            if len(lots) > 1:
                spaces.sort(key=lambda _: random())
                numbers = sorted(numbers, key=lambda _: random())
            for number, lot in zip(numbers, spaces, strict=False):
                shares[lot].append(number)
                room[lot] -= 1
            for number in numbers[len(spaces) :]:
                if not self._squeeze_in(number, shares, room, set(), random):
                    return None
        return shares

    def _squeeze_in(
        self,
        number: int,
        shares: dict[int, list[int]],
        room: dict[int, int],
        tried: set[int],
        random: Callable[[], float],
    ) -> bool:
        """Find a card a lot, moving others on if need be: an augmenting path."""
        for lot in sorted(room, key=lambda _: random()):
            if lot in tried or number not in self.known.lots[lot]:
                continue
            tried.add(lot)
            if room[lot]:
                room[lot] -= 1
                shares[lot].append(number)
                return True
            for other in sorted(shares[lot], key=lambda _: random()):
                if self._squeeze_in(other, shares, room, tried, random):
                    shares[lot][shares[lot].index(other)] = number
                    return True
        return False


def guess_counter(table: Table, address: Address, rng: Random) -> None:
    """Give a secret counter one of the values that it might hold."""
    cell = table._book.cells[address]
    values = cell.counter.values
    values = values(table, cell.owner) if callable(values) else values
    table.counters._values[address] = values[int(rng.random() * len(values))]


def _heed_hints(
    known: Knowledge, table: Table, seat: int | None
) -> dict[tuple[int, int], tuple[Hint, ...]]:
    """Narrow what a seat knows by the hints that it sees on cards, and give those by position."""
    found, viewer = {}, eye(seat)
    for pile in table._piles:
        place, cards = pile._place, table._as_listed(pile, seat)
        told = [[h for h in table._hints.get(card, ()) if h.viewers & viewer] for card in cards]
        if any(told) and place.zone.layout is FAN and not any(table._seen_in(pile, seat)):
            known.mix(place)
        for index, hints in enumerate(told):
            if hints:
                found[place.index, index] = tuple(hints)
                known.narrow(place, index, (hint[:3] for hint in hints))
    return found


def _see_states(known: Knowledge, table: Table, seat: int | None) -> None:
    """Take the counters of the cards in sight. One out of sight keeps only its lasting ones."""
    book = known.book
    settled: set[int] = set()
    for pile, numbers in zip(table._piles, known.piles, strict=True):
        for card, number in zip(table._seen_in(pile, seat), numbers, strict=True):
            if card:
                known.see_state(number, table._states.get(card, book.blank), settled)
                settled.add(number)
    for number in set(known.states).difference(*known.piles):
        known.states[number] = book.rested(known.states[number])


def allows_the_truth(known: Knowledge, table: Table, seat: int | None) -> bool:
    """Whether the real deal is still among those that the seat thinks possible."""
    known = Dealer.of(known, table, seat).known
    for pile in table._piles:
        known.see_pile(pile._place, pile, whole=bool(pile._place.seen & eye(seat)))
    return not known.lapses
