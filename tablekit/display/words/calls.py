"""What a player says or does that no card on the table shows: an ask, a claim, a bid, a pass."""

from msgspec import Struct

from tablekit.core.declare.arguments import OtherSeat
from tablekit.core.hidden.views import LogEntry
from tablekit.core.internal import action_in
from tablekit.display.faces import Front
from tablekit.display.words.phrases import Phrases

_MOST_LETTERS, _MOST_CARDS = 48, 4


class Call(Struct, frozen=True):
    """A line, as it is shown beside those whose doing it was."""

    seats: tuple[int, ...]
    words: str
    """The line without their names."""
    cards: tuple[Front, ...] = ()
    """Those that it names, for anyone who cannot read."""
    other: int | None = None
    """The seat that it is aimed at."""


def call_of(entry: LogEntry, seat: int, text: str, phrases: Phrases) -> Call | None:
    """The call of an entry's line. A move that only lays cards has none, as those are seen."""
    values = entry.get("values") or entry.get("args") or {}
    each = (one for value in values.values() for one in (value if type(value) is list else [value]))
    cards = [value for value in each if isinstance(value, dict)]
    name, other = phrases.cast.names[seat], values.get("other")
    if "action" in entry:
        arguments = action_in(phrases.view.game, entry).arguments
        other = next((values[key] for key in values if type(arguments[key]) is OtherSeat), None)
        if cards and other is None:
            return None
    elif entry["kind"] != "announce":
        return None
    words = text.removeprefix(f"{name}: ").removeprefix(f"{name} ")
    if len(words) > _MOST_LETTERS:
        return None
    fronts = tuple(map(phrases.cast.front, cards if len(cards) <= _MOST_CARDS else ()))
    return Call((seat,), words, fronts, other if other in phrases.view.game.seating.seats else None)
