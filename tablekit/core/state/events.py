"""What has happened. Events are plain tuples, since a match makes many and few are read.

    PLAYED    seat, move, phase, where its simultaneous phase opened (else ALONE),
              whether it was said aloud
    ASKED     seats, whether it tells anything hidden that they can or cannot answer
    STEPPED   name
    MOVED     cards, from, to, index (or DRAWN or BOTTOM), who saw each before and after, or None
    SHUFFLED  place
    SHOWN     cards, place, their indexes, to whom (nobody, when they are turned down)
    DENIED    place, traits
    COUNTED   cell, value
    NOTED     card, place, index, the counter's name, value, the card's state before, who saw it
    CLEARED   the name of a counter that is reset on every card
    HINTED    place, indexes, traits, for each card whether it has each, to whom
    SCORED    seat, points
    ROLLED    sides, value (None if secret)
    SAID      text, values
    COMPARED  text, values, (place, cards) for each column, notes
    PAUSED    the table as it stood, if anyone is watching

In a seat's own log (see `sight`), None stands for a card, index or move that it did not see.
"""

from typing import Any, Final, NamedTuple

Event = tuple[Any, ...]

PLAYED: Final = "play"
ASKED: Final = "ask"
STEPPED: Final = "step"
MOVED: Final = "move"
SHUFFLED: Final = "shuffle"
SHOWN: Final = "show"
DENIED: Final = "deny"
COUNTED: Final = "count"
NOTED: Final = "note"
CLEARED: Final = "clear"
HINTED: Final = "tell"
SCORED: Final = "score"
ROLLED: Final = "roll"
SAID: Final = "announce"
COMPARED: Final = "compare"
PAUSED: Final = "pause"

DRAWN: Final = -1
"""The index of cards taken one by one from the top."""
BOTTOM: Final = -2
"""The index of a run that everyone saw to be the bottom of its pile."""
ALONE: Final = -1
SECRET: Final = object()
"""The value of a counter, in the log of a seat that cannot see it."""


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
