"""What a seat can recall from its own log, which a policy with no memory would otherwise lose."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from tablekit.core.hidden.views import LogEntry

FaceKey = frozenset[tuple[str, Any]]
"""A card as a log gives it. Copies are equal."""


def face_of(card: Mapping[str, Any]) -> FaceKey:
    """The face of a card in its JSON form."""
    return frozenset(card.items())


@attrs.define
class Memory:
    """The first `read` entries of one seat's log, boiled down."""

    read: int = 0
    cards: defaultdict[str, Counter[FaceKey]] = attrs.field(factory=lambda: defaultdict(Counter))
    """By zone, cards that are certainly there: seen to go in or shown, and not gone since."""
    last_moves: dict[int, str | None] = attrs.field(factory=dict)
    """By seat. None is a move that this seat was not told."""

    def learn(self, log: Iterable[LogEntry]) -> None:
        """Take in the entries that follow those read."""
        for entry in log:
            self.read += 1
            match entry["kind"]:
                case "play":
                    self.last_moves[entry["seat"]] = entry["move"]
                case "show":
                    self.cards[entry["zone"]] |= Counter(_seen(entry))
                case "move":
                    self._move(entry)

    def _move(self, entry: LogEntry) -> None:
        origin, place = self.cards[entry["from"]], self.cards[entry["to"]]
        if None in entry["cards"]:
            origin.clear()  # Any of them might be the one that left unseen.
        for face in _seen(entry):
            if origin.get(face):
                origin[face] -= 1
            place[face] += 1


def _seen(entry: LogEntry) -> list[FaceKey]:
    return [face_of(card) for card in entry["cards"] if card]
