"""A view, set out for drawing: which zones, whose, in what order."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby, zip_longest
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablekit import CARD, SEAT, TEAM, Counter, Game, View, ZoneLook
from tablekit.core.internal import Cell, Place, drawn_order, known_side, rulebook
from tablekit.core.seating import eye
from tablekit.core.text import listed, printable
from tablekit.display.designs import designs_of
from tablekit.display.faces import Cast, Front, Stat, value_text, words
from tablekit.display.markings import Markings, held_in, marks_of, tagged
from tablekit.display.scene.buttons import button_rows
from tablekit.display.scene.heaps import heaps_in
from tablekit.display.scene.sources import AreaSource, Sources, score_name, sources_by_viewer
from tablekit.display.words.results import outcome_text, why_text

_NEVER_MADE = (None, None)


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
    name: str = ""
    """What the game calls its slot, if anything."""
    heaps: tuple[int, ...] = ()
    """For tokens, `cards` has one of each kind, and this has how many there are of each."""

    @property
    def number_and_name(self) -> str:
        """Its slot's, for a table at which the number is typed."""
        return f"{self.slot} {self.name}".strip()


class Area(Struct, frozen=True):
    """A zone: one stack, or one for each of its slots."""

    name: str
    label: str
    layout: str
    """`pile`, `fan`, `row`, `tokens`, or a `tally` of cards that count as tokens."""
    stacks: tuple[Stack, ...]
    by_turn: bool = False
    """Whether the seats lay a card each, as in a trick."""
    is_open: bool = False
    """Whether the viewer sees the faces of what comes to lie here."""
    columns: int = 0
    """How many slots are in each row, if it is a grid."""


class Reading(Struct, frozen=True):
    """A counter as it reads. One that holds None or False, or is secret, has no reading."""

    key: str
    label: str
    value: str
    kind: str = "number"
    """`number`, `words`, `suit`, `seat`, `card`, or `flag`, whose label says it all."""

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


class History(Struct, frozen=True):
    """What the seats have said in turn, such as an auction's calls: a column a seat."""

    label: str
    names: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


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
    side: str = ""
    """The side that play has put it on, if the viewer can tell."""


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
    """The reason for the result, once there is one."""
    score_name: str = ""
    """What the game calls the score, if anything."""
    button_rows: int = 0
    """How many rows a table should keep for the choices of this phase, beside its actions."""
    histories: tuple[History, ...] = ()


def scene_of(view: View, cast: Cast) -> Scene:
    """Set out a view."""
    return Scenes(cast).of(view)


def teams_text(cast: Cast) -> str:
    """Who is with whom, or nothing if all play for themselves."""
    if not cast.has_teams:
        return ""
    teams = cast.game.seating.teams
    tags = [f" ({word})" if (word := cast.colour_word(team)) else "" for team in teams]
    return "Teams: " + "; ".join(cast.team(team) + tags[team] for team in teams)


class Scenes:
    """Sets out the views of one match, and makes a part again only if it would be different.

    Each part is kept with its basis, which is all that it took from a view. It is given only for a
    view with an equal basis, so viewers share parts and none is shown what its own view lacks.
    Counters and marks on cards are compared as reprs, since 0 equals False yet reads otherwise.
    """

    def __init__(self, cast: Cast) -> None:
        self.cast, book = cast, rulebook(cast.game)
        self._kept: dict[object, tuple[Any, Any]] = {}
        self._sources = sources_by_viewer(cast.game)
        """Parts are kept under these very objects, so it holds on to them."""
        cells = [book.cells[each] for some in book.group_counters.values() for each in some]
        self._on_cards = cells + [c for c in book.cells.values() if c.counter.holds is CARD]
        """The counters that mark cards: those of groups, and those that hold cards."""

    def of(self, view: View) -> Scene:
        """The scene of a view."""
        game, cast = view.game, self.cast
        marks = repr(notes) if any(notes := (view.states, view.hints, view.present)) else ""
        marks += "".join([repr(view.counters[cell.key]) for cell in self._on_cards])
        (areas, readings), *panels = [self._part(view, s, marks) for s in self._sources[view.seat]]
        return Scene(
            title=printable(game.title),
            status=_status(view, cast),
            over=view.result is not None,
            own=None if view.seat is None else panels.pop(0),
            others=tuple(panels),
            areas=areas,
            readings=readings,
            tracks=self._tracks(view),
            aim=printable(game.about.aims.get(game.seats, game.about.summary)),
            why=why_text(view, cast),
            score_name=score_name(game),
            button_rows=button_rows(game, view.phase),
            histories=tuple(h for c in _in_columns(game) if (h := _history(view, cast, c)).rows),
        )

    def _part(self, view: View, sources: Sources, marks: str) -> Any:
        """A seat's panel, or the areas and readings in the middle."""
        seat = sources.seat
        values = repr(sources.values_in(view.counters))
        side = "" if seat is None else words(known_side(view, seat) or "")
        basis = (
            sources.cards_in(view.zones),
            values,
            seat in view.to_act,
            view.playing,
            view.scores,
            marks,
            side,
            sources.by_turn and (view.turn, view.direction),
        )
        before, part = self._kept.get(sources, _NEVER_MADE)
        if before != basis or sources.by_view:
            areas = tuple([self._area(view, each, marks) for each in sources.areas])
            readings = self._readings(view, sources, values + marks)
            part = areas, readings
            if seat is not None:
                score = value_text(view.scores[seat]) if any(view.scores) else ""
                standing = seat in view.to_act, seat not in view.playing, score
                part = Panel(*_who(self.cast, seat), *standing, areas, readings, side)
            self._kept[sources] = basis, part
        return part

    def _area(self, view: View, source: AreaSource, marks: str) -> Area:
        zone, label, places = source.zone, source.label, source.places
        turn = zone.by_turn and (view.turn, view.direction, view.playing)
        basis = source.cards_in(view.zones), marks, turn
        area: Area
        before, area = self._kept.get(source, _NEVER_MADE)
        if before != basis or source.by_view:
            if zone.groups:  # With none in use, the first stands for the zone.
                places = tuple(each for each in places if view.zones[each.key]) or places[:1]
            elif zone.grid:
                filled = [slot for slot, each in enumerate(places, 1) if view.zones[each.key]]
                places = tuple(places[slot - 1] for slot in zone.grid.in_play(filled))
            stacks = tuple([_stack(view, self.cast, place, source.look) for place in places])
            layout, columns = zone.layout.value, zone.grid.columns if zone.grid else 0
            if zone.tokens:
                layout = "tokens" if zone.tokens is True else "tally"
            area = Area(zone.name, label, layout, stacks, zone.by_turn, source.is_open, columns)
            self._kept[source] = basis, area
        return area

    def _readings(self, view: View, sources: Sources, values: str) -> tuple[Reading, ...]:
        readings: tuple[Reading, ...]
        before, readings = self._kept.get(sources.cells, _NEVER_MADE)
        if before != values:
            readings = _readings(view, self.cast, sources.cells)
            self._kept[sources.cells] = values, readings
        return readings

    def _tracks(self, view: View) -> tuple[Track, ...]:
        if not (cells := _markers_seen(view.game, view.seat)):
            return ()
        basis = [view.counters[cell.key] for cell in cells]
        tracks: tuple[Track, ...]
        before, tracks = self._kept.get(cells, _NEVER_MADE)
        if before != basis:
            self._kept[cells] = basis, (tracks := _tracks(view, self.cast, cells))
        return tracks


def _status(view: View, cast: Cast) -> str:
    if view.result:
        return outcome_text(view.result, cast)
    if view.question and view.question.optional and len(view.question.seats) > 1:
        return "You may answer" if view.seat in view.to_act else "Waiting for any answer"
    if view.seat in view.to_act:
        return "Your turn"
    return f"Waiting for {listed(map(cast.names.__getitem__, view.to_act))}" if view.to_act else ""


@lru_cache(maxsize=1_024)
def _who(cast: Cast, seat: int) -> tuple[int, str, int, str, str, str]:
    """The fields of a seat's panel that play does not change."""
    team = cast.game.seating.team(seat)
    partners = listed(cast.names[other] for other in cast.game.seating.partners(seat))
    return seat, cast.names[seat], team, cast.colour(team), cast.colour_word(team), partners


def _stack(view: View, cast: Cast, place: Place, look: ZoneLook) -> Stack:
    cards, designs = view.zones[place.key], designs_of(view.game)
    if place.zone.tokens:
        heaps = heaps_in(view, place)
        kinds = tuple(map(designs.front, heaps))
        return Stack(place.key, None, len(kinds), kinds, heaps=tuple(heaps.values()))
    marks = marks_of(view, place.key, cast) if view.states or view.hints or view.present else ()
    marks = tagged(marks, cards, look.mark, view) if look.mark else marks
    name = printable(str(look.slots[place.slot - 1])) if look.slots and place.slot else ""
    name = name or (str(place.slot_name) if place.zone.grid else "")
    faces: tuple[Front | None, ...] = ()
    if marks or any(cards):
        order = drawn_order(view, place)
        faces = tuple(map(designs.front, map(cards.__getitem__, order)))
        if present := view.present.get(place.key):
            faces = tuple(
                designs.front_now(cards[at], (*present[at].items(),)) if present[at] else face
                for at, face in zip(order, faces, strict=True)
            )
        marks = marks and tuple(map(marks.__getitem__, order))
    if cards and place.zone.groups and (stats := _group_stats(view, cast, place)):
        *others, last = marks or [None] * len(cards)
        last = last or Markings((), "", (), "")
        faces = faces or (None,) * len(cards)
        marks = (*others, replace(last, counters=(*stats, *last.counters)))
    if not (place.zone.by_turn and view.playing):
        return Stack(place.key, place.slot, len(cards), faces, marks=marks, name=name)
    seats = _layers(view.playing, view.turn, view.direction, view.game.seats, len(cards))
    captions = tuple(map(cast.names.__getitem__, seats))
    return Stack(place.key, place.slot, len(cards), faces, captions, seats, marks, name)


def _group_stats(view: View, cast: Cast, place: Place) -> list[Stat]:
    """A group's counters, which are drawn on its last card."""
    book = rulebook(view.game)
    cells = map(book.cells.__getitem__, book.group_counters[place.index])
    readings = _readings(view, cast, (cell for cell in cells if cell.counter.shown))
    return [Stat(each.label, "" if each.kind == "flag" else each.value) for each in readings]


@lru_cache(maxsize=1_024)
def _layers(
    playing: tuple[int, ...], turn: int, direction: int, seats: int, cards: int
) -> tuple[int, ...]:
    """Who laid each card, going back from the seat whose turn it is."""
    backwards = sorted(playing, key=lambda seat: ((turn - seat) * direction - 1) % seats)
    return tuple(backwards[n % len(backwards)] for n in reversed(range(cards)))


def _readings(view: View, cast: Cast, cells: Iterable[Cell]) -> tuple[Reading, ...]:
    return tuple(
        reading
        for cell in cells
        if (value := view.counters[cell.key]) not in (None, ()) and value is not False
        if (reading := _reading(cell, value, view, cast))
    )


def _reading(cell: Cell, value: Any, view: View, cast: Cast) -> Reading | None:
    label = words(cell.counter.label or cell.counter.name)
    if cell.counter.holds is CARD:
        held = held_in(value, view, cast)
        return Reading(cell.key, label, held, "card") if held else None
    if name := cast.holder(cell.counter, value):
        return Reading(cell.key, label, name, "seat")
    if isinstance(value, tuple):
        return Reading(cell.key, label, ", ".join(map(cast.said, value)), "words")
    if isinstance(value, str):
        kind = "suit" if cast.is_suit(value) else "words"
    else:
        kind = "flag" if value is True else "number"
    return Reading(cell.key, label, cast.said(value), kind)


@lru_cache(maxsize=256)
def _in_columns(game: Game) -> list[Counter]:
    cells = rulebook(game).cells.values()
    return [c.counter for c in cells if c.counter.columns_from and c.counter.shown and not c.owner]


def _history(view: View, cast: Cast, counter: Counter) -> History:
    first, count = view.counters[counter.columns_from] or 0, view.game.seats
    seats = [(first + later * view.direction) % count for later in range(count)]
    columns = (map(cast.said, view.counters[counter.name, seat]) for seat in seats)
    label, names = words(counter.label or counter.name), map(cast.names.__getitem__, seats)
    return History(label, tuple(names), tuple(zip_longest(*columns, fillvalue="")))


@lru_cache(maxsize=256)
def _markers_seen(game: Game, viewer: int | None) -> tuple[Cell, ...]:
    cells = rulebook(game).cells.values()
    return tuple(c for c in cells if c.counter.track and c.counter.shown and c.seen & eye(viewer))


def _tracks(view: View, cast: Cast, cells: tuple[Cell, ...]) -> tuple[Track, ...]:
    def marker(cell: Cell) -> Marker:
        counter, owner = cell.counter, cell.owner or 0
        names: dict[object, str] = {SEAT: cast.names[owner], TEAM: cast.team(owner)}
        name = names.get(counter.per, words(counter.label or counter.name))
        colour = cast.colour(view.game.seating.team(owner))
        return Marker(name, colour, int(view.counters[cell.key] or 0))

    return tuple(
        Track(words(c.label or c.name), (*map(value_text, c.track),), (*map(marker, its),), c.name)
        for c, its in groupby(cells, lambda cell: cell.counter)
    )
