"""A view: all that one seat, or a spectator, may know. Nothing else leaves the engine."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

import attrs

from tablekit.core.declare.cards import Card
from tablekit.core.result import Result
from tablekit.core.seating import ALL, eye
from tablekit.core.state import events as ev

if TYPE_CHECKING:
    from tablekit.core.play.game import Game
    from tablekit.core.state.table import Table

LogEntry = dict[str, Any]
"""One event of a log, as JSON data with at least a `kind`."""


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
    counters: Mapping[str, Any]
    scores: tuple[float, ...]
    result: Result | None
    since: int
    log: tuple[LogEntry, ...]

    @property
    def log_length(self) -> int:
        """The `since` that will give only what is newer than this view."""
        return self.since + len(self.log)

    def to_dict(self) -> dict[str, Any]:
        """The view as plain JSON data."""
        return {
            "seat": self.seat,
            "phase": self.phase,
            "to_act": list(self.to_act),
            "turn": self.turn,
            "direction": self.direction,
            "playing": list(self.playing),
            "result": self.result and self.result.to_dict(),
            "zones": {key: _plain(cards) for key, cards in self.zones.items()},
            "counters": dict(self.counters),
            "scores": list(self.scores),
            "since": self.since,
            "log": _plain(self.log),
        }


def view_of(
    game: Game, table: Table, seat: int | None, since: int, log: Iterable[ev.Event]
) -> View:
    """What `seat` sees of a table, with its own `log` from entry `since` on."""
    book, viewer = table._book, eye(seat)
    face: Callable[[Any], Card | None] = book.faces.get
    return View(
        game=game,
        seat=seat,
        phase=table.phase,
        to_act=table._to_act,
        turn=table.turn,
        direction=table.direction,
        playing=table.playing,
        zones={
            pile._place.key: tuple(map(face, table._seen_in(pile, seat))) for pile in table._piles
        },
        counters={
            cell.key: table.counters[address] if cell.seen & viewer else None
            for address, cell in book.cells.items()
        },
        scores=table.scores,
        result=table._result,
        since=since,
        log=tuple({"kind": event[0], **_details(event, table.seats)} for event in log),
    )


def _details(event: ev.Event, seats: Iterable[int]) -> LogEntry:
    match event:
        case ev.MOVED, cards, origin, place, at, _:
            ends = {"from": origin.key, "to": place.key}
            return {"cards": _plain(cards), **ends, "top": at == ev.DRAWN}
        case ev.PLAYED, seat, None, phase, _:
            return {"seat": seat, "phase": phase, "move": None}
        case ev.PLAYED, seat, move, phase, _:
            args = dict(zip(move._offer.action.arguments, _plain(move.args), strict=True))
            told = {"move": str(move), "action": move.action, "args": args}
            return {"seat": seat, "phase": phase, **told}
        case ev.STEPPED, name:
            return {"name": name}
        case ev.SHUFFLED, place:
            return {"zone": place.key}
        case ev.SHOWN, cards, place, _, to:
            shown_to = None if to == ALL else [seat for seat in seats if to & eye(seat)]
            return {"cards": _plain(cards), "zone": place.key, "to": shown_to}
        case ev.DENIED, place, traits:
            return {"zone": place.key, "traits": dict(traits)}
        case ev.COUNTED, cell, value:
            return {"counter": cell.key, "value": None if value is ev.SECRET else value}
        case ev.SCORED, seat, points:
            return {"seat": seat, "points": points}
        case ev.ROLLED, sides, value:
            return {"sides": sides, "value": value}
        case ev.SAID, text, values:
            return {"text": text, "values": _plain(values)}
        case ev.COMPARED, text, values, columns, notes:
            laid = [{"zone": place.key, "cards": _plain(cards)} for place, cards in columns]
            return {"text": text, "values": _plain(values), "columns": laid, "notes": list(notes)}
    return {}


def _plain(value: Any) -> Any:
    """A fresh copy in JSON's own types."""
    if isinstance(value, Card):
        return value.to_dict()
    if isinstance(value, tuple | list):
        return [None if each is None else _plain(each) for each in value]
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return value
