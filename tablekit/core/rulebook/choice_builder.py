"""From a declaration to a rulebook: the arguments of actions. Mistakes are reported here."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

import attrs

from tablekit.core.declare.actions import Action
from tablekit.core.declare.arguments import (
    Argument,
    CardIn,
    CardsIn,
    Number,
    OneOf,
    OtherSeat,
    PositionIn,
    SlotOf,
    Text,
    Whose,
)
from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import EVERYONE, FAN, OTHERS, TEAM, TURN, Who, Zone
from tablekit.core.errors import DeclarationError
from tablekit.core.rulebook.book import Declaration
from tablekit.core.rulebook.checking import require
from tablekit.core.rulebook.choices import (
    CardChoice,
    Choice,
    GridChoice,
    GroupChoice,
    Nth,
    SetChoice,
)
from tablekit.core.rulebook.places import Place
from tablekit.core.seating import Seating, eye
from tablekit.core.text import tidied

LONGEST_TEXT = 1_000
_WHOSE = (OTHERS, EVERYONE, TURN)


@attrs.frozen(slots=False)
class ChoiceBuilder:
    """Makes each argument's `Choice`."""

    declared: Declaration
    seating: Seating
    places: Sequence[Place]
    faces: Mapping[Card, Card]
    has_card_counters: bool
    start: Sequence[Sequence[Card]]

    @cached_property
    def namesakes(self) -> dict[Card, frozenset[Card]]:
        """See `CardChoice.namesakes`."""
        named = defaultdict(list)
        for card in self.faces:
            named[card.name].append(card)
        return {card: alike for alike in map(frozenset, named.values()) for card in alike}

    def choices(self, action: Action) -> tuple[Choice, ...]:
        """An action's arguments, in order."""
        arguments, where = list(action.arguments.values()), f"action {action.name!r}"
        if any(isinstance(each, Text) for each in arguments[:-1]):
            raise DeclarationError(f"{where}: Text takes the rest of the line, so it comes last")
        if sum(isinstance(each, CardsIn) for each in arguments) > 1:
            raise DeclarationError(f"{where} can take one CardsIn; ask for another with table.ask")
        return tuple(self._choice(action, at) for at in range(len(arguments)))

    def zone(self, name: str, where: str) -> Zone:
        """The zone of a name."""
        zones = {place.zone.name: place.zone for place in self.places}
        require(name, zones, "zone", where)
        return zones[name]

    def _choice(self, action: Action, at: int) -> Choice:
        *earlier, (name, argument) = list(action.arguments.items())[: at + 1]
        where = f"action {action.name!r}, argument {name!r}"
        if isinstance(argument, OtherSeat | OneOf | Number | Text):
            return Choice(name, argument, self._listed(argument, where))
        zones = [argument.zone] if isinstance(argument, PositionIn | SlotOf) else None
        if not (names := tuple(zones or getattr(argument, "zones", ()))):
            raise DeclarationError(
                f"{where} must be CardIn(zone), CardsIn(zone), PositionIn, SlotOf, OtherSeat, "
                "OneOf, Number or Text"
            )
        zone, *_ = declared = [self.zone(each, where) for each in names]
        takes_cards = isinstance(argument, CardIn | CardsIn)
        if isinstance(argument.of, Who) and not (takes_cards and argument.of in _WHOSE):
            raise DeclarationError(
                f"{where}: of= names an argument or, for cards, OTHERS, EVERYONE or TURN"
            )
        whose = self._whose(argument.of, dict(earlier), declared, where)
        if isinstance(argument, SlotOf):
            if not zone.slots:
                raise DeclarationError(f"{where}: zone {zone.name!r} has no slots")
            kind: Callable[..., Choice] = GroupChoice if zone.groups else Choice
            kind = partial(GridChoice, grid=zone.grid) if zone.grid else kind
            return kind(name, argument, range(1, zone.slots + 1), names, *whose)
        if isinstance(argument, PositionIn):
            if zone.layout is FAN:
                raise DeclarationError(f"{where}: for positions, give {zone.name!r} layout=ROW")
            if zone.slots and whose[1] is None:
                raise DeclarationError(f"{where}: say which slot, with of=")
            rows = () if argument.of else tuple(place.index for place in self._own(zone))
            return Choice(name, argument, range(1, len(self.faces) + 1), names, *whose, rows)
        self._check_cards(argument, where)
        taken = {z for _, e in earlier if isinstance(e, CardIn | CardsIn) for z in e.zones}
        return self._of_cards(name, argument, declared, whose, not taken.isdisjoint(names))

    def _check_cards(self, argument: Any, where: str) -> None:
        for name in _tops(argument):
            require(name, argument.zones, "zone", f"{where}, top=")
        if not isinstance(argument, CardsIn):
            return
        if argument.otherwise and not argument.among:
            raise DeclarationError(f"{where}: otherwise= is for the sets that among= does not list")
        if argument.alike:
            traits = {trait for card in self.faces for trait in card.traits}
            require(argument.alike, sorted(traits), "trait", f"{where}, alike=")
            if argument.distinct:
                raise DeclarationError(f"{where}: cards cannot be both alike and distinct")

    def _of_cards(
        self,
        name: str,
        argument: Any,
        zones: Sequence[Zone],
        whose: tuple[int | None, int | None],
        follows_a_card: bool,
    ) -> CardChoice:
        zone, *others = zones
        tops, trait = _tops(argument), getattr(argument, "alike", "")
        is_top = len(tops) == len(zones)
        has_namesakes = any(len(alike) > 1 for alike in self.namesakes.values())
        is_one_pile = not (others or isinstance(argument.of, Who)) and (
            not zone.slots or whose[1] is not None
        )
        in_fans = any(each.layout is FAN for each in zones) and not is_top
        by_place = argument.distinct is None and not (is_one_pile and (in_fans or is_top))
        by_traits = argument.distinct is None and self._has_mixed_namesakes
        is_numbered = has_namesakes and bool(
            by_place or by_traits or argument.distinct or self.has_card_counters
        )
        faces = dict.fromkeys(self.faces.values())
        numbered = (
            Nth(face, number)
            for face in (faces if is_numbered else ())
            if len(self.namesakes[face]) > 1
            for number in range(1 if by_place else 2, len(self.namesakes[face]) + 1)
        )
        common: dict[str, Any] = {
            "name": name,
            "argument": argument,
            "domain": (*faces, *numbered),
            "zones": argument.zones,
            "seat_from": whose[0],
            "slot_from": whose[1],
            "faces": self.faces,
            "kinds": self._kinds(trait) if trait else self.faces,
            "tops": frozenset(tops),
            "namesakes": self.namesakes,
            "has_equals": bool(trait) or is_numbered or len(faces) < len(self.faces),
            "merges": len(faces) < len(self.faces)
            and (argument.distinct is False or (in_fans and not argument.distinct)),
            "is_placeless": not (by_place or argument.distinct),
            "is_numbered": is_numbered,
            "follows_a_card": follows_a_card,
            "piles": () if argument.of or others or is_top else self._piles(zone),
        }
        if isinstance(argument, CardIn):
            return CardChoice(**common)
        return SetChoice(**common, count=argument.count)

    def _kinds(self, trait: str) -> dict[Card, object]:
        """A card that lacks the trait is like its copies only."""
        values = {card: card.traits.get(trait) for card in self.faces}
        return {card: self.faces[card] if v is None else v for card, v in values.items()}

    @cached_property
    def _has_mixed_namesakes(self) -> bool:
        """Whether one deck has cards of one name that differ, and so may meet in a hand."""
        decks = ({self.faces[card] for card in pile} for pile in self.start)
        return any(len({face.name for face in deck}) < len(deck) for deck in decks)

    def _whose(
        self,
        of: Whose,
        earlier: Mapping[str, Argument],
        zones: Sequence[Zone],
        where: str,
    ) -> tuple[int | None, int | None]:
        """Which earlier argument gives the seat, and which the slot."""
        seat = slot = None
        for name in [of] if isinstance(of, str) else () if isinstance(of, Who) else of or ():
            require(name, earlier, "earlier argument", where)
            at, is_seat = list(earlier).index(name), isinstance(earlier[name], OtherSeat)
            if any(zone.slots and not (zone.per and is_seat) for zone in zones):
                slot = at
            if any(zone.per and (is_seat or not zone.slots) for zone in zones):
                seat = at
        return seat, slot

    def _listed(self, argument: OtherSeat | OneOf | Number | Text, where: str) -> Sequence[Any]:
        def settled(value: Any) -> Any:
            return value(self.declared.options) if callable(value) else value

        match argument:
            case OneOf(values):
                return tuple(dict.fromkeys(settled(values)))
            case Number(low, high):
                return range(settled(low), settled(high) + 1)
            case Text(most):
                if not 1 <= most <= LONGEST_TEXT:
                    raise DeclarationError(f"{where}: Text holds 1 to {LONGEST_TEXT:,} characters")
                given = settled(argument.examples) or ["..."[:most]]
                examples = [*map(tidied, [given] if type(given) is str else given)]
                if all(0 < len(each) <= most for each in examples):
                    return tuple(dict.fromkeys(examples))
                raise DeclarationError(f"{where}: an example is empty or over {most} characters")
        return self.seating.seats

    def _piles(self, zone: Zone) -> tuple[int, ...]:
        """See `CardChoice.piles`."""
        own = self._own(zone)
        is_seen = all(place.seen & eye(seat) for seat, place in enumerate(own))
        return tuple(place.index for place in own) if is_seen else ()

    def _own(self, zone: Zone) -> list[Place]:
        """Each seat's one place in a zone, or none if the zone has slots."""
        own, team = {p.owner: p for p in self.places if p.zone is zone}, self.seating.team
        seats = () if zone.slots else self.seating.seats
        return [own[team(s) if zone.per is TEAM else s if zone.per else None] for s in seats]


def _tops(argument: CardIn | CardsIn) -> tuple[str, ...]:
    """The zones that an argument's `top` means."""
    if isinstance(top := argument.top, int):
        return argument.zones if top else ()
    return (top,) if isinstance(top, str) else tuple(top or ())
