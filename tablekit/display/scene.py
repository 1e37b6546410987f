"""A view, set out for drawing: which zones, whose, in what order."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct

from tablekit.core.declare.standard import SUIT_NAMES
from tablekit.core.declare.zones import SEAT, TEAM, Who, Zone
from tablekit.core.hidden.views import View, drawn_order
from tablekit.core.internal import rulebook
from tablekit.core.play.game import Game
from tablekit.core.rulebook.book import Rulebook
from tablekit.core.rulebook.places import Cell, Place
from tablekit.core.seating import eye
from tablekit.core.text import listed, printable
from tablekit.display.faces import Cast, Front, value_text, words
from tablekit.display.markings import Markings, marks_of
from tablekit.display.results import outcome_text, why_text

Owner = tuple[Who | None, int | None]
SceneParts = dict[object, tuple[object, Any]]
"""What one viewer's last scene was made of, with one cast. Start with an empty one."""
T = TypeVar("T")
_Belongings = tuple[tuple["Area", ...], tuple["Reading", ...]]
_SHARED: Owner = (None, None)


class Stack(Struct, frozen=True):
    """The cards of one place."""

    key: str
    slot: int | None
    count: int
    cards: tuple[Front | None, ...]
    """Bottom first, a fan sorted, and None for a back. Empty if nothing in it can be seen."""
    captions: tuple[str, ...] = ()
    """Who laid each card, where the zone says that seats lay them in turn."""
    seats: tuple[int, ...] = ()
    """The same, by number."""
    marks: tuple[Markings | None, ...] = ()
    """What play has put on each card. Empty if there is nothing on any."""


class Area(Struct, frozen=True):
    """A zone: one stack, or one for each of its slots."""

    name: str
    label: str
    layout: str
    """`pile`, `fan` or `row`."""
    stacks: tuple[Stack, ...]
    by_turn: bool = False
    """Whether the seats lay a card each, as in a trick."""
    is_open: bool = False
    """Whether the viewer sees the faces of what comes to lie here."""


class Reading(Struct, frozen=True):
    """A counter as it reads. One that holds None or False, or is secret, has no reading."""

    key: str
    label: str
    value: str
    kind: str = "number"
    """`number`, `words`, `suit`, `seat`, or `flag`, whose label says it all."""

    def __str__(self) -> str:
        return self.label if self.kind == "flag" else f"{self.label} {self.value}"


class Marker(Struct, frozen=True):
    """Someone's place on a track: 0 is the first space, and past the last is the finish."""

    name: str
    colour: str
    position: int


class Track(Struct, frozen=True):
    """A row of spaces with markers on it."""

    label: str
    spaces: tuple[str, ...]
    markers: tuple[Marker, ...]
    name: str = ""
    """Its counter's."""


class Panel(Struct, frozen=True):
    """A seat, with its own and its team's zones and counters."""

    seat: int
    name: str
    team: int
    colour: str
    tag: str
    """The word for its colour, if the game has one."""
    partners: str
    to_act: bool
    out: bool
    score: str
    """Empty while nobody has scored."""
    areas: tuple[Area, ...]
    readings: tuple[Reading, ...]


class Scene(Struct, frozen=True):
    """All that a table draws, apart from the log and the controls."""

    title: str
    status: str
    """Whose turn it is, or who won."""
    over: bool
    own: Panel | None
    """The viewer's seat; None for a spectator."""
    others: tuple[Panel, ...]
    """The other seats, from the viewer's left."""
    areas: tuple[Area, ...]
    readings: tuple[Reading, ...]
    tracks: tuple[Track, ...]
    aim: str = ""
    """What the players are trying to do, in a sentence."""
    why: str = ""
    """What the scores say of the result, once there is one."""


def scene_of(view: View, cast: Cast, parts: SceneParts | None = None) -> Scene:
    """Set out a view. Give the same `parts` again, and what has not changed is not made again."""
    parts = {} if parts is None else parts
    seats = view.game.seating.seats
    first = view.seat or 0
    panels = [_panel(view, cast, seat, parts) for seat in (*seats[first:], *seats[:first])]
    areas, readings = _belongings(view, cast, parts, None)
    return Scene(
        title=printable(view.game.title),
        status=_status(view, cast),
        over=view.result is not None,
        own=None if view.seat is None else panels[0],
        others=tuple(panels if view.seat is None else panels[1:]),
        areas=areas,
        readings=readings,
        tracks=_kept(parts, "tracks", view.counters, _tracks, view, cast),
        aim=printable(view.game.about.summary),
        why=why_text(view.result, cast) if view.result else "",
    )


def teams_text(cast: Cast) -> str:
    """Who is with whom, or nothing if all play for themselves."""
    if not cast.has_teams:
        return ""
    teams = cast.game.seating.teams
    tags = [f" ({word})" if (word := cast.colour_word(team)) else "" for team in teams]
    return "Teams: " + "; ".join(cast.team(team) + tags[team] for team in teams)


def _status(view: View, cast: Cast) -> str:
    if view.result:
        return outcome_text(view.result, cast)
    if view.question and view.question.optional and len(view.question.seats) > 1:
        return "You may answer" if view.seat in view.to_act else "Waiting for any answer"
    if view.seat in view.to_act:
        return "Your turn"
    return f"Waiting for {listed(cast.names[s] for s in view.to_act)}" if view.to_act else ""


def _kept(parts: SceneParts, name: object, basis: object, make: Callable[..., T], *given: Any) -> T:
    """A part as it was last made, if what it rests on is as it was."""
    last = parts.get(name)
    if last is None or last[0] != basis:
        last = parts[name] = basis, make(*given)
    part: T = last[1]
    return part


def _belongings(view: View, cast: Cast, parts: SceneParts, seat: int | None) -> _Belongings:
    owners, zones, counters, by_turn, by_view = _sources_of(view.game, seat)
    turn = by_turn and (view.turn, view.direction, view.playing)
    cards = [*map(view.zones.get, zones)], view.states, view.hints, turn, by_view and object()
    values = [*map(view.counters.get, counters)]
    return (
        _kept(parts, ("areas", seat), cards, _areas, view, cast, parts, *owners),
        _kept(parts, ("readings", seat), values, _readings, view, cast, *owners),
    )


@lru_cache(maxsize=1_024)
def _sources_of(
    game: Game, seat: int | None
) -> tuple[list[Owner], tuple[str, ...], tuple[str, ...], bool, bool]:
    """A seat's owners, their zones' and counters' keys, and if the turn or the view matters."""
    book = rulebook(game)
    owners = [_SHARED]
    if seat is not None:
        owners = [(SEAT, seat), (TEAM, game.seating.team(seat))]
    zones = _zones_of(book, *owners)
    return (
        owners,
        tuple(place.key for _, places in zones for place in places),
        tuple(cell.key for cell in _cells_of(book, *owners)),
        any(zone.by_turn for zone, _ in zones),
        any(callable(zone.sort) for zone, _ in zones),
    )


def _panel(view: View, cast: Cast, seat: int, parts: SceneParts) -> Panel:
    own = _belongings(view, cast, parts, seat)
    basis = own, seat in view.to_act, view.playing, view.scores
    return _kept(parts, seat, basis, _new_panel, view, cast, seat, own)


def _new_panel(view: View, cast: Cast, seat: int, own: _Belongings) -> Panel:
    seating = view.game.seating
    team = seating.team(seat)
    return Panel(
        seat=seat,
        name=cast.names[seat],
        team=team,
        colour=cast.colour(team),
        tag=cast.colour_word(team),
        partners=listed(cast.names[other] for other in seating.partners(seat)),
        to_act=seat in view.to_act,
        out=seat not in view.playing,
        score=value_text(view.scores[seat]) if any(view.scores) else "",
        areas=own[0],
        readings=own[1],
    )


@lru_cache(maxsize=256)
def _zones_of(book: Rulebook, *owners: Owner) -> list[tuple[Zone, list[Place]]]:
    """The zones that are drawn for some owners, each with its places."""
    zones: dict[str, list[Place]] = {}
    for place in book.places:
        zone = place.zone
        if zone.shown and (zone.per, place.owner if zone.per else None) in owners:
            zones.setdefault(zone.name, []).append(place)
    return [(book.zones[name], places) for name, places in zones.items()]


@lru_cache(maxsize=256)
def _cells_of(book: Rulebook, *owners: Owner) -> list[Cell]:
    """The counters that are drawn as readings for some owners."""
    drawn = (cell for cell in book.cells.values() if cell.counter.shown and not cell.counter.track)
    return [cell for cell in drawn if (cell.counter.per, cell.owner) in owners]


def _areas(view: View, cast: Cast, parts: SceneParts, *owners: Owner) -> tuple[Area, ...]:
    areas = []
    for zone, places in _zones_of(rulebook(view.game), *owners):
        stacks = tuple([_stack(view, cast, parts, place) for place in places])
        label, is_open = words(zone.label or zone.name), bool(places[0].seen & eye(view.seat))
        areas.append(Area(zone.name, label, zone.layout.value, stacks, zone.by_turn, is_open))
    return tuple(areas)


def _stack(view: View, cast: Cast, parts: SceneParts, place: Place) -> Stack:
    if place.zone.by_turn or callable(place.zone.sort):
        return _new_stack(view, cast, place)
    basis = view.zones[place.key], view.states.get(place.key), view.hints.get(place.key)
    return _kept(parts, ("stack", place.key), basis, _new_stack, view, cast, place)


def _new_stack(view: View, cast: Cast, place: Place) -> Stack:
    zone, cards = place.zone, view.zones[place.key]
    order, marks = drawn_order(view, place), marks_of(view, place.key, cast)
    cards, marks = tuple(map(cards.__getitem__, order)), marks and tuple(marks[at] for at in order)
    is_seen = marks or any(cards)
    faces = tuple(cast.front(card) if card else None for card in cards) if is_seen else ()
    seats: tuple[int, ...] = ()
    if zone.by_turn and view.playing:
        backwards = sorted(
            view.playing, key=lambda s: ((view.turn - s) * view.direction - 1) % view.game.seats
        )
        seats = tuple(backwards[n % len(backwards)] for n in reversed(range(len(cards))))
    captions = tuple(cast.names[seat] for seat in seats)
    return Stack(place.key, place.slot, len(cards), faces, captions, seats, marks)


def _readings(view: View, cast: Cast, *owners: Owner) -> tuple[Reading, ...]:
    return tuple(
        Reading(cell.key, words(cell.counter.label or cell.counter.name), *_read(cell, value, cast))
        for cell in _cells_of(rulebook(view.game), *owners)
        if (value := view.counters[cell.key]) is not None and value is not False
    )


def _read(cell: Cell, value: Any, cast: Cast) -> tuple[str, str]:
    """A counter's value in words, and its kind."""
    if name := cast.holder(cell.counter, value):
        return name, "seat"
    if isinstance(value, str):
        return value_text(value), "suit" if value in SUIT_NAMES else "words"
    return value_text(value), "flag" if value is True else "number"


@lru_cache(maxsize=64)
def _spaces(track: tuple[str | int, ...]) -> tuple[str, ...]:
    return tuple(map(value_text, track))


def _tracks(view: View, cast: Cast) -> tuple[Track, ...]:
    tracks: dict[str, Track] = {}
    for cell in rulebook(view.game).cells.values():
        counter, owner = cell.counter, cell.owner or 0
        if counter.track and counter.shown and cell.seen & eye(view.seat):
            label = words(counter.label or counter.name)
            name = {SEAT: cast.names[owner], TEAM: cast.team(owner), None: label}[counter.per]
            colour = cast.colour(view.game.seating.team(owner))
            marker = Marker(name, colour, int(view.counters[cell.key] or 0))
            track = tracks.get(counter.name) or Track(label, _spaces(tuple(counter.track)), ())
            tracks[counter.name] = Track(
                label, track.spaces, (*track.markers, marker), counter.name
            )
    return tuple(tracks.values())
