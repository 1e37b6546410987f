"""What a player says or does that no card on the table shows: an ask, a claim, a bid, a pass."""

from collections.abc import Sequence

from msgspec import Struct

from tablekit import EVERYONE, OtherSeat
from tablekit.core.internal import LogEntry, action_in
from tablekit.display.faces import Front
from tablekit.display.values import suit_of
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


def call_of(
    entry: LogEntry, passage: Sequence[LogEntry], seat: int, text: str, phrases: Phrases
) -> Call | None:
    """The call of an entry's line. A move that only lays cards has none, as those are seen.

    It has no picture of a card that was moved in sight of all, or whose name is its index: `K♣`.
    """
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
    laid, taken = (_in_the_open(passage, end, phrases) for end in ("to", "from"))
    if cards and "rows" not in entry and all(card in laid for card in cards):
        return None
    cards = [card for card in cards if not (card in laid + taken or suit_of(card))]
    words = text.removeprefix(f"{name}: ").removeprefix(f"{name} ")
    if len(words) > _MOST_LETTERS:
        return None
    fronts = tuple(map(phrases.cast.front, cards if len(cards) <= _MOST_CARDS else ()))
    return Call((seat,), words, fronts, other if other in phrases.view.game.seating.seats else None)


def _in_the_open(passage: Sequence[LogEntry], end: str, phrases: Phrases) -> list[object]:
    """The cards that went `to`, or came `from`, a zone that is drawn face up for everyone."""
    moves = ((each, phrases.zone(each[end])[0]) for each in passage if each["kind"] == "move")
    open_moves = (each for each, zone in moves if zone.seen_by is EVERYONE and zone.shown)
    return [card for each in open_moves for card in each["cards"]]
