"""The arguments of actions in a loaded game: what each offers, and how that is typed.

An effect is given values, such as the very card in a hand. A move holds keys, which name a value
the same way in every match and tell no copy of a card from another.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

from tablekit.core.declare.arguments import Argument, CardIn, CardsIn, OtherSeat, PositionIn, Text
from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import EVERYONE, OTHERS, TEAM
from tablekit.core.rulebook.places import Place

if TYPE_CHECKING:
    from tablekit.core.rulebook.book import Rulebook
    from tablekit.core.state.table import Table

Earlier = Sequence[Any]
"""The values of the arguments before this one."""


class Nth(NamedTuple):
    """The key of a card that differs from the first of its name, by its counters or its place."""

    face: Card
    number: int

    def __str__(self) -> str:
        return f"{self.face}#{self.number}"


@attrs.frozen(eq=False)
class Choice:
    """An argument whose values are its own keys: a word, a number, a slot, a seat or a position."""

    name: str
    argument: Argument
    domain: Sequence[Any]
    """Every key that it can ever take; for a set, those of single cards."""
    zones: tuple[str, ...] = ()
    """The zones in which its values lie."""
    seat_from: int | None = None
    slot_from: int | None = None
    """The indexes of the arguments that `of` names."""
    rows: tuple[int, ...] = ()
    """Each seat's pile, if it is simply a position in one of the seat's own."""
    _places: dict[tuple[int, int | None], list[Place]] = attrs.field(factory=dict, init=False)

    @property
    def is_fixed(self) -> bool:
        """Whether its candidates are always its whole domain."""
        return not isinstance(self.argument, CardIn | CardsIn | PositionIn | OtherSeat)

    @property
    def longest_text(self) -> int:
        """The most characters, if it takes a player's own words; else 0."""
        return self.argument.most if isinstance(self.argument, Text) else 0

    def candidates(self, table: Table, seat: int, earlier: Earlier) -> Sequence[Any]:
        """The values on offer before any rule is asked."""
        argument = self.argument
        if isinstance(argument, OtherSeat):
            others = [*table.playing]
            if seat in others and not argument.or_own:
                others.remove(seat)
            return others
        if isinstance(argument, PositionIn):
            (place,) = self.places(table._book, seat, earlier)
            return range(1, len(table._piles[place.index]) + 1)
        return self.domain

    def key(self, table: Table, seat: int, earlier: Earlier, value: Any) -> Any:
        """The key of a candidate."""
        return value

    def value(self, table: Table, seat: int, earlier: Earlier, key: Any) -> Any:
        """The candidate that a key names. LookupError means that a card is not there."""
        return key

    def typed(self, key: Any) -> str:
        """A key as it is typed. Seats are `p1`, `p2` and so on, since names are not ours."""
        return f"p{key + 1}" if isinstance(self.argument, OtherSeat) else str(key)

    def places(self, book: Rulebook, seat: int, earlier: Earlier) -> list[Place]:
        """Where this seat chooses a card, a position or a slot."""
        whose = seat if self.seat_from is None else earlier[self.seat_from]
        slot = None if self.slot_from is None else earlier[self.slot_from]
        if (places := self._places.get((whose, slot))) is None:
            of, team = getattr(self.argument, "of", None), book.seating.team(whose)
            places = self._places[whose, slot] = [
                place
                for name in self.zones
                for place in book.places[book.spans[name]]
                if slot is None or place.slot in (slot, None)
                if not place.zone.per
                or of is EVERYONE
                or (place.owner == (team if place.zone.per is TEAM else whose)) != (of is OTHERS)
            ]
        return places


@attrs.frozen(eq=False, kw_only=True)
class CardChoice(Choice):
    """One card. Its key is its face, or an `Nth`."""

    argument: CardIn | CardsIn
    faces: Mapping[Card, Card]
    is_numbered: bool
    """Whether equal cards can be different choices."""
    hands: tuple[int, ...]
    """Each seat's pile, if it simply chooses any card of one pile that it sees.

    For a set, no two of the game's cards may be equal either.
    """

    def candidates(self, table: Table, seat: int, earlier: Earlier) -> Sequence[Card]:
        """Of equal cards the first stands, or one that has been shown, which gives less away."""
        if self.hands and not table._marks:
            faces, firsts = self.faces, {}
            for card in table._piles[self.hands[seat]]:
                if faces[card] not in firsts:
                    firsts[faces[card]] = card
            return [*firsts.values()]
        return [group[0] for group in self.groups(table, seat, earlier)]

    def groups(self, table: Table, seat: int, earlier: Earlier) -> list[list[Card]]:
        """The cards on offer, with those that are the same choice together."""
        groups: dict[object, list[Card]] = {}
        taken = [card for each in earlier for card in (each if type(each) is tuple else (each,))]
        for card in self.visible(table, seat, earlier):
            if card not in taken:
                group = groups.setdefault(self._kind(table, card), [])
                group.insert(0 if card in table._marks else len(group), card)
        return [*groups.values()]

    def visible(self, table: Table, seat: int, earlier: Earlier) -> list[Card]:
        """Every card that the seat sees where it chooses, in order."""
        is_top = isinstance(self.argument, CardIn) and self.argument.top
        found: list[Card] = []
        for place in self.places(table._book, seat, earlier):
            pile = table._piles[place.index]
            seen = pile if place.seen >> seat & 1 else table._seen_in(pile, seat)
            found += filter(None, seen[-1:] if is_top else seen)
        return found

    def keys(self, table: Table, seat: int, earlier: Earlier) -> Mapping[Card, Card | Nth]:
        """The key of each card on offer."""
        if not self.is_numbered:
            return self.faces
        keys: dict[Card, Card | Nth] = {}
        named: dict[str, list[Card]] = {}
        for card in self.visible(table, seat, earlier):
            (alike := named.setdefault(card.name, [])).append(card)
            is_as_first = self._kind(table, card) == self._kind(table, alike[0])
            keys[card] = self.faces[card] if is_as_first else Nth(self.faces[card], len(alike))
        return keys

    def key(self, table: Table, seat: int, earlier: Earlier, value: Any) -> Any:
        return self.keys(table, seat, earlier)[value]

    def value(self, table: Table, seat: int, earlier: Earlier, key: Any) -> Any:
        if self.hands and not table._marks:
            pile, faces = table._piles[self.hands[seat]], self.faces
            for card in pile:
                if faces[card] is key:
                    return card
        keys = self.keys(table, seat, earlier)
        for card in self._all(table, seat, earlier):
            if keys[card] == key:
                return card
        raise LookupError(f"there is no {key} to choose")

    def _all(self, table: Table, seat: int, earlier: Earlier) -> list[Card]:
        return [card for group in self.groups(table, seat, earlier) for card in group]

    def _kind(self, table: Table, card: Card) -> object:
        return card if self.argument.distinct else (self.faces[card], table._states.get(card))


@attrs.frozen(eq=False, kw_only=True)
class SetChoice(CardChoice):
    """Several cards. Its candidates are single cards, and its values and keys are tuples."""

    argument: CardsIn
    count: tuple[int, int | None]

    def groups(self, table: Table, seat: int, earlier: Earlier) -> list[list[Card]]:
        """They come in the order of the game's deck, which is the order within every set."""
        if self.hands:
            return [[card] for card in self.in_hand(table, seat)]
        groups = CardChoice.groups(self, table, seat, earlier)
        return sorted(groups, key=lambda group: table._book.order(group[0]))

    def in_hand(self, table: Table, seat: int) -> list[Card]:
        """The cards on offer in that order, for a set that has `hands`."""
        return sorted(table._piles[self.hands[seat]], key=table._book.numbers.__getitem__)

    def candidates(self, table: Table, seat: int, earlier: Earlier) -> Sequence[Card]:
        return self._all(table, seat, earlier)

    def key(self, table: Table, seat: int, earlier: Earlier, value: Any) -> Any:
        return tuple(map(self.keys(table, seat, earlier).__getitem__, value))

    def value(self, table: Table, seat: int, earlier: Earlier, key: Any) -> Any:
        keys, wanted, found = self.keys(table, seat, earlier), list(key), []
        for card in self._all(table, seat, earlier):
            if keys[card] in wanted:
                wanted.remove(keys[card])
                found.append(card)
        if wanted:
            raise LookupError(f"there is no {wanted[0]} to choose")
        return tuple(found)

    def typed(self, key: Any) -> str:
        return " ".join(str(each or "?") for each in key) if type(key) is tuple else str(key)


def standing_for(groups: Iterable[Sequence[Card]], cards: Iterable[Card]) -> tuple[Card, ...]:
    """The one form of a set: in order, and with the first of any equal cards."""
    chosen = set(cards)
    return tuple(card for group in groups for card in group[: len(chosen.intersection(group))])


def face_in(key: Any) -> Any:
    """A key as `Move.args` gives it, with no number on a card."""
    if type(key) is tuple:
        return tuple(map(face_in, key))
    return key.face if type(key) is Nth else key
