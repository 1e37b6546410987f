"""Views for a table: their announcements have the rows of the moments that they stand for."""

from collections.abc import Sequence
from typing import Any

import attrs

from tablekit.core.declare.cards import Card
from tablekit.core.hidden.views import LogEntry, View
from tablekit.core.seating import eye
from tablekit.core.state import events as ev
from tablekit.core.state.moments import LaidRow
from tablekit.core.state.state import State


def with_rows(view: View, table: State) -> View:
    """A view of a watched table, now or earlier, with `rows` in each entry that is a moment."""
    if not any(entry["kind"] == ev.SAID or "unnoticed" in entry for entry in view.log):
        return view
    events, viewer = ev.since(ev.up_to(table._log(), view.log_length), view.since), eye(view.seat)
    log = [_entry(entry, event, viewer) for entry, event in zip(view.log, events, strict=True)]
    return attrs.evolve(view, log=tuple(log))


def _entry(entry: LogEntry, event: ev.Event, viewer: int) -> LogEntry:
    if "unnoticed" in entry:
        riders = [rider for viewers, rider in ev.riders_on(event) if viewers & viewer]
        pairs = zip(entry["unnoticed"], riders, strict=True)
        entry = {**entry, "unnoticed": [_entry(*pair, viewer) for pair in pairs]}
    if event[0] == ev.SAID and len(event) > 3:
        entry = {**entry, "rows": _rows(event[3], viewer)}
    return entry


def _rows(rows: Sequence[LaidRow], viewer: int) -> list[dict[str, Any]]:
    """Each row's `marked` are positions among its own cards, and its `lit` among the large ones."""

    def seen(laid: LaidRow) -> list[Any]:
        pairs = zip(laid.row.cards, laid.viewers, strict=True)
        return [card if viewers & viewer else None for card, viewers in pairs]

    def among(cards: Sequence[Card | None], laid: LaidRow) -> list[int]:
        marked = set(laid.row.marked)
        return [at for at, card in enumerate(cards) if card in marked]

    large = [card for laid in rows if laid.row.large for card in seen(laid)]
    return [
        {
            **attrs.asdict(laid.row, recurse=False),
            "cards": [card and card.to_dict() for card in seen(laid)],
            "words": str(laid.row.words),
            "marked": among(seen(laid), laid),
            "lit": among(large, laid),
        }
        for laid in rows
    ]
