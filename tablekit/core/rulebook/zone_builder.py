"""From a declaration to a rulebook: the zones, counters and cards. Mistakes are reported here."""

from collections.abc import Iterable, Sequence

from tablekit.core.declare.cards import Card, Deck
from tablekit.core.declare.zones import EVERYONE, NOBODY, SEAT, TEAM, Counter, Layout, Who, Zone
from tablekit.core.errors import DeclarationError
from tablekit.core.rulebook.book import Declaration, Rulebook
from tablekit.core.rulebook.phase_builder import PhaseBuilder
from tablekit.core.rulebook.places import Address, Cell, Place, address_of, key_of, owners, viewers
from tablekit.core.seating import Seating
from tablekit.core.text import unknown


def build(declared: Declaration) -> Rulebook:
    """Check a declaration and make its look-up tables."""
    teams = 1 if declared.about.cooperative else declared.seats // declared.about.team_size
    seating = Seating(range(declared.seats), range(teams))
    zones = [each for each in declared.zones if isinstance(each, Zone)]
    counters = [each for each in declared.zones if isinstance(each, Counter)]
    _check_zones(zones)
    _check_counters(counters)

    places = _places(zones, seating)
    cells = _cells(counters, seating)
    start = _start(declared.decks, places)
    cards = tuple(card for pile in start for card in pile)
    alike: dict[object, list[int]] = {}
    for number, card in enumerate(cards):
        alike.setdefault((card.name, frozenset(card.traits.items())), []).append(number)
    faces = {cards[each]: cards[numbers[0]] for numbers in alike.values() for each in numbers}

    builder = PhaseBuilder(declared, seating, places, faces)
    stages = builder.stages()
    return Rulebook(
        about=declared.about,
        options=declared.options,
        seating=seating,
        everyone=tuple(seating.seats),
        win_condition=declared.win_condition,
        bots=declared.bots,
        zones={zone.name: zone for zone in zones},
        places=places,
        index={address_of(place.zone.name, place.owner): place.index for place in places},
        spans={zone.name: _span(zone, places) for zone in zones},
        cells=cells,
        cards=cards,
        numbers={card: number for number, card in enumerate(cards)},
        faces=faces,
        copies={cards[numbers[0]]: frozenset(numbers) for numbers in alike.values()},
        named={card.name: card for card in reversed(cards)},
        has_copies=len(alike) < len(cards),
        has_tops=any(zone.top_only for zone in zones),
        start=start,
        start_where={card: index for index, pile in enumerate(start) for card in pile},
        start_counters={address: cell.counter.start for address, cell in cells.items()},
        rules=tuple(declared.rules),
        offers=builder.offers,
        stages=stages,
        opening=next(iter(stages.values())),
    )


def _places(zones: Iterable[Zone], seating: Seating) -> tuple[Place, ...]:
    places: list[Place] = []
    for zone in zones:
        for owner in owners(zone.per, zone.slots, seating):
            seen = viewers(zone, owner, seating)
            whole, on_top = (0, seen) if zone.top_only else (seen, 0)
            places.append(Place(zone, owner, key_of(zone.name, owner), len(places), whole, on_top))
    return tuple(places)


def _span(zone: Zone, places: Iterable[Place]) -> slice:
    indexes = [place.index for place in places if place.zone is zone]
    return slice(indexes[0], indexes[-1] + 1)


def _cells(counters: Iterable[Counter], seating: Seating) -> dict[Address, Cell]:
    return {
        address_of(counter.name, owner): Cell(
            counter, owner, key_of(counter.name, owner), viewers(counter, owner, seating)
        )
        for counter in counters
        for owner in owners(counter.per, 0, seating)
    }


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
        if zone.slots < 0 or (zone.slots and zone.per):
            raise DeclarationError(f"zone {zone.name!r} can have slots or be per seat, not both")
        if not isinstance(zone.layout, Layout):
            raise DeclarationError(f"zone {zone.name!r}: layout must be PILE, FAN or ROW")
        if zone.top_only and zone.layout is Layout.FAN:
            raise DeclarationError(f"zone {zone.name!r}: a fan has no top, so use PILE or ROW")
        if zone.refill_from is None:
            continue
        spare = by_name.get(zone.refill_from)
        if spare is None or spare is zone:
            problem = unknown("other zone", zone.refill_from, by_name)
            raise DeclarationError(f"zone {zone.name!r} refills, but {problem}")
        if (spare.per, spare.slots) not in ((None, 0), (zone.per, zone.slots)):
            raise DeclarationError(f"zone {zone.name!r} refills from one with other owners")


def _check_counters(counters: Sequence[Counter]) -> None:
    _check_owners("counter", counters)
    for counter in counters:
        if counter.holds not in (None, SEAT, TEAM):
            raise DeclarationError(f"counter {counter.name!r}: holds must be SEAT or TEAM")
        if counter.seen_by is not EVERYONE and not counter.values:
            raise DeclarationError(
                f"counter {counter.name!r} is secret, so it needs values=, for bots to guess from"
            )


def _check_owners(what: str, declared: Iterable[Zone | Counter]) -> None:
    names: set[str] = set()
    for each in declared:
        where = f"{what} {each.name!r}"
        if each.name in names:
            raise DeclarationError(f"there are two {what}s called {each.name!r}")
        if not each.name or ":" in each.name:
            raise DeclarationError(f"{where} needs a name without a colon")
        if each.per not in (None, SEAT, TEAM):
            raise DeclarationError(f"{where}: per must be SEAT or TEAM")
        if not isinstance(each.seen_by, Who) or each.seen_by is SEAT:
            raise DeclarationError(
                f"{where}: seen_by must be NOBODY, OWNER, TEAM, OTHERS or EVERYONE"
            )
        if each.per is None and each.seen_by not in (NOBODY, EVERYONE):
            raise DeclarationError(f"{where} has no owner, so NOBODY or EVERYONE sees it")
        names.add(each.name)
