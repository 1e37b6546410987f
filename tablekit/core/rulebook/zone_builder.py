"""From a declaration to a rulebook: the zones, counters and cards. Mistakes are reported here."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any, TypeVar

import attrs

from tablekit.core.declare.cards import Card, Deck, Scalar
from tablekit.core.declare.triggers import Reaction, Trigger
from tablekit.core.declare.zones import (
    CARD,
    EVERYONE,
    FAN,
    HELD_AS,
    NOBODY,
    OTHERS,
    RESERVE,
    SEAT,
    TEAM,
    TURN,
    Counter,
    Layout,
    Who,
    Zone,
)
from tablekit.core.errors import DeclarationError
from tablekit.core.rulebook.book import Declaration, Rulebook
from tablekit.core.rulebook.checking import name_of, require, required_by
from tablekit.core.rulebook.choice_builder import ChoiceBuilder
from tablekit.core.rulebook.framing import Framing
from tablekit.core.rulebook.phase_builder import PhaseBuilder
from tablekit.core.rulebook.places import Address, Cell, Place, address_of, key_of, slot_name
from tablekit.core.seating import ALL, Seating, eye
from tablekit.core.text import unknown

_Name = TypeVar("_Name")


def build(declared: Declaration) -> Rulebook:
    """Check a declaration and make its look-up tables."""
    declared = attrs.evolve(declared, zones=[*declared.zones, *_implied(declared)])
    teams = declared.seats // declared.about.team_size_for(declared.seats)
    seating = Seating(range(declared.seats), range(teams))
    zones = [each for each in declared.zones if isinstance(each, Zone)]
    counters = [each for each in declared.zones if isinstance(each, Counter)]
    _check_zones(zones)
    _check_counters(counters, zones)

    on_cards = tuple(each for each in counters if each.per is CARD)
    in_cells = [each for each in counters if each.per is not CARD]
    framing = Framing.of(declared.zones)
    triggers = [attrs.evolve(each, run=framing.run(each.run)) for each in declared.triggers]
    places = _places(zones, seating, triggers)
    cells = _cells(in_cells, zones, seating)
    start = _start(declared.decks, places)
    cards = tuple(card for pile in start for card in pile)
    traits = sorted({trait for card in cards for trait in card.traits})
    for zone in zones:
        for trait in (*zone.present, *([zone.tokens] if isinstance(zone.tokens, str) else ())):
            require(trait, traits, "trait", f"zone {zone.name!r}")
    alike: dict[object, list[int]] = {}
    for number, card in enumerate(cards):
        alike.setdefault((card.name, frozenset(card.traits.items())), []).append(number)
    faces = {cards[each]: cards[numbers[0]] for numbers in alike.values() for each in numbers}

    arguments = ChoiceBuilder(declared, seating, places, faces, bool(on_cards), start)
    builder = PhaseBuilder(declared, arguments, framing)
    stages = builder.stages()
    return Rulebook(
        about=declared.about,
        options=declared.options,
        seating=seating,
        everyone=tuple(seating.seats),
        bots=declared.bots,
        zones={zone.name: zone for zone in zones},
        places=places,
        index={place.address: place.index for place in places},
        spans=_spans((place.zone.name, place) for place in places),
        own_spans=_spans(((p.zone.name, p.owner), p) for p in places if p.owner is not None),
        cells=cells,
        owned={c.name: [a for a in cells if cells[a].counter is c] for c in in_cells},
        group_counters={
            place.index: [(c.name, place.slot) for c in counters if c.per == place.zone.name]
            for place in places
            if place.zone.groups and place.slot
        },
        cards=cards,
        numbers={card: number for number, card in enumerate(cards)},
        faces=faces,
        copies={cards[numbers[0]]: frozenset(numbers) for numbers in alike.values()},
        order={cards[n]: numbers[0] for numbers in alike.values() for n in numbers}.__getitem__,
        named={card.name: card for card in reversed(cards)},
        having=_having(cards),
        card_counters=on_cards,
        state_index={each.name: at for at, each in enumerate(on_cards)},
        holders=frozenset(each.name for each in counters if each.holds is CARD),
        keeps_state=any(each.lasting for each in on_cards),
        blank=tuple(each.start for each in on_cards),
        start=start,
        start_where={card: index for index, pile in enumerate(start) for card in pile},
        start_counters={address: cell.counter.start for address, cell in cells.items()},
        rules=tuple(declared.rules),
        offers=builder.offers,
        may_ask=builder.may_ask,
        has_pieces=any(offer.has_pieces for offer in builder.offers.values()),
        stages=stages,
        opening=next(iter(stages.values())),
    )


def _implied(declared: Declaration) -> Iterator[Zone | Counter]:
    """The reserve, if a deck starts there, and the letters of any cards that counters hold."""
    zones = {each.name for each in declared.zones if isinstance(each, Zone)}
    if RESERVE not in zones and any(deck.into == RESERVE for deck in declared.decks):
        yield Zone(RESERVE, seen_by=EVERYONE, layout=FAN, shown=False)
    if any(isinstance(each, Counter) and each.holds is CARD for each in declared.zones):
        yield Counter(HELD_AS, None, per=CARD, shown=False)


def _places(
    zones: Sequence[Zone], seating: Seating, triggers: Sequence[Trigger]
) -> tuple[Place, ...]:
    for trigger in triggers:
        for name in trigger.zones:
            require(name, [z.name for z in zones], "zone", f"trigger {name_of(trigger.run)!r}")
    places: list[Place] = []
    for zone in zones:
        own = [each for each in triggers if zone.name in each.zones]
        entering = tuple(_reaction(each) for each in own if each.on_entering)
        leaving = tuple(_reaction(each) for each in own if not each.on_entering)
        shows_ends = bool(zone.top_only or zone.bottom_shows)
        for owner, slot in product(_owners(zone.per, seating), range(1, zone.slots + 1) or [None]):
            seen = _viewers(zone, owner, seating)
            numbers = [n for n in (owner, slot) if n is not None]
            address: Any = (zone.name, *numbers) if numbers else zone.name
            place = Place(
                zone=zone,
                owner=owner if zone.per else slot,
                slot=slot,
                address=address,
                key=key_of(zone.name, owner, slot_name(zone, slot)),
                index=len(places),
                seen=0 if zone.top_only else seen,
                seen_on_top=seen if zone.top_only else 0,
                on_enter=entering,
                on_leave=leaving,
                shows_ends=shows_ends,
                is_plain=not (shows_ends or own),
            )
            places.append(place)
    return tuple(places)


def _owners(per: Who | None, seating: Seating) -> Sequence[int | None]:
    """Whose each instance of a zone or counter is."""
    return seating.seats if per is SEAT else seating.teams if per is TEAM else [None]


def _viewers(declared: Zone | Counter, owner: int | None, seating: Seating) -> int:
    """The set of viewers for one instance."""
    if declared.seen_by is EVERYONE:
        return ALL
    if declared.seen_by is NOBODY or owner is None:
        return 0
    whole_team = declared.per is TEAM or declared.seen_by is TEAM
    holders = seating.members(seating.team(owner)) if whole_team else [owner]
    inside = declared.seen_by is not OTHERS
    return sum(eye(seat) for seat in seating.seats if (seat in holders) == inside)


def _reaction(trigger: Trigger) -> Reaction:
    """A trigger's function, in a form that takes all that it might want."""
    taken = required_by(trigger.run)
    if not 1 <= len(taken) <= 4:
        where, given = f"trigger {name_of(trigger.run)!r}", "table, card, source, to"
        raise DeclarationError(f"{where} takes ({', '.join(taken)}), but is given ({given})")
    return lambda *given: trigger.run(*given[: len(taken)])


def _spans(named: Iterable[tuple[_Name, Place]]) -> dict[_Name, slice]:
    """For each name, the run of places that has it."""
    spans: dict[_Name, slice] = {}
    for name, place in named:
        spans[name] = slice(spans[name].start if name in spans else place.index, place.index + 1)
    return spans


def _having(cards: Iterable[Card]) -> dict[tuple[str, Scalar], frozenset[Card]]:
    having: dict[tuple[str, Scalar], list[Card]] = {}
    for card in cards:
        for fact in card.to_dict().items():
            having.setdefault(fact, []).append(card)
    return {fact: frozenset(some) for fact, some in having.items()}


def _cells(
    counters: Iterable[Counter], zones: Iterable[Zone], seating: Seating
) -> dict[Address, Cell]:
    cells, slots = {}, {zone.name: range(1, zone.slots + 1) for zone in zones}
    for counter in counters:
        per = counter.per
        for owner in slots[per] if isinstance(per, str) else _owners(per, seating):
            seen, key = _viewers(counter, owner, seating), key_of(counter.name, owner)
            known = ALL if counter.deducible else seen
            cells[address_of(counter.name, owner)] = Cell(counter, owner, key, seen, known)
    return cells


def _start(decks: Iterable[Deck], places: Sequence[Place]) -> tuple[tuple[Card, ...], ...]:
    """The piles before the first step. A card that is used again is copied."""
    piles: list[list[Card]] = [[] for _ in places]
    used: set[Card] = set()
    for deck in decks:
        homes = [place for place in places if place.zone.name == deck.into]
        if not homes:
            names = [place.zone.name for place in places]
            raise DeclarationError(f"a deck: {unknown('zone', deck.into, names)}")
        homes = [place for place in homes if deck.owner in (None, place.owner)]
        if not homes:
            raise DeclarationError(f"a deck: zone {deck.into!r} has no owner {deck.owner!r}")
        for place in homes:
            for card in deck.cards:
                if not isinstance(card, Card):
                    raise DeclarationError(f"a deck holds {card!r}, which is not a Card")
                piles[place.index].append(card.with_traits() if card in used else card)
                used.add(card)
    return tuple(map(tuple, piles))


def _check_zones(zones: Sequence[Zone]) -> None:
    _check_owners("zone", zones)
    by_name = {zone.name: zone for zone in zones}
    for zone in zones:
        where = f"zone {zone.name!r}"
        if min(zone.slots, zone.top_only, zone.refill_leaves) < 0:
            raise DeclarationError(f"{where}: a number of slots or cards is below 0")
        if zone.groups and zone.groups != zone.slots:
            raise DeclarationError(f"{where} can have slots or groups, but not both")
        if zone.grid and (zone.slots, zone.groups) != (zone.grid.columns * zone.grid.rows, 0):
            raise DeclarationError(f"{where} has a grid, so no other slots or groups")
        if zone.grid and zone.layout is not Layout.PILE:
            raise DeclarationError(f"{where}: each slot of a grid is a PILE")
        if not isinstance(zone.layout, Layout):
            raise DeclarationError(f"{where}: layout must be PILE, FAN or ROW")
        if (zone.top_only or zone.bottom_shows) and zone.layout is FAN:
            raise DeclarationError(f"{where}: a fan has no top, so use PILE or ROW")
        if zone.tokens and (zone.layout is not FAN or zone.slots):
            raise DeclarationError(f"{where} holds tokens, so it is one fan")
        if not isinstance(zone.present, Mapping) or not all(map(callable, zone.present.values())):
            raise DeclarationError(f"{where}: present is a dict of functions, by trait")
        if zone.refill_from is None:
            continue
        spare = by_name.get(zone.refill_from)
        if spare is None or spare is zone:
            problem = unknown("other zone", zone.refill_from, by_name)
            raise DeclarationError(f"{where} refills, but {problem}")
        if (spare.per, spare.slots) not in ((None, 0), (zone.per, 0), (zone.per, zone.slots)):
            raise DeclarationError(f"{where} refills from one with other owners")


def _check_counters(counters: Sequence[Counter], zones: Sequence[Zone]) -> None:
    grouped = [zone.name for zone in zones if zone.groups and not zone.per]
    _check_owners("counter", counters, CARD, *grouped)
    for counter in counters:
        where = f"counter {counter.name!r}"
        if counter.per in grouped and (counter.seen_by is not EVERYONE or counter.track):
            raise DeclarationError(f"{where} is drawn on its group, for everyone")
        if counter.holds not in (None, SEAT, TEAM, CARD):
            raise DeclarationError(f"{where}: holds must be SEAT, TEAM or CARD")
        if counter.holds is CARD and counter.seen_by is not EVERYONE:
            raise DeclarationError(f"{where} holds a card, so it cannot be secret")
        if counter.holds is CARD and counter.start not in (None, ()):
            raise DeclarationError(f"{where} holds a card, so it starts as None")
        if (counter.lasting or counter.turns) and counter.per is not CARD:
            does = "be lasting" if counter.lasting else "turn its card"
            raise DeclarationError(f"{where}: only one per CARD can {does}")
        if counter.turns and counter.start:
            raise DeclarationError(f"{where} turns, so it starts at 0 or False")
        if counter.columns_from:
            seats = [each.name for each in counters if each.holds is SEAT and not each.per]
            require(counter.columns_from, seats, "counter of a seat", where)
            if (counter.per, counter.start, counter.seen_by) != (SEAT, (), EVERYONE):
                raise DeclarationError(f"{where}: columns are open lists per SEAT")
        if counter.per is CARD and counter.seen_by is not EVERYONE:
            raise DeclarationError(f"{where} is seen by those who see its card")
        if counter.seen_by is not EVERYONE and not (counter.values or counter.deducible):
            raise DeclarationError(
                f"{where} is secret, so it needs values=, for bots to guess from"
            )


def _check_owners(what: str, declared: Iterable[Zone | Counter], *more: Who | str) -> None:
    names: set[str] = set()
    for each in declared:
        where = f"{what} {each.name!r}"
        if each.name in names:
            raise DeclarationError(f"there are two {what}s called {each.name!r}")
        if not each.name or ":" in each.name:
            raise DeclarationError(f"{where} needs a name without a colon")
        if each.per not in (None, SEAT, TEAM, *more):
            raise DeclarationError(
                f"{where}: per must be SEAT or TEAM, or for a counter CARD "
                "or the name of a shared zone of groups"
            )
        if not isinstance(each.seen_by, Who) or each.seen_by in (SEAT, CARD, TURN):
            raise DeclarationError(
                f"{where}: seen_by must be NOBODY, OWNER, TEAM, OTHERS or EVERYONE"
            )
        if each.per is None and each.seen_by not in (NOBODY, EVERYONE):
            raise DeclarationError(f"{where} has no owner, so NOBODY or EVERYONE sees it")
        names.add(each.name)
