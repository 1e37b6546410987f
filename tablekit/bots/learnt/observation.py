"""What a seat may know, as a vector of numbers whose layout depends on the game alone."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from threading import local
from typing import Any, NamedTuple

import attrs
import numpy as np
from numpy.typing import NDArray

from tablekit.bots.memory import Memory, memory_of
from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import FAN, ROW, SEAT, TEAM, Layout, Who
from tablekit.core.internal import glance, rulebook
from tablekit.core.play.game import Game
from tablekit.core.play.match import Match
from tablekit.core.rulebook.places import key_of

Vector = NDArray[np.float32]

LARGEST = 1e9
ROW_POSITIONS = 12
TEXT_BITS = 32


@attrs.frozen
class Owned:
    """A zone or a counter. Where seats or teams have one each, `owner` counts from the viewer."""

    name: str
    per: Who | None
    owner: int | None

    @property
    def label(self) -> str:
        """What it is called in a layout."""
        return f"{self.name}:+{self.owner}" if self.per else key_of(self.name, self.owner)

    def key(self, game: Game, seat: int) -> str:
        """What it is called in this seat's view."""
        if self.owner is None or self.per not in (SEAT, TEAM):
            return key_of(self.name, self.owner)
        owners = game.seating.seats if self.per is SEAT else game.seating.teams
        return key_of(self.name, (seat + self.owner) % len(owners))


class _Spans(NamedTuple):
    """Where a zone's parts begin, with 0 for one that it lacks, and where the last ends."""

    size: int
    cards: int
    top: int
    row: int
    end: int


class Encoder:
    """`layout` names the parts of the vector, and `cards` are the columns of a part for cards.

    Each seat sees itself as `+0` and the next as `+1`, so that one policy can play any seat.
    """

    def __init__(self, game: Game) -> None:
        self.book = book = rulebook(game)
        self.game, self.cards, self.moves = game, tuple(book.copies), game.all_moves()
        self.numbers: dict[str, int] = {move: number for number, move in enumerate(self.moves)}
        self.layout: dict[str, slice] = {}
        self._bounds: list[tuple[float, float]] = []
        columns = {card: at for at, card in enumerate(self.cards)}
        self.columns = {card: columns[face] for card, face in book.faces.items()}
        phases = [name for name, stage in book.stages.items() if stage.offers]
        self.positions = min(ROW_POSITIONS, len(book.cards))

        for name in ("seat", "turn", "to_act", "playing"):
            self._part(name, game.seats)
        first = self._part("phase", len(phases))
        self.phases = {name: first + at for at, name in enumerate(phases)}
        self._reversed = self._part("reversed", 1)
        self._scores = self._part("scores", game.seats, -LARGEST, LARGEST)
        self._last_moves = [
            self._part(f"last_move:+{later}", len(self.moves)) for later in game.seating.seats
        ]
        self.zones = {Owned(p.zone.name, p.zone.per, p.owner): p.zone for p in book.places}
        spans = {
            each: self._zone_parts(each.label, zone.layout, len(book.cards))
            for each, zone in self.zones.items()
        }
        self.counters = [Owned(c.counter.name, c.counter.per, c.owner) for c in book.cells.values()]
        starts = {each: self._counter_parts(each.label) for each in self.counters}
        self.low, self.high = np.array(self._bounds, dtype=np.float32).T

        self._spans, self._starts = [], []
        """For each seat, where each place and each counter of the rulebook is in the vector."""
        self.labels: list[list[str]] = []
        """For each seat, what each place is called in the layout."""
        for seat in game.seating.seats:
            labels = {each.key(game, seat): each.label for each in spans}
            self.labels.append([labels[place.key] for place in book.places])
            by_place = {each.key(game, seat): at for each, at in spans.items()}
            by_cell = {each.key(game, seat): at for each, at in starts.items()}
            self._spans.append([by_place[place.key] for place in book.places])
            self._starts.append([by_cell[cell.key] for cell in book.cells.values()])
        self._threads = local()

    def observe(self, match: Match, seat: int) -> Vector:
        """What a seat sees of a match, with what it recalls of its log."""
        lasts = vars(self._threads)
        last = lasts.get(str(seat)) or lasts.setdefault(str(seat), LastSeen(self.game))
        return self.update(last, match, memory_of(match, seat)).copy()

    def update(self, last: "LastSeen", match: Match, memory: Memory) -> Vector:
        """The same, by changing what differs from the last vector, which is not copied."""
        seat, seats = memory.seat, self.game.seats
        if not last.cells:
            last.cells.frombytes(bytes(4 * len(self.low)))
            last.vector = np.frombuffer(last.cells, dtype=np.float32)
        cells, seen = last.cells, glance(match, seat)
        ones = [seat, seats + (seen.turn - seat) % seats]
        for other in seen.to_act:
            ones.append(2 * seats + (other - seat) % seats)
        for other in seen.playing:
            ones.append(3 * seats + (other - seat) % seats)
        if seen.phase in self.phases:
            ones.append(self.phases[seen.phase])
        if seen.direction < 0:
            ones.append(self._reversed)
        for other, move in memory.last_moves.items():
            if move:
                ones.append(self._last_moves[other - seat] + self.numbers[move])
        for at in last.ones:
            cells[at] = 0
        for at in ones:
            cells[at] = 1
        if seen.scores != last.scores:
            for other, score in enumerate(seen.scores):
                cells[self._scores + (other - seat) % seats] = _bounded(score)
        for at, cards in enumerate(seen.piles):
            if cards != last.piles[at] or memory.cards[at] != last.recalled[at]:
                last.piles[at], last.recalled[at] = list(cards), memory.cards[at].copy()
                self._zone(last, self._spans[seat][at], cards, memory.cards[at])
        if seen.counters != last.counters:
            for at, now, was in zip(self._starts[seat], seen.counters, last.counters, strict=True):
                if now != was:
                    _counter(last, at, now)
        last.ones, last.scores, last.counters = ones, seen.scores, seen.counters
        return last.vector

    def _part(self, name: str, size: int, low: float = 0, high: float = 1) -> int:
        start = len(self._bounds)
        self.layout[name] = slice(start, start + size)
        self._bounds += [(low, high)] * size
        return start

    def _zone_parts(self, label: str, layout: Layout, most: int) -> _Spans:
        faces = len(self.cards)
        return _Spans(
            self._part(f"{label}/size", 1, high=max(most, 1)),
            self._part(f"{label}/cards", faces, high=most),
            self._part(f"{label}/top", faces) if layout is not FAN else 0,
            self._part(f"{label}/row", self.positions * faces) if layout is ROW else 0,
            len(self._bounds),
        )

    def _counter_parts(self, label: str) -> int:
        start = self._part(f"{label}/known", 1)
        self._part(f"{label}/number", 1, -LARGEST, LARGEST)
        self._part(f"{label}/text", TEXT_BITS)
        return start

    def _zone(
        self, last: "LastSeen", at: _Spans, cards: Sequence[Card | None], recalled: dict[Card, int]
    ) -> None:
        cells, columns = last.cells, self.columns
        size, counts, top, row, end = at
        last.vector[size:end] = 0
        if not cards:
            return
        cells[size], is_whole = len(cards), True
        for card in cards:
            if card:
                cells[counts + columns[card]] += 1
            else:
                is_whole = False
        for card, count in () if is_whole else recalled.items():
            if count > cells[column := counts + columns[card]]:
                cells[column] = count
        if top and cards[-1]:
            cells[top + columns[cards[-1]]] = 1
        for position, laid in enumerate(cards[: self.positions]) if row else ():
            if laid:
                cells[row + position * len(self.cards) + columns[laid]] = 1


class LastSeen:
    """One seat's latest vector, and what it was made from."""

    vector: Vector

    def __init__(self, game: Game) -> None:
        book = rulebook(game)
        self.cells = array("f")
        """The vector's own memory: NumPy is several times slower to set one number."""
        self.ones: list[int] = []
        self.scores: tuple[float, ...] = ()
        self.piles: list[list[Card | None]] = [[] for _ in book.places]
        self.recalled: list[dict[Card, int]] = [{} for _ in book.places]
        self.counters: list[Any] = [None] * len(book.cells)


encoder_of = lru_cache(maxsize=64)(Encoder)
"""A game's encoder. It holds the game's very cards, so it is never copied."""


def _counter(last: LastSeen, at: int, value: Any) -> None:
    is_text = isinstance(value, str)
    last.cells[at] = value is not None
    last.cells[at + 1] = 0 if is_text or value is None else _bounded(value)
    last.vector[at + 2 : at + 2 + TEXT_BITS] = bits_of(value) if is_text else 0


def _bounded(number: float) -> float:
    return max(-LARGEST, min(number, LARGEST))


@lru_cache(maxsize=4_096)
def bits_of(text: str) -> NDArray[np.uint8]:
    """A game does not list the words that a counter may hold, so each gets a pattern of bits."""
    digest = blake2b(text.encode(errors="replace"), digest_size=TEXT_BITS // 8).digest()
    return np.unpackbits(np.frombuffer(digest, dtype=np.uint8))
