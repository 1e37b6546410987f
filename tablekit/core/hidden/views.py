"""A view: all that one seat, or a spectator, may know. Nothing else leaves the engine."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import attrs

from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import FAN
from tablekit.core.hidden.visibility import is_veiled, seen_by
from tablekit.core.result import Result
from tablekit.core.rulebook.book import Rulebook
from tablekit.core.rulebook.checking import required_by
from tablekit.core.rulebook.moves import BUILT_IN, Move
from tablekit.core.rulebook.places import Address, Place, key_at, misaddressed
from tablekit.core.seating import ALL, eye
from tablekit.core.state import events as ev
from tablekit.core.state.questions import Question
from tablekit.core.text import unknown

if TYPE_CHECKING:
    from tablekit.core.play.game import Game
    from tablekit.core.state.table import Table

LogEntry = dict[str, Any]
"""One event of a log, as JSON data with at least a `kind`."""
_Zones = Mapping[str, tuple[Card | None, ...]]
_FLAT = frozenset({str, int, bool, type(None)})


@attrs.frozen
class Asking:
    """A question that an effect waits on. Only those who are asked get its `prompt`."""

    seats: tuple[int, ...]
    """Who has yet to answer. Which of them is able to is a secret."""
    prompt: str
    optional: bool
    sealed: bool


Notes = Mapping[str, tuple[dict[str, Any], ...]]
"""By zone, something about the card in each position. A zone with nothing to say is left out."""


class SeenCounters(dict[Any, Any]):
    """A view's counters by key, which can also be read as a table's are: `["coins", seat]`."""

    __slots__ = ()

    def __missing__(self, address: Address) -> Any:
        if (key := key_at(address)) in self:
            return self[key]
        parts = (each.partition(":") for each in self)
        known = [(name, int(owner)) if owner else name for name, _, owner in parts]
        raise KeyError(*misaddressed("counter", address, known).args)

    def get(self, address: Address, default: Any = None, /) -> Any:
        """As a dict's."""
        return super().get(key_at(address), default)

    def every(self, name: str) -> list[Any]:
        """A counter's values, in order of seat or team."""
        return [self[key] for key in self if key.startswith(f"{name}:")] or [self[name]]


class _Unread:
    """A viewer's own events, which become entries only if they are read. Most bots read none."""

    def __init__(self, events: Sequence[ev.Event], everyone: range, viewer: int) -> None:
        self._events, self._everyone, self._viewer = events, everyone, viewer

    @cached_property
    def entries(self) -> tuple[LogEntry, ...]:
        return tuple([_entry(event, self._everyone, self._viewer) for event in self._events])

    def __len__(self) -> int:
        return len(self._events)

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self.entries,)


_Log = tuple[LogEntry, ...] | _Unread


def _read(log: _Log) -> tuple[LogEntry, ...]:
    return log.entries if isinstance(log, _Unread) else log


@attrs.frozen
class View:
    """A moment of a match. A hidden card or counter is None. `log[0]` is entry number `since`."""

    game: Game = attrs.field(eq=False, repr=False)
    seat: int | None
    phase: str
    to_act: tuple[int, ...]
    turn: int
    direction: int
    playing: tuple[int, ...]
    zones: Mapping[str, tuple[Card | None, ...]]
    counters: SeenCounters
    scores: tuple[float, ...]
    result: Result | None
    since: int
    _log: _Log = attrs.field(eq=_read, repr=lambda log: repr(_read(log)))
    question: Asking | None = None
    states: Notes = attrs.field(factory=dict)
    """The counters of each card that is seen, where they are not at their starts."""
    hints: Notes = attrs.field(factory=dict)
    """What the seat has been told of each card: by trait, what it `is` and what it is `not`."""
    sides: tuple[str | None, ...] = ()
    """Each seat's side, in a game that has them, unless they are still a secret."""
    present: Notes = attrs.field(factory=dict)
    """The traits of each card that is seen, where they are not as printed."""

    def __getitem__(self, address: Address | tuple[str, int | None]) -> tuple[Card | None, ...]:
        """A pile, addressed as on a table: `view["stock"]` or `view["hand", seat]`."""
        book = self.game._book
        index: Mapping[Any, int] = book.index
        if address not in index:
            raise misaddressed("zone", address, index)
        return self.zones[book.places[index[address]].key]

    def every(self, zone: str, owner: int | None = None) -> list[tuple[Card | None, ...]]:
        """A zone's piles, in order of seat, team and slot; or just one seat's or team's slots."""
        book = self.game._book
        if zone not in book.spans:
            raise LookupError(unknown("zone", zone, book.spans))
        places = book.places[book.spans[zone]]
        return [self.zones[place.key] for place in places if owner in (None, place.owner)]

    @property
    def log(self) -> tuple[LogEntry, ...]:
        """What has happened, from entry `since` on."""
        return _read(self._log)

    @property
    def log_length(self) -> int:
        """The `since` that will give only what is newer than this view."""
        return self.since + len(self._log)

    def to_dict(self) -> dict[str, Any]:
        """The view as plain JSON data."""
        asked = self.question and {**attrs.asdict(self.question), "seats": [*self.question.seats]}
        seldom = {"question": asked, "states": _plain(self.states), "hints": _plain(self.hints)}
        seldom |= {"sides": list(self.sides), "present": _plain(self.present)}
        return {
            "seat": self.seat,
            "phase": self.phase,
            "to_act": list(self.to_act),
            "turn": self.turn,
            "direction": self.direction,
            "playing": list(self.playing),
            "result": self.result and self.result.to_dict(),
            "zones": {key: _plain(cards) for key, cards in self.zones.items()},
            "counters": _plain(self.counters),
            "scores": list(self.scores),
            "since": self.since,
            "log": _plain(self.log),
            **{key: value for key, value in seldom.items() if value},
        }


def views_of(
    game: Game,
    table: Table,
    seats: Sequence[int | None],
    since: int,
    *,
    pauses: bool = False,
    present: bool = True,
) -> list[list[View]]:
    """What each of some viewers sees at each pause from entry `since` on, and then now.

    Each moment's log runs on from the one before. What viewers see alike is made once.
    """
    log = ev.since(table._log(), since)
    stops = [(at, e[1]) for at, e in enumerate(log) if e[0] == ev.PAUSED and e[1]] if pauses else []
    if present:
        stops.append((len(log), table))
    # What a move does after a pause can make it secret, so the whole log is filtered first.
    seen = [seen_by(table._book, log, seat) for seat in seats] if stops else []
    moments, start = [], 0
    for end, then in stops:
        logs = _logs(table.seats, seats, [events[start:end] for events in seen])
        moments.append(_views(game, then, seats, since + start, logs))
        start = end + 1
    return moments


def whole_view(game: Game, table: Table, seat: int | None, seen: Sequence[ev.Event]) -> View:
    """One viewer's view, given all of its own log."""
    return _views(game, table, (seat,), 0, [_Unread(seen, table.seats, eye(seat))])[0]


def _views(
    game: Game, table: Table, seats: Sequence[int | None], since: int, logs: Sequence[_Log]
) -> list[View]:
    """Each is a spectator's view, with what the seat alone sees put in."""
    book, piles, question = table._book, table._piles, table._question
    backs = {pile._place.key: (None,) * len(pile) for pile in piles}
    singled_out = {table._where[card] for card in (*table._marks, *table._hints)}
    public = _with_faces(backs, table, None, singled_out.union(_showing_to_all(book)))
    values = table.counters._values
    counters = {c.key: values[at] if c.seen == ALL else None for at, c in book.cells.items()}
    sides = table._sides() if table._result or not book.about.secret_sides else ()
    views, living = [], _living(book)
    for seat, log in zip(seats, logs, strict=True):
        indexes, cells = _private_to(book, seat)
        known = SeenCounters(counters)
        for key, at in cells:
            known[key] = values[at]
        view = View(
            game,
            seat,
            table.phase,
            waited_for(table, seat),
            table.turn,
            table.direction,
            table.playing,
            _with_faces(public, table, seat, singled_out.union(indexes)),
            known,
            tuple(table._scores),
            table._result,
            since,
            log,
            question and _asking(question, seat),
            _notes(table, seat, _state_of) if table._states else {},
            _notes(table, seat, _hints_on) if table._hints else {},
            sides,
            _present(table, seat, living) if living else {},
        )
        views.append(view)
    return views


@lru_cache(maxsize=256)
def _private_to(book: Rulebook, seat: int | None) -> tuple[list[int], list[tuple[str, Address]]]:
    """The places and counters of which a seat sees more than a spectator does."""

    def is_private(viewers: int) -> bool:
        return viewers != ALL and bool(viewers & eye(seat))

    return (
        [p.index for p in book.places if is_private(p.seen) or is_private(p.seen_on_top)],
        [(cell.key, at) for at, cell in book.cells.items() if is_private(cell.seen)],
    )


@lru_cache(maxsize=256)
def _showing_to_all(book: Rulebook) -> list[int]:
    return [place.index for place in book.places if place.seen == ALL or place.shows_ends]


def _with_faces(zones: _Zones, table: Table, seat: int | None, indexes: Iterable[int]) -> _Zones:
    """A copy of some zones, in which certain piles are as a viewer sees them."""
    face: Callable[[Any], Card | None] = table._book.faces.get
    zones = dict(zones)
    for pile in filter(None, map(table._piles.__getitem__, indexes)):
        zones[pile._place.key] = tuple(map(face, table._seen_in(pile, seat)))
    return zones


def _logs(
    everyone: range, seats: Sequence[int | None], seen: Sequence[list[ev.Event]]
) -> list[_Log]:
    """Each viewer's events as entries. Those who saw the same events get the same log."""
    # Someone who can work out a hidden counter has its events, and yet is not told its value.
    is_personal = seen[1:] and any(e[0] == ev.COUNTED and e[1].seen != ALL for e in seen[0])
    logs: list[_Log] = []
    for seat, events in zip(seats, seen, strict=True):
        if not is_personal and (first := seen.index(events)) < len(logs):
            logs.append(logs[first])
        else:
            logs.append(_Unread(events, everyone, eye(seat)) if events else ())
    return logs


def waited_for(table: Table, seat: int | None) -> tuple[int, ...]:
    """Who is to act, as far as a seat knows: which of the others can answer is a secret."""
    if question := table._question:
        return tuple(s for s in question.asked if s != seat or s in question.to_act)
    return table._to_act


def drawn_order(view: View, place: Place) -> Sequence[int]:
    """The indexes of a zone's cards, in the order in which tables draw them."""
    cards: Sequence[Any] = view.zones[place.key]
    if place.zone.layout is not FAN or not all(cards):
        return range(len(cards))
    ranks = [*map(_ranks(view.game._book, place.zone.name).__getitem__, cards)]
    order = sorted(range(len(cards)), key=ranks.__getitem__)
    if callable(sort := place.zone.sort):
        given = (view,) * (len(required_by(sort)) > 1)
        order.sort(key=lambda at: sort(cards[at], *given))
    return order


@lru_cache(maxsize=256)
def _ranks(book: Rulebook, zone: str) -> dict[Card, int]:
    """Where each card comes: by the traits that a zone is sorted by, and then as in the deck."""
    sort = book.zones[zone].sort
    traits = [sort] if isinstance(sort, str) else () if not sort or callable(sort) else sort

    def key(face: Card) -> tuple[object, int]:
        values = [getattr(face, trait, None) for trait in traits]
        return [(v is None, isinstance(v, str), v) for v in values], book.order(face)

    ranks = {face: at for at, face in enumerate(sorted(set(book.faces.values()), key=key))}
    return {card: ranks[face] for card, face in book.faces.items()}


def _asking(question: Question, seat: int | None) -> Asking:
    is_asked = seat in question.asked
    prompt, optional = (question.prompt, question.optional) if is_asked else ("", False)
    return Asking(question.asked, prompt, optional, question.is_sealed)


def _notes(
    table: Table, seat: int | None, note: Callable[[Table, Card, int], dict[str, Any]]
) -> Notes:
    noted = {table._where[card] for card in (*table._states, *table._hints)}
    found = {
        pile._place.key: tuple(note(table, c, eye(seat)) for c in table._as_listed(pile, seat))
        for pile in map(table._piles.__getitem__, sorted(noted))
    }
    return {key: notes for key, notes in found.items() if any(notes)}


def _state_of(table: Table, card: Card, viewer: int) -> dict[str, Any]:
    if card not in table._states or not table._viewers(card, table.pile_of(card)) & viewer:
        return {}
    pairs = zip(table._book.card_counters, table._states[card], strict=True)
    return {counter.name: value for counter, value in pairs if value != counter.start}


@lru_cache(maxsize=256)
def _living(book: Rulebook) -> list[Place]:
    return [place for place in book.places if place.zone.present]


def _present(table: Table, seat: int | None, places: Iterable[Place]) -> Notes:
    def changes(card: Card | None, place: Place) -> dict[str, Any]:
        if not card:
            return {}
        printed, present = card.traits, place.zone.present
        values = {t: now(table, card) for t, now in present.items() if printed.get(t) is not None}
        return {trait: value for trait, value in values.items() if value != printed[trait]}

    found = {
        place.key: tuple(changes(c, place) for c in table._seen_in(table._piles[place.index], seat))
        for place in places
    }
    return {key: notes for key, notes in found.items() if any(notes)}


def _hints_on(table: Table, card: Card, viewer: int) -> dict[str, Any]:
    told: dict[str, Any] = {}
    if card not in table._hints or table._viewers(card, table.pile_of(card)) == ALL:
        return told
    for trait, value, holds, viewers in table._hints.get(card, ()):
        if viewers & viewer and "is" not in (so_far := told.setdefault(trait, {"not": []})):
            ruled_out = [*dict.fromkeys([*so_far["not"], value])]
            told[trait] = {"is": value} if holds else {"not": ruled_out}
    return told


def _entry(event: ev.Event, seats: Iterable[int], viewer: int) -> LogEntry:
    entry = {"kind": event[0], **_details(event, seats, viewer)}
    if type(event) is ev.Laden:
        entry["unnoticed"] = [_entry(rider, seats, viewer) for _, rider in event.riders]
    return entry


def _told(move: Move | None) -> LogEntry:
    if move is None:
        return {"move": None}
    args = dict(zip(move._offer.action.arguments, _plain(move.args), strict=True))
    told = {"move": None if is_veiled(move) else str(move), "action": move.action, "args": args}
    return {**told, "built_in": True} if move._offer in BUILT_IN.values() else told


def _details(event: ev.Event, seats: Iterable[int], viewer: int) -> LogEntry:
    match event:
        case ev.MOVED, cards, origin, place, at, _:
            ends = {"from": origin.key, "to": place.key}
            return {"cards": _faces(cards), **ends, "top": at == ev.DRAWN}
        case ev.PLAYED, seat, move, phase, _, _:
            return {"seat": seat, "phase": phase, **_told(move)}
        case ev.DISCLOSED, seat, move, _:
            return {"seat": seat, **_told(move)}
        case ev.VEILED, cause, _, _, _:
            return {"seat": cause.seat}
        case ev.TUCKED, place, count, depth:
            return {"zone": place.key, "count": count, "depth": depth}
        case ev.ASKED, asked, _:
            return {"seats": list(asked)}
        case ev.STEPPED, name:
            return {"name": name}
        case ev.SHUFFLED, place:
            return {"zone": place.key}
        case ev.SHOWN, cards, place, _, to:
            return {"cards": _faces(cards), "zone": place.key, "to": _among(to, seats)}
        case ev.HINTED, place, indexes, traits, verdicts, to:
            which = {"indexes": _plain(indexes), "matches": list(map(all, verdicts))}
            return {"zone": place.key, "traits": dict(traits), **which, "to": _among(to, seats)}
        case ev.NOTED, card, place, index, name, value, _, _:
            where = {"card": _plain(card), "zone": place.key, "index": index}
            told = None if value is ev.SECRET else _plain(value)
            return {**where, "counter": name, "value": told}
        case ev.CLEARED, name:
            return {"counter": name}
        case ev.DENIED, place, traits:
            return {"zone": place.key, "traits": dict(traits)}
        case ev.AFFIRMED, places, traits, _, fewest, most:
            zones = [place.key for place in places]
            return {"zones": zones, "traits": _plain(traits), "at_least": fewest, "at_most": most}
        case ev.COUNTED, cell, value:
            is_seen = cell.seen & viewer and value is not ev.SECRET
            return {"counter": cell.key, "value": _plain(value) if is_seen else None}
        case ev.SCORED, seat, points:
            return {"seat": seat, "points": points}
        case ev.ROLLED, sides, value:
            return {"sides": sides, "value": value}
        case ev.SAID, text, values:
            return {"text": text, "values": _plain(values)}
        case ev.COMPARED, text, values, columns, notes:
            laid = [{"zone": place.key, "cards": _faces(cards)} for place, cards in columns]
            return {"text": text, "values": _plain(values), "columns": laid, "notes": list(notes)}
    return {}


def _among(viewers: int, seats: Iterable[int]) -> list[int] | None:
    return None if viewers == ALL else [seat for seat in seats if viewers & eye(seat)]


def _faces(cards: Iterable[Card | None]) -> list[dict[str, Any] | None]:
    return [card.to_dict() if card else None for card in cards]


def _plain(value: Any) -> Any:
    """A fresh copy in JSON's own types."""
    if isinstance(value, dict):
        return {key: each if type(each) in _FLAT else _plain(each) for key, each in value.items()}
    if isinstance(value, (tuple, list)):
        return [each if type(each) in _FLAT else _plain(each) for each in value]
    return value.to_dict() if isinstance(value, Card) else value
