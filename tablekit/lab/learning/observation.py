"""A view as a vector of numbers, whose layout depends on the game and on nothing secret."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import FAN, ROW, SEAT, TEAM, Layout, Who
from tablekit.core.hidden.views import View
from tablekit.core.internal import rulebook
from tablekit.core.play.game import Game
from tablekit.core.rulebook.places import key_of
from tablekit.lab.learning.memory import Memory, face_of

Vector = NDArray[np.float32]

LARGEST = 1e9
ROW_POSITIONS = 12
TEXT_BITS = 32


@attrs.frozen
class _Owned:
    """A zone or a counter. Where seats or teams have one each, `owner` counts from the viewer."""

    name: str
    per: Who | None
    owner: int | None

    @property
    def label(self) -> str:
        return f"{self.name}:+{self.owner}" if self.per else key_of(self.name, self.owner)

    def key(self, game: Game, seat: int) -> str:
        """What it is called in this seat's view."""
        if self.owner is None or self.per not in (SEAT, TEAM):
            return key_of(self.name, self.owner)
        owners = game.seating.seats if self.per is SEAT else game.seating.teams
        return key_of(self.name, (seat + self.owner) % len(owners))


class Encoder:
    """`layout` names the parts of the vector, and `cards` are the columns of a part for cards.

    Each seat sees itself as `+0` and the next as `+1`, so that one policy can play any seat.
    """

    def __init__(self, game: Game) -> None:
        book = rulebook(game)
        self.cards = tuple(book.copies)
        self.all_moves = game.all_moves()
        self.moves = {str(move): number for number, move in enumerate(self.all_moves)}
        self.layout: dict[str, slice] = {}
        self._bounds: list[tuple[float, float]] = []
        self._columns = {card: at for at, card in enumerate(self.cards)}
        self._faces = {face_of(card.to_dict()): at for card, at in self._columns.items()}
        self._phases = [name for name, stage in book.stages.items() if stage.offers]
        self._positions = min(ROW_POSITIONS, len(book.cards))

        for name in ("seat", "turn", "to_act", "playing"):
            self._part(name, game.seats)
        self._part("phase", len(self._phases))
        self._part("reversed", 1)
        self._part("scores", game.seats, -LARGEST, LARGEST)
        for later in game.seating.seats:
            self._part(f"last_move:+{later}", len(self.moves))
        zones = {_Owned(p.zone.name, p.zone.per, p.owner): p.zone.layout for p in book.places}
        for zone, layout in zones.items():
            self._zone_parts(zone.label, layout, len(book.cards))
        counters = [_Owned(c.counter.name, c.counter.per, c.owner) for c in book.cells.values()]
        for counter in counters:
            self._part(f"{counter.label}/known", 1)
            self._part(f"{counter.label}/number", 1, -LARGEST, LARGEST)
            self._part(f"{counter.label}/text", TEXT_BITS)

        seats = game.seating.seats
        self._zones = [{each.label: each.key(game, seat) for each in zones} for seat in seats]
        self._counters = [{each.label: each.key(game, seat) for each in counters} for seat in seats]
        self.low, self.high = np.array(self._bounds, dtype=np.float32).T

    def encode(self, view: View, memory: Memory) -> Vector:
        """A seat's view, with what it recalls of its log."""
        assert view.seat is not None, "only seats observe"
        vector, at = np.zeros(len(self.low), dtype=np.float32), self.layout
        around = [(view.seat + later) % view.game.seats for later in view.game.seating.seats]
        vector[at["seat"].start + view.seat] = 1
        vector[at["turn"]] = [seat == view.turn for seat in around]
        vector[at["to_act"]] = [seat in view.to_act for seat in around]
        vector[at["playing"]] = [seat in view.playing for seat in around]
        vector[at["phase"]] = [name == view.phase for name in self._phases]
        vector[at["reversed"]] = view.direction < 0
        vector[at["scores"]] = [_bounded(view.scores[seat]) for seat in around]
        for later, seat in enumerate(around):
            if move := memory.last_moves.get(seat):
                vector[at[f"last_move:+{later}"].start + self.moves[move]] = 1
        for label, key in self._zones[view.seat].items():
            if cards := view.zones[key]:
                self._zone(vector, label, cards, memory.cards[key])
        for label, key in self._counters[view.seat].items():
            self._counter(vector, label, view.counters[key])
        return vector

    def _part(self, name: str, size: int, low: float = 0, high: float = 1) -> None:
        self.layout[name] = slice(len(self._bounds), len(self._bounds) + size)
        self._bounds += [(low, high)] * size

    def _zone_parts(self, label: str, layout: Layout, most: int) -> None:
        self._part(f"{label}/size", 1, high=max(most, 1))
        self._part(f"{label}/cards", len(self.cards), high=most)
        if layout is not FAN:
            self._part(f"{label}/top", len(self.cards))
        if layout is ROW:
            self._part(f"{label}/row", self._positions * len(self.cards))

    def _zone(
        self, vector: Vector, label: str, cards: Sequence[Card | None], recalled: Counter[Any]
    ) -> None:
        vector[self.layout[f"{label}/size"].start] = len(cards)
        counts = vector[self.layout[f"{label}/cards"]]
        for card in filter(None, cards):
            counts[self._columns[card]] += 1
        for face, count in recalled.items() if None in cards else ():
            counts[self._faces[face]] = max(counts[self._faces[face]], count)
        if (top := self.layout.get(f"{label}/top")) and cards[-1]:
            vector[top.start + self._columns[cards[-1]]] = 1
        if row := self.layout.get(f"{label}/row"):
            for position, laid in enumerate(cards[: self._positions]):
                if laid:
                    vector[row.start + position * len(self.cards) + self._columns[laid]] = 1

    def _counter(self, vector: Vector, label: str, value: Any) -> None:
        if value is None:
            return
        vector[self.layout[f"{label}/known"]] = 1
        if isinstance(value, str):
            vector[self.layout[f"{label}/text"]] = _bits(value)
        else:
            vector[self.layout[f"{label}/number"]] = _bounded(value)


def _bounded(number: float) -> float:
    return max(-LARGEST, min(number, LARGEST))


@lru_cache(maxsize=4_096)
def _bits(text: str) -> NDArray[np.uint8]:
    """A game does not list the words that a counter may hold, so each gets a pattern of bits."""
    digest = blake2b(text.encode(errors="replace"), digest_size=TEXT_BITS // 8).digest()
    return np.unpackbits(np.frombuffer(digest, dtype=np.uint8))
