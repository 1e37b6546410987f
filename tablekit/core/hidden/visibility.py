"""The one filter: events as a seat saw them. Views and samples are both made from its output."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import EVERYONE, FAN, ROW
from tablekit.core.rulebook.places import Place
from tablekit.core.seating import ALL, eye
from tablekit.core.state.events import (
    ALONE,
    BOTTOM,
    COMPARED,
    COUNTED,
    DRAWN,
    MOVED,
    PAUSED,
    PLAYED,
    SAID,
    SECRET,
    SHOWN,
    STEPPED,
    Event,
)

if TYPE_CHECKING:
    from tablekit.core.rulebook.book import Rulebook


def seen_by(book: "Rulebook", events: Sequence[Event], seat: int | None) -> list[Event]:
    """The same events, one for one, less all that the seat did not see.

    A card is replaced by the first of its copies, so that no copy can be followed.
    """
    viewer = eye(seat)
    seen = []
    for index, event in enumerate(events):
        kind = event[0]
        if kind == MOVED:
            event = _move(book, event, viewer)
        elif kind == PLAYED:
            if event[1] != seat and not _is_told(book, event, _effects(events, index), viewer):
                event = (PLAYED, event[1], None, *event[3:])
        elif kind == SHOWN:
            event = _show(book, event, viewer)
        elif kind == COUNTED:
            if event[2] is not None and not event[1].seen & viewer:
                event = (COUNTED, event[1], SECRET)
        elif kind in (SAID, COMPARED):
            event = _with_faces(book, event)
        elif kind == PAUSED:
            event = (PAUSED, None)
        seen.append(event)
    return seen


def witnesses(event: Event) -> tuple[Sequence[int], Sequence[int]]:
    """Who saw each card of a MOVED event before it moved, and who after."""
    _, cards, origin, place, _, singled_out = event
    return singled_out or ([origin.seen] * len(cards), [place.seen] * len(cards))


def _move(book: "Rulebook", event: Event, viewer: int) -> Event:
    _, cards, origin, place, at, singled_out = event
    before, after = witnesses(event)
    faces = tuple(
        book.faces[card] if card and (was | now) & viewer else None
        for card, was, now in zip(cards, before, after, strict=True)
    )
    if at != BOTTOM and not origin.seen & viewer and origin.zone.layout is not ROW:
        # Which card of a hidden fan or pile was chosen could name it, as in a sorted hand.
        in_plain_sight = at == DRAWN or len(cards) > 1 or before[0] & viewer
        at = at if in_plain_sight and origin.zone.layout is not FAN else None
    if singled_out:
        # Who else had been shown a card would single it out.
        singled_out = (
            [who if who == ALL else who & viewer | origin.seen for who in before],
            [who if who == ALL else who & viewer | place.seen for who in after],
        )
    return (MOVED, faces, origin, place, at, singled_out)


def _show(book: "Rulebook", event: Event, viewer: int) -> Event:
    _, cards, place, indexes, to = event
    sees = (to | place.seen) & viewer
    faces = tuple(book.faces[card] if card and sees else None for card in cards)
    in_plain_sight = place.seen & viewer or (sees and place.zone.layout is not FAN)
    return (SHOWN, faces, place, indexes if in_plain_sight else None, to)


def _with_faces(book: "Rulebook", event: Event) -> Event:
    def faces(value: object) -> object:
        if isinstance(value, tuple):
            return tuple(map(faces, value))
        return book.faces.get(value, value) if isinstance(value, Card) else value

    kind, text, values, *rest = event
    return (kind, text, {name: faces(value) for name, value in values.items()}, *map(faces, rest))


def _effects(events: Sequence[Event], index: int) -> Iterator[Event]:
    """What the move at `index` did itself."""
    later = map(events.__getitem__, range(index + 1, len(events)))
    return takewhile(lambda event: event[0] not in (PLAYED, STEPPED), later)


def _is_told(book: "Rulebook", played: Event, effects: Iterator[Event], viewer: int) -> bool:
    """Whether another seat's move is known: it is no secret, and its cards have been seen."""
    _, mover, move, _, opened = played
    if move is None or move._offer.action.secret or opened != ALONE:
        return False
    shown: set[tuple[Card | None, Place]] = set()
    for event in effects:
        if event[0] == COUNTED and event[2] is not None and not event[1].seen & viewer:
            return False
        if event[0] in (MOVED, SHOWN):
            cards = (_move if event[0] == MOVED else _show)(book, event, viewer)[1]
            shown.update((card, event[2]) for card in cards)
    for choice, value in zip(move._offer.choices, move.args, strict=True):
        if isinstance(value, Card):
            places = choice.places(book, mover, move.args)
            in_the_open = all(place.zone.seen_by is EVERYONE for place in places)
            if not in_the_open and not any((value, place) in shown for place in places):
                return False
    return True
