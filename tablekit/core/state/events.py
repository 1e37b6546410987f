"""What has happened. Events are plain tuples, since a match makes many and few are read.

    PLAYED    seat, move, phase, where its simultaneous phase opened (else ALONE),
              whether it was said aloud and, where cards have copies, its very arguments
    ASKED     seats, whether it tells anything hidden that they can or cannot answer
    VEILED    a Cause, the steps of a secret move, who may read those, what each viewer saw change
    NETTED    one card of that move's net effect: as all saw it, from, to, as it left, as it came
    DISCLOSED seat, its move that has finished asking, and the entries by which to tell that
    STEPPED   name
    MOVED     cards, from, to, index (or DRAWN or BOTTOM), who saw each before and after, or None
    TUCKED    place, how many cards went down from its top, under how many
    SHUFFLED  place
    SHOWN     cards, place, their indexes, to whom (nobody, when they are turned down)
    DENIED    place, traits
    AFFIRMED  places, traits, the cards that have them, the fewest and the most of those there
    COUNTED   cell, value
    NOTED     card, place, index, the counter's name, value, the card's state before, who saw it
    CLEARED   the name of a counter that is reset on every card
    HINTED    place, indexes, traits, for each card whether it has each, to whom
    SCORED    seat, points
    ROLLED    sides, value (None if secret)
    SAID      text, values and, if it is a moment, its rows, which the filter leaves out
    COMPARED  text, values, (place, cards) for each column, notes
    PAUSED    the table as it stood, if anyone is watching; and a HandEnd, if it ends a hand
    TALLIED   the scores. It rides on each shuffle of a watched table, for no viewer

In a seat's own log (see `seen_by`), None stands for a card, index or move that it did not see.
Every seat's log has the same length, so an event that only some notice rides on another: `Laden`.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final, NamedTuple, TypeVar

from tablekit.core.declare.cards import Card
from tablekit.core.rulebook.places import Place

_Each = TypeVar("_Each")
Event = tuple[Any, ...]
Rider = tuple[int, Event]
"""An event that goes unnoticed by all but these viewers."""
Sight = tuple[Place, tuple[Card | None, ...]]
"""A pile as someone sees it."""

PLAYED: Final = "play"
ASKED: Final = "ask"
VEILED: Final = "secret"
NETTED: Final = "net"
DISCLOSED: Final = "disclose"
STEPPED: Final = "step"
MOVED: Final = "move"
TUCKED: Final = "insert"
SHUFFLED: Final = "shuffle"
SHOWN: Final = "show"
DENIED: Final = "deny"
AFFIRMED: Final = "affirm"
COUNTED: Final = "count"
NOTED: Final = "note"
CLEARED: Final = "clear"
HINTED: Final = "tell"
SCORED: Final = "score"
ROLLED: Final = "roll"
SAID: Final = "announce"
COMPARED: Final = "compare"
PAUSED: Final = "pause"
TALLIED: Final = "tally"

DRAWN: Final = -1
"""The index of cards taken one by one from the top."""
BOTTOM: Final = -2
"""The index of a run that everyone saw to be the bottom of its pile."""
NET: Final = -3
"""The index of a card that is only known to have left, in a secret move."""
ALONE: Final = -1
SECRET: Final = object()
"""The value of a counter, in the log of a seat that cannot see it."""


class Cause(NamedTuple):
    """All that everyone knows of a secret move: whose it was, when, and what it was chosen from."""

    seat: int
    turn: int
    phase: str
    actions: tuple[str, ...]


class Laden(tuple[Any, ...]):
    """An event that carries riders, which happened just after it."""

    riders: tuple[Rider, ...]

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) is True and self.riders == getattr(other, "riders", ())

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__


def laden(event: Event, riders: tuple[Rider, ...]) -> Event:
    """An event with just these riders."""
    if not riders:
        return tuple(event)
    carrier = Laden(event)
    carrier.riders = riders
    return carrier


def riders_on(event: Event) -> tuple[Rider, ...]:
    """What an event carries."""
    return event.riders if type(event) is Laden else ()


def ride(log: list[Event], viewers: int, event: Event) -> None:
    """Add an event for some viewers, and leave the log as long as it was.

    With nothing to ride on, this is an effect that is being run again, and the log has it already.
    """
    for at in reversed(range(len(log))):
        if log[at][0] != PAUSED:  # A view's log leaves those out.
            log[at] = laden(log[at], (*riders_on(log[at]), (viewers, event)))
            return


def riders_in(events: Iterable[Event]) -> Iterator[Rider]:
    """What all of some events carry."""
    return (rider for event in events for rider in riders_on(event))


def with_riders(events: Iterable[Event]) -> Iterator[Event]:
    """Each event, and then those that it carries."""
    for event in events:
        yield event
        yield from (rider for _, rider in riders_on(event))


def unveiled(events: Iterable[Event]) -> Iterator[Event]:
    """The events, with each secret move's steps after its entry, where the log holds them."""
    for event in events:
        yield event
        if event[0] == VEILED:
            yield from event[2] or ()


def witnesses(event: Event) -> tuple[Sequence[int], Sequence[int]]:
    """Who saw each card of a MOVED event before it moved, and who after."""
    _, cards, origin, place, _, singled_out = event
    return singled_out or ([origin.seen] * len(cards), [place.seen] * len(cards))


def tucked(pile: Sequence[_Each], count: int, depth: int) -> list[_Each]:
    """A pile after a TUCKED event."""
    return [*pile[: -count - depth], *pile[-count:], *pile[-count - depth : -count]]


def places_in(events: Iterable[Event]) -> Iterator[Place]:
    """Every place that some events, or their riders, name."""
    return (part for event in with_riders(events) for part in event if type(part) is Place)


class Past(NamedTuple):
    """Entries `start` to `end` of a log, and all before. Copies of a match share these.

    The match that owns `events` may go on appending to it, so nothing is copied.
    """

    before: "Past | None"
    events: list[Event]
    start: int
    end: int


def extended(past: Past | None, events: list[Event]) -> Past | None:
    """The log that is `past` and then `events` as they are now."""
    if not events:
        return past
    start = past.end if past else 0
    return Past(past, events, start, start + len(events))


def since(past: Past | None, first: int) -> list[Event]:
    """The events from entry `first` on, at a cost that does not depend on those before."""
    parts = []
    while past and past.end > first:
        parts.append(past.events[max(first - past.start, 0) : past.end - past.start])
        past = past.before
    return [event for part in reversed(parts) for event in part]


def up_to(past: Past | None, end: int) -> Past | None:
    """The log as it was when it had so many entries."""
    while past and past.start >= end:
        past = past.before
    return past and past._replace(end=min(past.end, end))
