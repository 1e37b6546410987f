"""The arguments of actions in a loaded game: what each offers, and how that is typed.

An effect is given values, such as the very card in a hand. A move holds keys, which name a value
the same way in every match, and tell equal cards apart only by what the chooser sees of them.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import compress
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

from tablekit.core.declare.actions import Rule
from tablekit.core.declare.arguments import Argument, CardIn, CardsIn, OtherSeat, PositionIn, Text
from tablekit.core.declare.cards import Card
from tablekit.core.declare.grids import Grid
from tablekit.core.declare.zones import EVERYONE, FAN, OTHERS, TEAM, TURN
from tablekit.core.rulebook.places import Place
from tablekit.core.rulebook.pools import Pool
from tablekit.core.seating import ALL

if TYPE_CHECKING:
    from tablekit.core.rulebook.book import Rulebook
    from tablekit.core.state.table import Table

Earlier = Sequence[Any]
"""The values of the arguments before this one."""


class Nth(NamedTuple):
    """The key of one of several cards of a name, counted among those that the seat sees."""

    face: Card
    number: int
    is_bare: bool = False
    """Whether it is the one that the name alone means, as when only it has been shown."""

    @property
    def name(self) -> str:
        """How it is typed."""
        return self.face.name if self.is_bare else f"{self.face.name}#{self.number}"

    def __str__(self) -> str:
        return self.name


_nth = lru_cache(maxsize=4_096)(Nth)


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

    @property  # To cache it, attrs would add a `__getattr__`, which slows every attribute.
    def is_fixed(self) -> bool:
        """Whether its candidates are always its whole domain."""
        return not isinstance(self.argument, (CardIn, CardsIn, PositionIn, OtherSeat))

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
                or of in (EVERYONE, TURN)
                or (place.owner == (team if place.zone.per is TEAM else whose)) != (of is OTHERS)
            ]
        return places


@attrs.frozen(eq=False)
class GroupChoice(Choice):
    """The slot of a group that is in use."""

    @property
    def is_fixed(self) -> bool:
        return False

    def candidates(self, table: Table, seat: int, earlier: Earlier) -> Sequence[Any]:
        places = self.places(table._book, seat, earlier)
        return [place.slot for place in places if table._piles[place.index]]


@attrs.frozen(eq=False)
class GridChoice(Choice):
    """It is typed by its name. Of a grid that grows, only the slots in play are on offer."""

    grid: Grid = attrs.field(kw_only=True)

    @property
    def is_fixed(self) -> bool:
        return not self.grid.grows

    def candidates(self, table: Table, seat: int, earlier: Earlier) -> Sequence[Any]:
        first = self.places(table._book, seat, earlier)[0].index
        return self.grid.in_play(compress(self.domain, table._piles[first:]))

    def typed(self, key: Any) -> str:
        return self.grid.name(key)


@attrs.frozen(eq=False, kw_only=True)
class CardChoice(Choice):
    """One card. Its key is its face, or an `Nth`.

    Equal cards with equal counters are one choice if they lie in one fan, which has no order.
    """

    argument: CardIn | CardsIn
    faces: Mapping[Card, Card]
    kinds: Mapping[Card, object]
    """What equal cards share: their face, or the trait by which they are `alike`."""
    tops: frozenset[str]
    """The zones in which only top cards are offered."""
    namesakes: Mapping[Card, frozenset[Card]]
    """For each card, all that have its name."""
    has_equals: bool
    """Whether a card's key can be anything but the card itself."""
    merges: bool
    """Whether two cards can be one choice."""
    is_placeless: bool
    """Whether equal cards with equal counters always are."""
    is_numbered: bool
    """Whether two cards of one name can be different choices."""
    follows_a_card: bool
    """Whether an earlier argument may have taken one of its cards."""
    piles: tuple[int, ...]
    """Each seat's pile, if it chooses from the whole of one pile that it sees."""

    def visible(self, table: Table, seat: int, earlier: Earlier) -> list[Card]:
        """Every card that the seat sees where it chooses, in order."""
        piles = table._piles
        if self.piles:
            return piles[self.piles[seat]][:]
        found: list[Card] = []
        viewer, tops = 1 << seat, self.tops
        for place in self.places(table._book, seat, earlier):
            if not (pile := piles[place.index]):
                continue
            is_top = tops and place.zone.name in tops
            if not place.seen & viewer:
                if is_top or place.shows_ends:
                    found += filter(None, table._seen_in(pile, seat)[-1 if is_top else 0 :])
                elif table._marks:
                    found += table._shown_in(pile, viewer)
            elif is_top:
                found.append(pile[-1])
            else:
                found += pile
        return found

    def untaken(self, cards: list[Card], earlier: Earlier) -> list[Card]:
        """Those of some cards that no earlier argument has taken."""
        if not self.follows_a_card:
            return cards
        taken = [card for each in earlier for card in (each if type(each) is tuple else (each,))]
        return [card for card in cards if card not in taken]

    def groups(self, table: Table, seat: int, earlier: Earlier) -> list[list[Card]]:
        """The cards on offer, with those that are the same choice together."""
        return self.grouped(table, self.untaken(self.visible(table, seat, earlier), earlier))

    def grouped(self, table: Table, cards: Sequence[Card]) -> list[list[Card]]:
        """Of equal cards, one that has been shown comes first, since it gives less away."""
        if not self.has_equals or self.argument.distinct:
            return [[card] for card in cards]
        kinds, states, marks = self.kinds, table._states, table._marks
        equals: dict[object, list[Card]] = {}
        for card in cards:
            if (kind := (kinds[card], states[card]) if card in states else kinds[card]) in equals:
                is_shown = card in marks and (marks[card] == ALL or card not in table._unnoticed)
                equals[kind].insert(0 if is_shown else len(equals[kind]), card)
            else:
                equals[kind] = [card]
        if len(equals) == len(cards) or self.is_placeless:
            return [*equals.values()]
        where, places = table._where, table._book.places
        groups: dict[object, list[Card]] = {}
        for equal in equals.values():
            for card in equal:
                is_in_fan = places[where[card]].zone.layout is FAN
                groups.setdefault((equal[0], where[card]) if is_in_fan else card, []).append(card)
        return [*groups.values()]

    def candidates(self, table: Table, seat: int, earlier: Earlier) -> Sequence[Card]:
        """The first of each group stands for it."""
        return [group[0] for group in self.groups(table, seat, earlier)]

    def keys(self, table: Table, seat: int, earlier: Earlier) -> Mapping[Card, Card | Nth]:
        """The key of each card on offer."""
        if not self.is_numbered:
            return self.faces
        return self.keys_among(table, self.visible(table, seat, earlier), earlier)

    def keys_among(
        self, table: Table, visible: Sequence[Card], earlier: Earlier
    ) -> Mapping[Card, Card | Nth]:
        """The same, given the cards that are `visible`."""
        if not self.is_numbered:
            return self.faces
        names = len({*map(self.namesakes.get, visible)})
        if names == len(visible) or (
            self.is_placeless
            and table._states.keys().isdisjoint(visible)
            and names == len({*map(self.faces.get, visible)})
        ):
            return self.faces
        keys = _Numbered()
        keys.source = self, table, tuple(visible), earlier
        return keys

    def numbered(
        self, table: Table, alike: list[Card], earlier: Earlier
    ) -> Mapping[Card, Card | Nth]:
        """The keys of the visible cards of one name. Saves hold them, so this cannot change.

        The bare name is for the first group that is equal to the first of the cards.
        """
        faces, states, first = self.faces, table._states, alike[0]
        keys: dict[Card, Card | Nth] = {first: faces[first]}
        if self.argument.distinct:
            for card in alike[1:]:
                keys[card] = _nth(faces[card], len(keys) + 1)
            return keys
        bare: object = faces[first], states.get(first)
        for group in self.grouped(table, self.untaken(alike, earlier)):
            face, number = faces[group[0]], alike.index(group[0]) + 1
            if (face, states.get(group[0])) == bare:
                bare = None
                keys |= dict.fromkeys(group, face if first in group else _nth(face, number, True))
            elif isinstance(self, SetChoice):
                keys |= {card: _nth(face, alike.index(card) + 1) for card in group}
            else:
                keys |= dict.fromkeys(group, _nth(face, number))
        return keys

    def key(self, table: Table, seat: int, earlier: Earlier, value: Any) -> Any:
        return self.keys(table, seat, earlier)[value]

    def value(self, table: Table, seat: int, earlier: Earlier, key: Any) -> Any:
        """Of equal cards it is the first that the rules allow, since one may ask for that card."""
        seen = table._piles[self.piles[seat]] if self.piles else self.visible(table, seat, earlier)
        alike, visible = self.namesakes[key.face if type(key) is Nth else key], []
        takes_any = self in table._stage.unjudged and not (table._marks or table._effect)
        for card in seen:
            if card in alike:
                if takes_any and self.faces[card] is key:
                    return card
                visible.append(card)
        if len(visible) == 1 and self.faces[visible[0]] is key and not self.follows_a_card:
            return visible[0]
        keys = self.keys_among(table, visible, earlier)
        is_one_group = keys is self.faces and visible and not self.follows_a_card
        if is_one_group and keys[visible[0]] is key and table._marks.keys().isdisjoint(visible):
            return self._allowed(table, seat, earlier, visible)
        for group in self.grouped(table, self.untaken(visible, earlier)):
            if keys[group[0]] == key:
                return self._allowed(table, seat, earlier, group) if group[1:] else group[0]
        raise LookupError(f"there is no {key} to choose")

    def _allowed(self, table: Table, seat: int, earlier: Earlier, group: list[Card]) -> Card:
        for offer in (table._effect or table._stage).offers:
            if self in offer.choices:
                for rule in (rules := offer.rules[len(earlier)]):
                    if rule.narrows or not rule.test(table, seat, *earlier, group[0]):
                        cards = self.untaken(self.visible(table, seat, earlier), earlier)
                        allowed = sifted(rules, table, seat, earlier, cards)
                        return next(filter(allowed.__contains__, group), group[0])
        return group[0]


class _Numbered(dict[Card, Card | Nth]):
    """Keys, worked out for one name at a time, as most are never wanted."""

    __slots__ = ("source",)
    source: tuple[CardChoice, Table, Sequence[Card], Earlier]

    def __missing__(self, card: Card) -> Card | Nth:
        choice, table, visible, earlier = self.source
        alike = [*filter(choice.namesakes[card].__contains__, visible)]
        if len(alike) == 1:
            return choice.faces[card]
        self.update(choice.numbered(table, alike, earlier))
        if card not in self:
            raise LookupError(f"{card} is not among the cards on offer")
        return self[card]


@attrs.frozen(eq=False, kw_only=True)
class SetChoice(CardChoice):
    """Several cards. Its candidates are single cards, and its values and keys are tuples."""

    argument: CardsIn
    count: tuple[int, int | None]

    def pool(self, table: Table, seat: int, earlier: Earlier) -> Pool:
        """The cards on offer, in the order of the deck, which is the order within every set."""
        visible = self.visible(table, seat, earlier)
        cards = sorted(self.untaken(visible, earlier), key=table._book.order)
        groups = self.grouped(table, cards)
        return Pool(groups, self.keys_among(table, visible, earlier), self.count)

    def groups(self, table: Table, seat: int, earlier: Earlier) -> list[list[Card]]:
        return self.pool(table, seat, earlier).groups

    def candidates(self, table: Table, seat: int, earlier: Earlier) -> Sequence[Card]:
        return self.pool(table, seat, earlier).cards

    def key(self, table: Table, seat: int, earlier: Earlier, value: Any) -> Any:
        return tuple(map(self.keys(table, seat, earlier).__getitem__, value))

    def value(self, table: Table, seat: int, earlier: Earlier, key: Any) -> Any:
        pool, wanted, found = self.pool(table, seat, earlier), list(key), []
        for card, its_key in zip(pool.cards, pool.key(pool.cards), strict=True):
            if its_key in wanted:
                wanted.remove(its_key)
                found.append(card)
        if wanted:
            raise LookupError(f"there is no {wanted[0]} to choose")
        return tuple(found)

    def typed(self, key: Any) -> str:
        if type(key) is not tuple:
            return str(key)
        return " ".join([each.name if each else "?" for each in key])


def sifted(
    rules: Iterable[Rule], table: Table, seat: int, earlier: Earlier, values: Sequence[Any]
) -> list[Any]:
    """The values that an argument's rules allow."""
    kept = [*values]
    for rule in rules:
        test = partial(rule.test, table, seat, *earlier)
        kept = [*(test(kept) if rule.narrows else filter(test, kept))]
    return kept


def standing_for(groups: Iterable[Sequence[Card]], cards: Iterable[Card]) -> tuple[Card, ...]:
    """The one form of a set: in order, and with the first of any equal cards."""
    chosen = set(cards)
    return tuple(card for group in groups for card in group[: len(chosen.intersection(group))])


def face_in(key: Any) -> Any:
    """A key as `Move.args` gives it, with no number on a card."""
    if type(key) is tuple:
        return tuple(map(face_in, key))
    return key.face if type(key) is Nth else key
