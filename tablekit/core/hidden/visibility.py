"""The one filter: events as a seat saw them. Views and samples are both made from its output."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress
from typing import Any

from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import EVERYONE, FAN, ROW
from tablekit.core.rulebook.book import Rulebook
from tablekit.core.rulebook.choices import CardChoice
from tablekit.core.rulebook.moves import Move, Offer
from tablekit.core.rulebook.places import Place
from tablekit.core.seating import ALL, eye
from tablekit.core.state import events as ev
from tablekit.core.state.events import COUNTED, MOVED, PLAYED, SECRET, SHOWN, Event, Laden

_PUBLIC = frozenset((ev.SCORED, ev.SHUFFLED, ev.ROLLED))
_SEEING, _BEGINNING = frozenset((MOVED, SHOWN)), frozenset((PLAYED, ev.STEPPED))
_NO_GIST = frozenset((ev.STEPPED, ev.SAID, ev.PAUSED))


def seen_by(book: Rulebook, events: Sequence[Event], seat: int | None) -> list[Event]:
    """The same events, one for one, less all that the seat did not see.

    A card is replaced by the first of its copies, so that no copy can be followed.
    """
    viewer = eye(seat)
    seen = []
    for index, whole in enumerate(events):
        kind = (event := whole)[0]
        if kind == MOVED:
            event = _move(book, event, viewer)
        elif kind == PLAYED:
            told = event[2] if event[1] == seat else _as_told(book, events, index, viewer)
            event = (PLAYED, event[1], told, *event[3:6])
        elif kind == SHOWN:
            event = _show(book, event, viewer)
        elif kind == COUNTED:
            if event[2] is not None and not event[1].known & viewer:
                event = (COUNTED, event[1], SECRET)
        elif kind == ev.NOTED:
            event = _note(book, event, viewer)
        elif kind == ev.HINTED:
            event = _hint(event, viewer)
        elif kind in (ev.SAID, ev.COMPARED):
            event = _with_faces(book, event[:3] if kind == ev.SAID else event)
        elif kind == ev.PAUSED:
            event = (ev.PAUSED, None)
        elif kind == ev.VEILED:
            event = _veiled(book, event, seat)
        elif kind == ev.NETTED:
            event = _netted(event, viewer)
        elif kind == ev.DISCLOSED and event[3]:
            told = None if event[1] == seat else _as_told(book, event[3], 0, viewer)
            event = (ev.DISCLOSED, event[1], told, None)
        if type(whole) is Laden:
            event = ev.laden(event, tuple([(viewer, each) for each in _noticed(book, whole, seat)]))
        seen.append(event)
    return seen


def gist(book: Rulebook, events: Sequence[Event], seat: int) -> list[Event]:
    """The part of `seen_by` that a bot's memory needs, several times faster.

    It leaves out words, positions in piles and who else saw what. Of each other seat's moves it
    gives only the last, at the end.
    """
    viewer = 1 << seat
    seen: list[Event] = []
    latest = {}
    for index, event in enumerate(events):
        kind = event[0]
        if kind == MOVED:
            seen.append((MOVED, _faces_moved(book, event, viewer), event[2], event[3]))
        elif kind == PLAYED:
            if event[1] == seat:
                seen.append(event[:6])
            else:
                latest[event[1]] = index
        elif kind in _NO_GIST:
            pass
        elif kind == COUNTED:
            is_secret = not event[1].known & viewer and event[2] is not None
            seen.append((COUNTED, event[1], SECRET) if is_secret else event)
        elif kind in _PUBLIC:
            seen.append(event)
        elif kind == SHOWN:
            seen.append(_show(book, event, viewer))
        elif kind in (ev.NOTED, ev.HINTED) or (kind == ev.ASKED and len(book.seating.seats) == 1):
            seen.append((kind,))
        elif kind == ev.NETTED:
            seen.append(_netted(event, viewer)[:4])
        if type(event) is Laden:
            if seen and seen[-1] is event:
                seen[-1] = tuple(event)
            seen += gist(book, _noticed(book, event, seat), seat)
    for mover, index in latest.items():
        seen.append((PLAYED, mover, _as_told(book, events, index, viewer)))
    return seen


def _move(book: Rulebook, event: Event, viewer: int) -> Event:
    _, cards, origin, place, at, singled_out = event
    faces = _faces_moved(book, event, viewer)
    if at not in (ev.BOTTOM, ev.NET) and not origin.seen & viewer and origin.zone.layout is not ROW:
        # Which card of a hidden fan or pile was chosen could name it, as in a sorted hand.
        in_plain_sight = (
            at == ev.DRAWN or len(cards) > 1 or (singled_out and singled_out[0][0] & viewer)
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


def _faces_moved(book: Rulebook, event: Event, viewer: int) -> tuple[Card | None, ...]:
    _, cards, origin, place, _, singled_out = event
    if (origin.seen | place.seen) & viewer:
        return (book.faces.get(cards[0]),) if len(cards) == 1 else (*map(book.faces.get, cards),)
    if singled_out:
        seen = zip(cards, *singled_out, strict=True)
        return tuple(
            [book.faces[c] if c and (was | now) & viewer else None for c, was, now in seen]
        )
    return (None,) * len(cards)


def _show(book: Rulebook, event: Event, viewer: int) -> Event:
    _, cards, place, indexes, to = event
    sees = (to | place.seen) & viewer
    faces = tuple(map(book.faces.get, cards)) if sees else (None,) * len(cards)
    in_plain_sight = place.seen & viewer or (sees and place.zone.layout is not FAN)
    return (SHOWN, faces, place, indexes if in_plain_sight else None, to)


def _note(book: Rulebook, event: Event, viewer: int) -> Event:
    _, card, place, index, name, value, before, viewers = event
    is_seen = card and viewers & viewer
    if not place.seen & viewer and place.zone.layout is not ROW:
        index = index if is_seen and place.zone.layout is not FAN else None
    if not is_seen:
        return (ev.NOTED, None, place, index, name, SECRET, None, 0)
    return (ev.NOTED, book.faces[card], place, index, name, value, before, viewer)


def _hint(event: Event, viewer: int) -> Event:
    _, place, _, traits, verdicts, to = event
    if not to & viewer:
        return (ev.HINTED, place, None, {}, (), to)
    if place.zone.layout is FAN and not place.seen & viewer:
        return (ev.HINTED, place, None, traits, tuple(sorted(verdicts, reverse=True)), to)
    return event


def _noticed(book: Rulebook, event: Laden, seat: int | None) -> list[Event]:
    """The riders that are for a seat. It is not told who else was shown a card."""
    viewer = eye(seat)
    own = [rider for viewers, rider in event.riders if viewers & viewer]
    return seen_by(book, [(*e[:4], viewer) if e[0] == SHOWN else e for e in own], seat)


def _veiled(book: Rulebook, event: Event, seat: int | None) -> Event:
    _, cause, steps, insiders, sights = event
    viewer, spectator = eye(seat), eye(None)
    steps = tuple(seen_by(book, steps, seat)) if insiders & viewer else None
    own = {viewer: sights.get(viewer, sights[spectator]), spectator: sights[spectator]}
    return (ev.VEILED, cause, steps, insiders & viewer, own)


def _netted(event: Event, viewer: int) -> Event:
    _, shown, origin, place, left, came = event
    card = came if place.seen & viewer else left if origin.seen & viewer else shown
    return (MOVED, (card,), origin, place, ev.NET, ([ALL], [ALL]) if shown else None)


def _with_faces(book: Rulebook, event: Event) -> Event:
    kind, text, values, *rest = event
    named = dict(zip(values, _faces_among(book, values.values()), strict=True))
    return (kind, text, named, *_faces_among(book, rest))


def _faces_among(book: Rulebook, values: Iterable[Any]) -> list[Any]:
    found = [*values]
    for at, value in enumerate(found):
        if isinstance(value, Card):
            found[at] = book.faces.get(value, value)
        elif isinstance(value, tuple):
            found[at] = tuple(_faces_among(book, value))
    return found


def _as_told(book: Rulebook, events: Sequence[Event], index: int, viewer: int) -> Move | None:
    """Another seat's move, if it is no secret and its cards have been seen.

    One that is public is told anyway, with None for each card that has not. One that asks may be
    told with None for what it withholds.
    """
    played = events[index]
    move: Move | None = played[2]
    _, mover, _, phase, opened, is_aloud = played[:6]
    if move is None or (action := move._offer.action).secret:
        return None
    if move._offer.withheld and None in move.args:
        return move  # This is a sample's log, in which it has been withheld already.
    is_public = action.public or (is_aloud and opened == ev.ALONE)
    if opened != ev.ALONE and not is_public:
        return None
    effects, is_withheld, may_withhold = [], False, bool(move._offer.withheld)
    for after in range(index + 1, len(events)):
        kind = (event := events[after])[0]
        if kind in _SEEING:
            effects.append(event)
        elif kind in _BEGINNING:
            break
        elif kind == ev.ASKED and may_withhold:
            is_withheld = True
        elif kind == ev.DISCLOSED:
            may_withhold = False
        elif not action.public and _is_secret(event, viewer):
            if not is_public:
                return None
            is_withheld = True
        elif kind == ev.VEILED and event[3] & viewer:
            effects += [step for step in event[2] if step[0] in _SEEING]
    if move._offer.takes_cards:
        keys, values = move._keys, played[6] if len(played) > 6 else move.args
        if keys != move.args and _is_from_a_covered_pile(book, move._offer):
            keys = move.args  # A card's number may count some that only the mover was shown.
        for at, places in _out_of_sight(book, move._offer, mover, move.args):
            if (key := _as_seen(book, values[at], effects, places, viewer)) is not keys[at]:
                keys = (*keys[:at], key, *keys[at + 1 :])
        if keys is not move._keys:
            move = move._offer.move(keys)
    if is_veiled(move) and not (is_public or _hides_only_faces(book, move, phase, effects)):
        return None
    if not is_withheld:
        return move
    pairs = zip(move._keys, move._offer.choices, strict=True)
    return move._offer.move(tuple([k if isinstance(c, CardChoice) else None for k, c in pairs]))


@lru_cache(maxsize=8_192)
def _out_of_sight(
    book: Rulebook, offer: Offer, mover: int, args: tuple[Any, ...]
) -> list[tuple[int, list[Place]]]:
    """Which of a move's arguments are cards from places that not everyone sees, and those."""
    chosen = (
        (at, choice.places(book, mover, args))
        for at, choice in enumerate(offer.choices)
        if isinstance(choice, CardChoice)
    )
    return [each for each in chosen if any(p.zone.seen_by is not EVERYONE for p in each[1])]


def _is_from_a_covered_pile(book: Rulebook, offer: Offer) -> bool:
    return any(book.zones[zone].top_only for choice in offer.choices for zone in choice.zones)


def _hides_only_faces(book: Rulebook, move: Move, phase: str, effects: Sequence[Event]) -> bool:
    """Whether a move is a set that all saw being laid, where there was nothing else to do."""
    if [each.bare for each in book.stages[phase].offers] != [move._offer] or move.args[1:]:
        return False
    moved = sum(len(event[1]) for event in effects if event[0] == MOVED)
    return type(move.args[0]) is tuple and moved == len(move.args[0])


def is_veiled(move: Move) -> bool:
    """Whether a move, as someone was told it, has cards or other arguments left out."""
    args = move.args
    return None in args or (
        move._offer.has_pieces and any(type(a) is tuple and None in a for a in args)
    )


def _as_seen(
    book: Rulebook, chosen: Any, effects: Sequence[Event], places: Sequence[Place], viewer: int
) -> Any:
    """A card or a set from a hidden zone, by face. That an equal card was seen does not count."""
    moved: list[Card] = []
    turned: list[Card] = []
    for event in effects:
        if event[2] not in places:
            continue
        if event[0] == SHOWN:
            turned += compress(event[1], _show(book, event, viewer)[1])
        elif event[3].seen & viewer:
            moved += event[1]
        else:
            moved += compress(event[1], _faces_moved(book, event, viewer))
    if type(chosen) is not tuple:
        return book.faces.get(chosen) if chosen in moved or chosen in turned else None
    told = [
        book.faces[card]
        for at, card in enumerate(chosen)
        if card and chosen[:at].count(card) < max(moved.count(card), turned.count(card))
    ]
    return (*told, *[None] * (len(chosen) - len(told)))


def _is_secret(event: Event, viewer: int) -> bool:
    """Whether an event sets a counter that the viewer cannot read."""
    if event[0] == ev.NOTED:
        return not event[7] & viewer
    if event[0] == ev.VEILED:
        return any(_is_secret(step, viewer) for step in event[2] or ())
    return event[0] == COUNTED and event[2] is not None and not event[1].known & viewer
