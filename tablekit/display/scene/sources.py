"""Which zones and counters each part of a scene is made from. None of it changes during play."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any

import attrs

from tablekit import SEAT, TEAM, Game, Zone, ZoneLook
from tablekit.core.internal import Cell, Place, looks_of, rulebook
from tablekit.core.seating import eye
from tablekit.display.values import words

Getter = Callable[[Mapping[str, Any]], object]


@attrs.frozen(eq=False)
class AreaSource:
    """A zone of one owner."""

    zone: Zone
    label: str
    places: tuple[Place, ...]
    is_open: bool
    cards_in: Getter
    """Picks its cards out of a view's zones."""
    look: ZoneLook

    @property
    def by_view(self) -> bool:
        """Whether it is sorted or marked by a function, which may look at the whole view."""
        return callable(self.zone.sort) or self.look.mark is not None


@attrs.frozen(eq=False)
class Sources:
    """What is drawn for a seat and its team or, with None, in the middle of the table."""

    seat: int | None
    areas: tuple[AreaSource, ...]
    cells: tuple[Cell, ...]
    cards_in: Getter
    values_in: Getter
    by_turn: bool
    """Whether any of its cards are captioned with who laid them."""
    by_view: bool
    """Whether any of its areas is."""


@lru_cache(maxsize=256)
def sources_by_viewer(game: Game) -> dict[int | None, tuple[Sources, ...]]:
    """For each viewer the middle's, and then each seat's from the viewer's own on.

    Viewers to whom the same zones are open get the very same objects.
    """
    seats, area, sources = game.seating.seats, cache(_area), cache(_sources)
    zones = {seat: _places_by_zone(game, seat) for seat in (None, *seats)}

    def shown_to(viewer: int | None) -> Iterator[Sources]:
        first = viewer or 0
        for seat in (None, *seats[first:], *seats[:first]):
            areas = tuple(area(game, each, each[0].seen & eye(viewer) != 0) for each in zones[seat])
            yield sources(game, seat, areas)

    return {viewer: tuple(shown_to(viewer)) for viewer in (None, *seats)}


@lru_cache(maxsize=256)
def score_name(game: Game) -> str:
    """What a game calls its score, if anything."""
    return words(next((str(each.looks.score) for each in looks_of(game) if each.looks.score), ""))


def _owners(game: Game, seat: int | None) -> list[tuple[object, int | None]]:
    return [(None, None)] if seat is None else [(SEAT, seat), (TEAM, game.seating.team(seat))]


def _places_by_zone(game: Game, seat: int | None) -> list[tuple[Place, ...]]:
    zones: dict[str, list[Place]] = {}
    owners = _owners(game, seat)
    for place in rulebook(game).places:
        zone = place.zone
        if zone.shown and (zone.per, place.owner if zone.per else None) in owners:
            zones.setdefault(zone.name, []).append(place)
    return [*map(tuple, zones.values())]


def _area(game: Game, places: tuple[Place, ...], is_open: bool) -> AreaSource:
    zone = places[0].zone
    looks = (each.looks.zones.get(zone.name) for each in looks_of(game))
    label, look = words(zone.label or zone.name), next(filter(None, looks), ZoneLook())
    return AreaSource(zone, label, places, is_open, _getter(places), look)


def _sources(game: Game, seat: int | None, areas: tuple[AreaSource, ...]) -> Sources:
    cells = tuple(
        cell
        for cell in rulebook(game).cells.values()
        if cell.counter.shown and not (cell.counter.track or cell.counter.columns_from)
        if (cell.counter.per, cell.owner) in _owners(game, seat)
    )
    return Sources(
        seat,
        areas,
        cells,
        cards_in=_getter([place for area in areas for place in area.places]),
        values_in=_getter(cells),
        by_turn=any(area.zone.by_turn for area in areas),
        by_view=any(area.by_view for area in areas),
    )


def _getter(parts: Sequence[Place | Cell]) -> Getter:
    return itemgetter(*(each.key for each in parts)) if parts else lambda _: None
