"""What one seat knows of where the cards are, folded from its own log and from nothing else."""

from collections.abc import Container, Iterable, Sequence
from itertools import chain, product
from typing import Any, Self

import attrs

from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import FAN
from tablekit.core.hidden.doubts import Doubts
from tablekit.core.hidden.facts import Fact
from tablekit.core.rulebook.book import CardState, Rulebook
from tablekit.core.rulebook.places import Address, Place, address_of
from tablekit.core.seating import ALL
from tablekit.core.state import events as ev

_NO_NEWS = frozenset({ev.PLAYED, ev.STEPPED, ev.SAID, ev.PAUSED})


@attrs.define
class Knowledge:
    """For each card in each pile, either which card it is or the lot that it is one of.

    A card is its number in `book.cards`; a lot's number is negative. Copies of a card cannot
    be told apart, so which copy a number means is of our choosing.
    """

    book: Rulebook
    piles: list[list[int]]
    lots: dict[int, frozenset[int]]
    counters: dict[Address, Any]
    scores: list[float]
    log: ev.Past | None = None
    """The seat's own log, as far as it is folded in."""
    states: dict[int, CardState] = attrs.field(factory=dict)
    """The counters that were last seen on each card."""
    doubts: Doubts = attrs.field(factory=Doubts)
    facts: tuple[Fact, ...] = ()
    studied: frozenset[ev.Cause] = frozenset()
    """The moves and steps of which it has worked out what they write on hidden cards."""
    shown: dict[int, int] = attrs.field(factory=dict)
    """To whom it has noticed each card being shown."""
    lapses: int = 0
    """How often a contradiction, as from an unsound deduction, has made the seat forget."""

    @classmethod
    def at_start(cls, book: Rulebook) -> Self:
        """Before the first shuffle everyone knows where everything is."""
        piles = [[book.numbers[card] for card in pile] for pile in book.start]
        counters: dict[Address, Any] = dict(book.start_counters)
        for address, cell in book.cells.items():
            if cell.known != ALL and counters[address] is not None:
                counters[address] = ev.SECRET  # A step may set it, and leave no entry.
        return cls(book, piles, {}, counters, [0] * len(book.seating.seats))

    def copy(self) -> "Knowledge":
        """An independent copy."""
        return Knowledge(
            self.book,
            [list(pile) for pile in self.piles],
            self.lots.copy(),
            self.counters.copy(),
            self.scores.copy(),
            self.log,
            self.states.copy(),
            self.doubts.copy(),
            self.facts,
            self.studied,
            self.shown.copy(),
            self.lapses,
        )

    def forget(self) -> None:
        """Keep only how many cards are in each pile."""
        self.piles = [[-1] * len(pile) for pile in self.piles]
        self.lots = {-1: frozenset(range(len(self.book.cards)))}
        self.lapses += 1

    def fold(self, event: ev.Event) -> None:
        """Take in one event of the seat's own log."""
        match event:
            case _ if event[0] in _NO_NEWS:
                pass
            case ev.MOVED, cards, origin, place, at, _ if at != ev.NET:
                self._move(cards, origin, place, at)
            case ev.TUCKED, place, count, depth:
                self.piles[place.index] = ev.tucked(self.piles[place.index], count, depth)
                self.doubts.rearrange(place, lambda odds: ev.tucked(odds, count, depth))
            case ev.SHUFFLED, place:
                for number in self.shown.keys() & self.piles[place.index]:
                    del self.shown[number]
                self.mix(place)
            case ev.SHOWN, cards, place, indexes, to if any(cards):
                self.see(place, cards, indexes)
                for number in (self.piles[place.index][index] for index in indexes or ()):
                    self.shown[number] = to and self.shown.get(number, 0) | to
            case ev.DENIED, place, traits:
                cards = self.book.cards
                self.rule_out(place, (n for n in self.possible(place) if cards[n]._has(traits)))
            case ev.AFFIRMED, places, _, cards, fewest, most:
                self.facts += (Fact(places, cards, fewest, most),)
            case ev.COUNTED, cell, value:
                self.counters[address_of(cell.counter.name, cell.owner)] = value
            case ev.NOTED, card, place, index, name, value, before, _ if card:
                self.see(place, [card], None if index is None else [index])
                number = self.piles[place.index][index or 0]
                self.see_state(number, before)
                self.states[number] = self._with(before, name, value)
                self.doubts.learn(name, value)
                self.doubts.mark(place, name, len(self.piles[place.index]), 0, index)
            case ev.NOTED, _, place, index, name, _, _, _:
                self.doubts.mark(place, name, len(self.piles[place.index]), 1, index)
            case ev.CLEARED, name:
                self.doubts.clear(name)
                (start,) = (each.start for each in self.book.card_counters if each.name == name)
                self.states = {n: self._with(was, name, start) for n, was in self.states.items()}
            case ev.HINTED, place, indexes, traits, verdicts, _ if indexes:
                for index, holds in zip(indexes, verdicts, strict=True):
                    self.narrow(place, index, zip(traits, traits.values(), holds, strict=True))
            case ev.SCORED, seat, points:
                self.scores[seat] += points
        if type(event) is ev.Laden:
            for _, rider in event.riders:
                self.fold(rider)

    def allow_for(
        self, steps: Sequence[ev.Event] | None, sights: Sequence[ev.Sight], viewer: int
    ) -> None:
        """Take in a secret move, which may have taken any of these steps or, with None, any at all.

        `sights` are the piles that look different after it.
        """
        book, changed = self.book, dict(sights)
        if steps is None:
            ways = {*product(book.places, book.places)}
            steps = [(ev.COUNTED, cell) for cell in book.cells.values()]
        else:
            ways = {step[2:4] for step in steps if step[0] == ev.MOVED}
            ways |= {(step[1], step[1]) for step in steps if step[0] in (ev.SHUFFLED, ev.TUCKED)}
        resized = {place for place, cards in sights if len(cards) != len(self.piles[place.index])}
        if not resized <= {*chain(*ways)}:  # The trials have missed what really happened.
            ways |= {*product(changed, changed)}
        sources = _sources(ways)
        stirred = [each for each in book.places if each in sources]
        held = {p: self.possible(p) for p in stirred if p in changed or not p.seen & viewer}
        for place in held:
            lot = self._new_lot(frozenset().union(*(held.get(each, ()) for each in sources[place])))
            size = len(changed.get(place, self.piles[place.index]))
            self.piles[place.index] = [lot] * size
            self.doubts.mix(place, size)
        self._drop_unused_lots()
        self.facts = tuple(fact for fact in self.facts if held.keys().isdisjoint(fact.places))
        for place, cards in sights:
            self.see_pile(place, cards, whole=bool(place.seen & viewer))
        self._allow_for_counters(steps, viewer)

    def possible(self, place: Place) -> frozenset[int]:
        """The cards that may be in a place."""
        pile = set(self.piles[place.index])
        known = frozenset(number for number in pile if number >= 0)
        return known.union(*(self.lots[lot] for lot in pile - known))

    def mix(self, place: Place) -> None:
        """Lose track of the order of a pile."""
        pile = self.piles[place.index]
        if self.doubts.odds:
            self.doubts.mix(place, len(pile))
        if len(set(pile)) > 1:
            pile[:] = [self._new_lot(self.possible(place))] * len(pile)
            self._drop_unused_lots()

    def rule_out(self, place: Place, numbers: Iterable[int]) -> None:
        """Learn that none of these cards is among the unknown ones of a place."""
        pile, gone = self.piles[place.index], frozenset(numbers)
        smaller = {
            lot: self._new_lot(self.lots[lot] - gone)
            for lot in sorted(set(pile))
            if lot < 0 and self.lots[lot] & gone
        }
        if smaller:
            pile[:] = [smaller.get(each, each) for each in pile]
            self._drop_unused_lots()

    def narrow(self, place: Place, index: int, hints: Iterable[tuple[str, Any, bool]]) -> None:
        """Learn which traits the card at an index has, and which it has not."""
        told = list(hints)

        def fitting() -> frozenset[int]:
            entry = self.piles[place.index][index]
            maybe = self.lots.get(entry, [entry])
            cards = ((number, self.book.cards[number]) for number in maybe)
            return frozenset(n for n, c in cards if all(c._has({t: v}) == h for t, v, h in told))

        if not (numbers := fitting()):
            self.forget()
            numbers = fitting()
        pile = self.piles[place.index]
        if pile[index] < 0 and numbers != self.lots[pile[index]]:
            pile[index] = self._new_lot(numbers)
            self._drop_unused_lots()

    def see_state(self, number: int, state: CardState, settled: Container[int] = ()) -> None:
        """Learn a card's counters. If we thought another copy had them, we had the two mixed up."""
        blank, book = self.book.blank, self.book
        if (was := self.states.get(number, blank)) != state:
            for other in sorted(book.copies[book.faces[book.cards[number]]]):
                if self.states.get(other, blank) == state and other not in settled:
                    self.states[other] = was
                    break
            self.states[number] = state

    def see(
        self, place: Place, cards: Sequence[Card | None], indexes: Sequence[int] | None
    ) -> None:
        """Learn that cards are at these indexes of a place or, with None, somewhere in it."""
        if indexes is None:
            self.mix(place)
            indexes = range(len(cards))
        # A sample puts other seats' fans in a new order, which may surprise those seats.
        if any(cards) and not self._pin_all(place, cards, indexes):
            self.mix(place)
            if not self._pin_all(place, cards, indexes):
                self.forget()
                self._pin_all(place, cards, indexes)

    def see_pile(self, place: Place, cards: Sequence[Card | None], whole: bool) -> None:
        """Learn a pile as a view shows it. Unless a fan is seen `whole`, its order is not real."""
        if any(cards):
            in_order = whole or place.zone.layout is not FAN
            self.see(place, cards, range(len(cards)) if in_order else None)

    def _move(
        self, cards: Sequence[Card | None], origin: Place, place: Place, at: int | None
    ) -> None:
        size, count = len(self.piles[origin.index]), len(cards)
        if at == ev.DRAWN:
            indexes = range(size - 1, size - 1 - count, -1)
        else:
            start = 0 if at is None or at == ev.BOTTOM else at
            indexes = range(start, start + count)
        self.see(origin, cards, None if at is None else indexes)
        source = self.piles[origin.index]
        moved = [source[index] for index in indexes]
        del source[min(indexes) : max(indexes) + 1]
        self.piles[place.index] += moved
        if self.facts:
            facts = (fact.after(cards, origin, place) for fact in self.facts)
            self.facts = tuple(fact for fact in facts if fact.says_anything(self.piles))
        for number in self.shown.keys() & moved if self.shown else ():
            del self.shown[number]
        if self.book.card_counters:
            leaves = origin.is_apart_from(place)
            for number in self.states.keys() & moved if leaves else ():
                self.states[number] = self.book.rested(self.states[number])
            if self.doubts.odds:
                kept = [c.name for c in self.book.card_counters if c.lasting or not leaves]
                self.doubts.move(origin, indexes, place, len(self.piles[place.index]), kept)

    def _allow_for_counters(self, steps: Sequence[ev.Event], viewer: int) -> None:
        for cell in (step[1] for step in steps if step[0] == ev.COUNTED):
            address = address_of(cell.counter.name, cell.owner)
            if not cell.known & viewer and self.counters[address] is not None:
                self.counters[address] = ev.SECRET
        notes = [step for step in steps if step[0] == ev.NOTED]
        for _, _, place, _, name, value, _, _ in notes:
            self.doubts.learn(name, value)
            if size := len(self.piles[place.index]):
                self.doubts.mark(place, name, size, 1 / len(notes), None)

    def _with(self, state: CardState, name: str, value: Any) -> CardState:
        pairs = zip(self.book.card_counters, state, strict=True)
        return tuple(value if counter.name == name else held for counter, held in pairs)

    def _pin_all(self, place: Place, cards: Sequence[Card | None], indexes: Sequence[int]) -> bool:
        pile = self.piles[place.index]
        for nth, card in enumerate(cards):
            if card and not self._pin(pile, indexes[nth], card):
                return False
        return True

    def _pin(self, pile: list[int], index: int, card: Card) -> bool:
        """Learn which card one is; False if it was thought that it could not be."""
        copies, lots = self.book.copies[self.book.faces[card]], self.lots
        if pile[index] >= 0:
            return pile[index] in copies
        maybe = copies & lots[pile[index]]
        if not maybe:
            return False
        # Say it was the copy with the fewest other places to be. If it was really another,
        # the two swap names, so the others may be wherever this one might have been.
        number, *others = sorted(maybe)
        if others:
            number = min(number, *others, key=lambda each: sum(each in x for x in lots.values()))
        for lot, held in lots.items():
            if number in held:
                lots[lot] = (held | maybe if others else held) - {number}
        pile[index] = number
        return True

    def _new_lot(self, numbers: frozenset[int]) -> int:
        lot = min(self.lots, default=0) - 1
        self.lots[lot] = numbers
        return lot

    def _drop_unused_lots(self) -> None:
        in_use = set(chain(*self.piles))
        self.lots = {lot: held for lot, held in self.lots.items() if lot in in_use}


def _sources(ways: Iterable[tuple[Place, Place]]) -> dict[Place, set[Place]]:
    """For each place at either end of these ways, all from which a card can reach it."""
    sources: dict[Place, set[Place]] = {}
    for origin, place in ways:
        sources.setdefault(origin, {origin})
        sources.setdefault(place, {place}).add(origin)
    for via, further in sources.items():
        for nearer in sources.values():
            if via in nearer:
                nearer |= further
    return sources
