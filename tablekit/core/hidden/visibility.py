"""The one filter: events as a seat saw them. Views and samples are both made from its output."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import EVERYONE, FAN, ROW
from tablekit.core.rulebook.choices import CardChoice
from tablekit.core.rulebook.moves import Move, Offer
from tablekit.core.rulebook.places import Place
from tablekit.core.seating import ALL, eye
from tablekit.core.state.events import (
    ALONE,
    ASKED,
    BOTTOM,
    COMPARED,
    COUNTED,
    DRAWN,
    HINTED,
    MOVED,
    NOTED,
    PAUSED,
    PLAYED,
    ROLLED,
    SAID,
    SCORED,
    SECRET,
    SHOWN,
    SHUFFLED,
    STEPPED,
    Event,
)

if TYPE_CHECKING:
    from tablekit.core.rulebook.book import Rulebook

_PUBLIC = frozenset((SCORED, SHUFFLED, ROLLED))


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
            if event[1] != seat:
                told = _as_told(book, events, index, viewer)
                event = (PLAYED, event[1], told, *event[3:])
        elif kind == SHOWN:
            event = _show(book, event, viewer)
        elif kind == COUNTED:
            if event[2] is not None and not event[1].known & viewer:
                event = (COUNTED, event[1], SECRET)
        elif kind == NOTED:
            event = _note(book, event, viewer)
        elif kind == HINTED:
            event = _hint(event, viewer)
        elif kind in (SAID, COMPARED):
            event = _with_faces(book, event)
        elif kind == PAUSED:
            event = (PAUSED, None)
        seen.append(event)
    return seen


def gist(book: "Rulebook", events: Sequence[Event], seat: int) -> list[Event]:
    """The part of `seen_by` that a bot's memory needs, several times faster.

    It leaves out words, positions in piles and who else saw what. Of each other seat's moves it
    gives only the last, at the end.
    """
    viewer, faces = 1 << seat, book.faces
    seen: list[Event] = []
    latest = {}
    for index, event in enumerate(events):
        kind = event[0]
        if kind == MOVED:
            _, cards, origin, place, _, singled_out = event
            if singled_out or len(cards) != 1:
                cards = _faces_moved(book, event, viewer)
            else:
                cards = (faces.get(cards[0]),) if (origin.seen | place.seen) & viewer else (None,)
            seen.append((MOVED, cards, origin, place))
        elif kind == PLAYED:
            if event[1] == seat:
                seen.append(event)
            else:
                latest[event[1]] = index
        elif kind == COUNTED:
            seen.append((COUNTED, event[1], SECRET) if _is_secret(event, viewer) else event)
        elif kind in _PUBLIC:
            seen.append(event)
        elif kind == SHOWN:
            seen.append(_show(book, event, viewer))
        elif kind in (NOTED, HINTED) or (kind == ASKED and len(book.seating.seats) == 1):
            seen.append((kind,))
    for mover, index in latest.items():
        seen.append((PLAYED, mover, _as_told(book, events, index, viewer)))
    return seen


def witnesses(event: Event) -> tuple[Sequence[int], Sequence[int]]:
    """Who saw each card of a MOVED event before it moved, and who after."""
    _, cards, origin, place, _, singled_out = event
    return singled_out or ([origin.seen] * len(cards), [place.seen] * len(cards))


def _move(book: "Rulebook", event: Event, viewer: int) -> Event:
    _, cards, origin, place, at, singled_out = event
    faces = _faces_moved(book, event, viewer)
    if at != BOTTOM and not origin.seen & viewer and origin.zone.layout is not ROW:
        # Which card of a hidden fan or pile was chosen could name it, as in a sorted hand.
        in_plain_sight = (
            at == DRAWN or len(cards) > 1 or (singled_out and singled_out[0][0] & viewer)
        )
        at = at if in_plain_sight and origin.zone.layout is not FAN else None
    if singled_out:
        before, after = singled_out
        # Who else had been shown a card would single it out.
        before = [who if who == ALL else who & viewer | origin.seen for who in before]
        after = [who if who == ALL else who & viewer | place.seen for who in after]
        singled_out = (
            None if {*before} == {origin.seen} and {*after} == {place.seen} else (before, after)
        )
    return (MOVED, faces, origin, place, at, singled_out)


def _faces_moved(book: "Rulebook", event: Event, viewer: int) -> tuple[Card | None, ...]:
    _, cards, origin, place, _, singled_out = event
    if (origin.seen | place.seen) & viewer:
        return tuple(map(book.faces.get, cards))
    if singled_out:
        seen = zip(cards, *singled_out, strict=True)
        return tuple(
            [book.faces[c] if c and (was | now) & viewer else None for c, was, now in seen]
        )
    return (None,) * len(cards)


def _show(book: "Rulebook", event: Event, viewer: int) -> Event:
    _, cards, place, indexes, to = event
    sees = (to | place.seen) & viewer
    faces = tuple(map(book.faces.get, cards)) if sees else (None,) * len(cards)
    in_plain_sight = place.seen & viewer or (sees and place.zone.layout is not FAN)
    return (SHOWN, faces, place, indexes if in_plain_sight else None, to)


def _note(book: "Rulebook", event: Event, viewer: int) -> Event:
    _, card, place, index, name, value, before, viewers = event
    is_seen = card and viewers & viewer
    if not place.seen & viewer and place.zone.layout is not ROW:
        index = index if is_seen and place.zone.layout is not FAN else None
    if not is_seen:
        return (NOTED, None, place, index, name, SECRET, None, 0)
    return (NOTED, book.faces[card], place, index, name, value, before, viewer)


def _hint(event: Event, viewer: int) -> Event:
    _, place, _, traits, verdicts, to = event
    if not to & viewer:
        return (HINTED, place, None, {}, (), to)
    if place.zone.layout is FAN and not place.seen & viewer:
        return (HINTED, place, None, traits, tuple(sorted(verdicts, reverse=True)), to)
    return event


def _with_faces(book: "Rulebook", event: Event) -> Event:
    kind, text, values, *rest = event
    named = dict(zip(values, _faces_among(book, values.values()), strict=True))
    return (kind, text, named, *_faces_among(book, rest))


def _faces_among(book: "Rulebook", values: Iterable[Any]) -> list[Any]:
    found = [*values]
    for at, value in enumerate(found):
        if isinstance(value, Card):
            found[at] = book.faces.get(value, value)
        elif isinstance(value, tuple):
            found[at] = tuple(_faces_among(book, value))
    return found


def _as_told(book: "Rulebook", events: Sequence[Event], index: int, viewer: int) -> Move | None:
    """Another seat's move, if it is no secret and its cards have been seen.

    One that is public is told anyway, with None for each card that has not.
    """
    _, mover, _, phase, opened, is_aloud = events[index]
    move: Move | None = events[index][2]
    if move is None or (action := move._offer.action).secret:
        return None
    is_public = action.public or (is_aloud and opened == ALONE)
    if opened != ALONE and not is_public:
        return None
    effects = []
    for after in range(index + 1, len(events)):
        kind = (event := events[after])[0]
        if kind in (MOVED, SHOWN):
            effects.append(event)
        elif kind in (PLAYED, STEPPED):
            break
        elif not is_public and _is_secret(event, viewer):
            return None
    for at, places in _out_of_sight(book, move._offer, mover, move.args):
        moved: tuple[Card | None, ...] = ()
        turned: tuple[Card | None, ...] = ()
        for event in effects:
            if event[2] in places:
                if event[0] == MOVED:
                    moved += _faces_moved(book, event, viewer)
                else:
                    turned += _show(book, event, viewer)[1]
        if (key := _as_seen(move.args[at], moved, turned)) != move._keys[at]:
            move = move._offer.move((*move._keys[:at], key, *move._keys[at + 1 :]))
    if is_veiled(move) and not (is_public or _hides_only_faces(book, move, phase, effects)):
        return None
    return move


@lru_cache(maxsize=8_192)
def _out_of_sight(
    book: "Rulebook", offer: Offer, mover: int, args: tuple[Any, ...]
) -> list[tuple[int, list[Place]]]:
    """Which of a move's arguments are cards from places that not everyone sees, and those."""
    chosen = (
        (at, choice.places(book, mover, args))
        for at, choice in enumerate(offer.choices)
        if isinstance(choice, CardChoice)
    )
    return [each for each in chosen if any(p.zone.seen_by is not EVERYONE for p in each[1])]


def _hides_only_faces(book: "Rulebook", move: Move, phase: str, effects: Sequence[Event]) -> bool:
    """Whether a move is a set that all saw being laid, where there was nothing else to do."""
    if [each.bare for each in book.stages[phase].offers] != [move._offer] or move.args[1:]:
        return False
    moved = sum(len(event[1]) for event in effects if event[0] == MOVED)
    return type(move.args[0]) is tuple and moved == len(move.args[0])


def is_veiled(move: Move) -> bool:
    """Whether a move, as someone was told it, has cards that they did not see."""
    args = move.args
    return None in args or (
        move._offer.has_pieces and any(type(a) is tuple and None in a for a in args)
    )


def _as_seen(chosen: Any, moved: Sequence[Card | None], turned: Sequence[Card | None]) -> Any:
    """A card or a set from a hidden zone. Which of several equal cards it was is never told."""
    if type(chosen) is not tuple:
        return chosen if chosen in moved or chosen in turned else None
    seen = [
        card
        for at, card in enumerate(chosen)
        if card and chosen[:at].count(card) < max(moved.count(card), turned.count(card))
    ]
    return (*seen, *[None] * (len(chosen) - len(seen)))


def _is_secret(event: Event, viewer: int) -> bool:
    """Whether an event sets a counter that the viewer cannot read."""
    if event[0] == NOTED:
        return not event[7] & viewer
    return event[0] == COUNTED and event[2] is not None and not event[1].known & viewer
