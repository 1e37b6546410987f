"""The verbs by which rules move cards and show them. Each records an event."""

from collections.abc import Iterable, Sequence

from tablekit.core import randomness
from tablekit.core.declare.cards import Card, Scalar
from tablekit.core.declare.zones import EVERYONE, RESERVE, Who
from tablekit.core.rulebook.places import Place
from tablekit.core.seating import ALL, eye
from tablekit.core.state.events import (
    BOTTOM,
    DENIED,
    DRAWN,
    HINTED,
    MOVED,
    SHOWN,
    SHUFFLED,
    TALLIED,
    TUCKED,
    laden,
    ride,
    riders_on,
    tucked,
    witnesses,
)
from tablekit.core.state.piles import Pile
from tablekit.core.state.state import NO_CARDS, Due, Hint, State
from tablekit.core.text import unknown

# A Pile refuses these, so that no game changes one behind the log's back.
_append, _extend, _pop = list.append, list.extend, list.pop
_clear, _delete = list.clear, list.__delitem__
_Held = tuple[Pile, tuple[Card, ...], tuple[int, ...]]
"""A pile, some of its cards, and their indexes."""


class CardVerbs(State):
    """The part of a `Table` that handles cards."""

    __slots__ = ()

    # Most moves of most games carry one card between zones that need no more done. `move` and
    # `draw` do that themselves, and take `face_up` by position too, as Python then calls faster.

    def move(self, cards: Card | Iterable[Card], to: Pile, face_up: bool = False) -> None:
        """Put a card, or cards in their order, on top of a pile.

        A card is then seen by those who see its new zone or, if `face_up`, by everyone.
        """
        try:
            place = to._place
        except AttributeError:
            raise _not_a_pile(to) from None
        if isinstance(cards, Card):
            where = self._where
            try:
                source = self._piles[where[cards]]
            except KeyError:
                raise LookupError(f"card {cards} is in no deck; cards are made at load") from None
            at, origin = source.index(cards), source._place
            if not (origin.is_plain and place.is_plain):
                self._shift((cards,), source, to, at, face_up)
                return
            _append(to, _pop(source, at))
            where[cards], seen = place.index, None
            if face_up or cards in self._marks:
                before = origin.seen | self._marks.pop(cards, 0)
                seen = [before], [ALL if face_up else place.seen]
                if face_up:
                    self._marks[cards] = ALL
            self._events.append((MOVED, (cards,), origin, place, at, seen))
            if self._states and origin.is_apart_from(place):
                self._change_zone((cards,), origin, place)
        elif type(cards) is Pile:
            if len(cards) == 1:
                self.move(cards[0], to, face_up)
            elif cards:
                self._shift(tuple(cards), cards, to, 0, face_up)
        elif type(cards) in (list, tuple) or (
            isinstance(cards, Iterable) and not isinstance(cards, str)
        ):
            for card in list(cards):
                self.move(card, to, face_up)
        else:
            raise TypeError(f"a card or several cards can move, but not {cards!r}")

    def draw(self, source: Pile, to: Pile, count: int = 1, face_up: bool = False) -> list[Card]:
        """Take `count` cards one by one from the top, or as many as there are, and list them."""
        try:
            origin, place = source._place, to._place
        except AttributeError:
            raise _not_a_pile(to if isinstance(source, Pile) else source) from None
        if count == 1 and source and origin.is_plain and place.is_plain and not face_up:
            card = _pop(source)
            if card not in self._marks and card not in self._states:
                _append(to, card)
                self._where[card] = place.index
                self._events.append((MOVED, (card,), origin, place, DRAWN, None))
                return [card]
            _append(source, card)
        drawn = source[: -count - 1 : -1] if count > 0 else []
        if drawn:
            self._shift(tuple(drawn), source, to, DRAWN, face_up)
        if len(drawn) < count and self._refill(source):
            drawn += self.draw(source, to, min(count - len(drawn), len(source)), face_up)
        return drawn

    def insert(
        self, cards: Card | Iterable[Card], to: Pile, depth: int, face_up: bool = False
    ) -> None:
        """Put cards, in their order, under `depth` others, or at the bottom if there are fewer.

        In a secret move, only the mover knows how deep they went.
        """
        if depth < 0:
            raise ValueError(f"a depth is counted down from the top, so it cannot be {depth}")
        run = cards if type(cards) is Pile else [cards] if isinstance(cards, Card) else list(cards)
        count = len(run)
        self.move(run, to, face_up)
        if count and (depth := min(depth, len(to) - count)):
            list.__setitem__(to, slice(None), tucked(to, count, depth))
            self._events.append((TUCKED, to._place, count, depth))

    def new_group(self, cards: Card | Iterable[Card], zone: str, owner: int | None = None) -> Pile:
        """Lay cards out as a new group, whose counters are at their starts, and give its pile.

        `owner` is the seat or team, if each has the zone.
        """
        piles, declared = self.every(zone, owner), self._book.zones[zone]
        if not declared.groups:
            raise LookupError(f"zone {zone!r} has no groups; declare it with groups=")
        if bool(declared.per) == (owner is None):
            raise LookupError(
                f"a group of {zone!r} {'needs its' if declared.per else 'has no'} owner"
            )
        if (pile := next((each for each in piles if not each), None)) is None:
            raise LookupError(f"zone {zone!r} has all its {len(piles)} groups; raise its groups=")
        self.counters.reset(*self._book.group_counters.get(pile._place.index, ()))
        self.move(cards, pile)
        return pile

    def create(self, name: str, to: Pile, count: int = 1) -> list[Card]:
        """Bring cards of a name out of the reserve, or as many as it has left, and list them."""
        if name not in self._book.named:
            raise LookupError(unknown("card", name, self._book.named))
        created = [card for card in self._reserve if card.name == name][: max(count, 0)]
        self.move(created, to)
        return created

    def destroy(self, cards: Card | Iterable[Card]) -> None:
        """Put cards in the reserve, as good as new. Everyone sees which they were."""
        for card in [cards] if isinstance(cards, Card) else list(cards):
            self.move(card, self._reserve)
            if card in self._states:
                self.counters.reset(*[(each.name, card) for each in self._book.card_counters])

    @property
    def _reserve(self) -> Pile:
        if RESERVE not in self._book.zones:
            raise LookupError("there is no reserve; add a Deck(cards, RESERVE) to tablekit_decks")
        return self[RESERVE]

    def deal(self, source: Pile, piles: Sequence[Pile], count: int | None = None) -> None:
        """Deal `count` cards to each pile, or the whole source as evenly as it goes round."""
        share, extra = divmod(len(source), len(piles)) if count is None else (count, 0)
        for pile in piles:
            self.draw(source, pile, share + 1 if extra > 0 else share)
            extra -= 1

    def gather(self, piles: Iterable[Pile], to: Pile) -> None:
        """Put all the cards of these piles on another."""
        for pile in list(filter(None, piles)):
            self.move(pile, to)

    def rotate(self, piles: Sequence[Pile]) -> None:
        """Pass each pile's cards to the next, and the last's to the first. Two piles swap."""
        runs = [tuple(pile) for pile in piles]
        for run, source, to in zip(runs, piles, [*piles[1:], *piles[:1]], strict=True):
            if run and source is not to:
                self._shift(run, source, to, BOTTOM, face_up=False)

    def shuffle(self, pile: Pile) -> None:
        """Shuffle a pile. Cards that were turned up or shown are hidden again."""
        order = randomness.shuffled(pile, self._seed, self._rolls)
        if pile._place.shows_ends:
            self._disturb(pile).clear()
        if self._effect:
            order = self._effect.shuffled(self, order)
        list.__setitem__(pile, slice(None), order)
        self._rolls += 1
        for card in pile if self._marks or self._hints else ():
            self._marks.pop(card, None)
            self._hints.pop(card, None)
        self._events.append((SHUFFLED, pile._place))
        if self._watched:
            ride(self._events, 0, (TALLIED, tuple(self._scores)))

    def reveal(
        self,
        cards: Card | Iterable[Card],
        to: int | Iterable[int] | None = None,
        *,
        unnoticed: bool = False,
    ) -> None:
        """Turn cards up where they lie, or show them `to` some seats, until they next move.

        If that goes `unnoticed`, nobody else can tell that it has happened.
        """
        viewers = ALL if to is None else self._eyes(to)
        if not viewers:
            return
        if not unnoticed or to is None:
            self._mark(cards, viewers)
            return
        for pile, held, indexes in self._by_pile([cards] if isinstance(cards, Card) else cards):
            if pile._place.seen:
                self._unnoticed = self._unnoticed.union(set(held).difference(self._marks))
            for card in held:
                self._marks[card] = self._marks.get(card, 0) | viewers
            ride(self._events, viewers, (SHOWN, held, pile._place, indexes, viewers))

    def hide(self, cards: Card | Iterable[Card]) -> None:
        """Turn cards down again, so that only their zone says who sees them."""
        self._mark(cards, 0)

    def deny(self, pile: Pile, **traits: Scalar) -> None:
        """Let everyone know that a pile has no card with these traits. Samples keep to it."""
        held: Iterable[Card] = pile
        for fact in traits.items():
            held = self._book.having.get(fact, NO_CARDS).intersection(held)
        if held:
            raise ValueError(f"{pile._place.key} does hold a card with {traits}")
        self._events.append((DENIED, pile._place, traits))

    def tell(
        self, seat: int | Who, cards: Card | Iterable[Card], /, **traits: Scalar
    ) -> list[Card]:
        """Tell a seat, or EVERYONE, which of some cards have these traits, and list those.

        That the others do not is told too. It all stays on the cards until they are shuffled.
        """
        if not traits or not (seat is EVERYONE or seat in self.seats):
            raise TypeError('tell takes a seat, cards and traits: tell(seat, hand, suit="H")')
        told = [cards] if isinstance(cards, Card) else list(cards)
        viewers, hints = eye(seat) if isinstance(seat, int) else ALL, self._hints
        holds: dict[Card, tuple[bool, ...]] = dict.fromkeys(told, ())
        for trait, value in traits.items():
            having = self._book.having.get((trait, value), NO_CARDS)
            no, yes = Hint(trait, value, False, viewers), Hint(trait, value, True, viewers)
            for card in holds:
                hint, earlier = yes if card in having else no, hints.get(card, ())
                holds[card] += (hint is yes,)
                if hint not in earlier:
                    hints[card] = (*earlier, hint)
        for pile, held, indexes in self._by_pile(cards if type(cards) is Pile else told):
            verdicts = tuple(map(holds.get, held))
            self._events.append((HINTED, pile._place, indexes, traits, verdicts, viewers))
        return [card for card in told if False not in holds[card]]

    def _shift(
        self, cards: tuple[Card, ...], source: Pile, to: Pile, at: int, face_up: bool
    ) -> None:
        """Move a run of cards that starts at index `at` or at the BOTTOM, or was DRAWN."""
        origin, place, where, marks = source._place, to._place, self._where, self._marks
        showing, index = self._disturb(source) if origin.shows_ends else {}, place.index
        if place.shows_ends:
            self._disturb(to)
        if len(cards) == len(source):
            _clear(source)
        elif at == DRAWN:
            _delete(source, slice(-len(cards), None))
        elif at == BOTTOM:
            _delete(source, slice(len(cards)))
        else:
            _delete(source, slice(at, at + len(cards)))
        _extend(to, cards)
        for card in cards:
            where[card] = index
        seen = None
        if (
            face_up
            or (marks and not marks.keys().isdisjoint(cards))
            or (showing and not showing.keys().isdisjoint(cards))
        ):
            before: list[int] = []
            seen = before, [ALL if face_up else place.seen] * len(cards)
            for card in cards:
                before.append(origin.seen | marks.pop(card, 0) | showing.pop(card, 0))
                if face_up:
                    marks[card] = ALL
        self._events.append((MOVED, cards, origin, place, at, seen))
        if (self._states or origin.on_leave or place.on_enter) and origin.is_apart_from(place):
            self._change_zone(cards, origin, place)

    def _change_zone(self, cards: Iterable[Card], origin: Place, place: Place) -> None:
        """Reset the cards' counters, and line up their triggers."""
        for card in cards:
            if state := self._states.get(card):
                self._restate(card, self._book.rested(state))
            if origin.on_leave:
                self._due += (Due(card, origin, place, False, state),)
            if place.on_enter:
                self._due += (Due(card, origin, place, True),)

    def _disturb(self, pile: Pile) -> dict[Card, int]:
        """Note that a pile's ends may change, and give who saw the cards that were there."""
        if self._disturbed is None:
            self._disturbed = {}
        if (index := pile._place.index) not in self._disturbed:
            self._disturbed[index] = len(self._events), self._ends(pile)
        return self._disturbed[index][1]

    def _show_ends(self) -> None:
        """Record the cards that have come to rest at the ends of piles.

        It waits until an effect finishes or asks, so that none is seen on its way past.
        """
        disturbed, self._disturbed = self._disturbed or {}, None
        for index in sorted(disturbed):
            pile, (since, showing) = self._piles[index], disturbed[index]
            for card, viewers in self._ends(pile).items():
                if viewers & ~showing.get(card, 0):
                    self._expose(card, pile, viewers, since)

    def _expose(self, card: Card, pile: Pile, viewers: int, since: int) -> None:
        """Show a card as it landed, if it has lain there since; or else where it lies."""
        events, place = self._events, pile._place
        for at in range(len(events) - 1, since - 1, -1):
            event = events[at]
            if event[0] == MOVED and event[3] is place and card in event[1]:
                before, after = witnesses(event)
                if viewers & ~before[nth := event[1].index(card)]:
                    after = [*after[:nth], after[nth] | viewers, *after[nth + 1 :]]
                    seen = (*event[:5], (before, after))
                    events[at] = seen if type(event) is tuple else laden(seen, riders_on(event))
                return
            if event[0] in (MOVED, TUCKED, SHUFFLED) and place in event[1:3]:
                break
        events.append((SHOWN, (card,), place, (pile.index(card),), viewers))

    def _eyes(self, seats: int | Iterable[int]) -> int:
        """Some seats, as a set of viewers."""
        if type(seats) is int and seats in self.seats:
            return eye(seats)
        several = {*seats} if isinstance(seats, Iterable) else {seats}
        if strangers := several.difference(self.seats):
            raise LookupError(f"there is no seat {strangers.pop()!r}")
        return sum(map(eye, several))

    def _mark(self, cards: Card | Iterable[Card], viewers: int) -> None:
        marks = self._marks
        if self._unnoticed:
            cards = (cards,) if isinstance(cards, Card) else tuple(cards)
            self._unnoticed = self._unnoticed.difference(cards)
        if isinstance(cards, Card):
            pile = self._piles[self._where[cards]]
            if viewers:
                marks[cards] = marks.get(cards, 0) | viewers
            elif cards in marks:
                del marks[cards]
            self._events.append((SHOWN, (cards,), pile._place, (pile.index(cards),), viewers))
            return
        for pile, held, indexes in self._by_pile(cards):
            for card in held:
                if viewers:
                    marks[card] = marks.get(card, 0) | viewers
                else:
                    marks.pop(card, None)
            self._events.append((SHOWN, held, pile._place, indexes, viewers))

    def _by_pile(self, cards: Iterable[Card]) -> Iterable[_Held]:
        if type(cards) is Pile:
            return ((cards, tuple(cards), tuple(range(len(cards)))),) if cards else ()
        found: dict[int, _Held] = {}
        for card in cards:
            at = self._where[card]
            pile, held, indexes = found.get(at) or (self._piles[at], (), ())
            found[at] = pile, (*held, card), (*indexes, pile.index(card))
        return found.values()

    def _refill(self, pile: Pile) -> bool:
        zone = pile._place.zone
        if zone.refill_from is None:
            return False
        place, spare, *others = pile._place, *self.every(zone.refill_from)
        for other in others:
            if other._place.owner == place.owner and other._place.slot in (None, place.slot):
                spare = other
        cards = tuple(spare[: max(len(spare) - zone.refill_leaves, 0)])
        if not cards:
            return False
        if zone.reshuffle:
            self._shift(cards, spare, pile, BOTTOM if zone.refill_leaves else 0, face_up=False)
            self.shuffle(pile)
        elif zone.refill_leaves:
            self.move(reversed(cards), pile)
        else:
            self._shift(cards[::-1], spare, pile, DRAWN, face_up=False)
        return True


def _not_a_pile(given: object) -> TypeError:
    return TypeError(f'cards move between piles, such as table["hand", seat], not {given!r}')
