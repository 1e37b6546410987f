"""What a seat may know, as a vector of numbers whose layout depends on the game alone."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, count
from operator import ne, or_
from threading import local
from typing import Any, NamedTuple

import attrs
import numpy as np

from tablekit.bots.learnt.extras import Extras
from tablekit.bots.learnt.numbers import LARGEST, TEXT_BITS, Vector, bits_of, bounded
from tablekit.bots.memory import Memory, memory_of
from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import FAN, ROW, SEAT, Layout, Who
from tablekit.core.internal import glance, offer_of, rulebook
from tablekit.core.play.game import Game
from tablekit.core.play.match import Match
from tablekit.core.rulebook.moves import Move
from tablekit.core.rulebook.places import Place, key_of

ROW_POSITIONS = 12


@attrs.frozen
class Owned:
    """A zone or a counter. Where seats or teams have one each, `owner` counts from the viewer."""

    name: str
    per: Who | None
    owner: int | None
    slot: int | None = None

    @classmethod
    def of(cls, place: Place) -> "Owned":
        """A place, as seat 0 has it."""
        return cls(
            place.zone.name, place.zone.per, place.owner if place.zone.per else None, place.slot
        )

    @property
    def label(self) -> str:
        """What it is called in a layout."""
        return key_of(f"{self.name}:+{self.owner}" if self.per else self.name, self.slot)

    def key(self, game: Game, seat: int) -> str:
        """What it is called in this seat's view."""
        if self.owner is None:
            return key_of(self.name, self.slot)
        owners = game.seating.seats if self.per is SEAT else game.seating.teams
        return key_of(self.name, (seat + self.owner) % len(owners), self.slot)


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
            self.part(name, game.seats)
        first = self.part("phase", len(phases))
        self.phases = {name: first + at for at, name in enumerate(phases)}
        self._reversed = self.part("reversed", 1)
        self._scores = self.part("scores", game.seats, -LARGEST, LARGEST)
        self._last_moves = [
            self.part(f"last_move:+{later}", len(self.moves)) for later in game.seating.seats
        ]
        self.zones = {Owned.of(place): place.zone for place in book.places}
        spans = {
            each: self._zone_parts(each.label, zone.layout, len(book.cards))
            for each, zone in self.zones.items()
        }
        self.counters = [Owned(c.counter.name, c.counter.per, c.owner) for c in book.cells.values()]
        starts = {each: self._counter_parts(each.label) for each in self.counters}
        self.extras = Extras(self)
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

    def observe(self, match: Match, seat: int, begun: Sequence[Move] = ()) -> Vector:
        """What a seat sees of a match, with what it recalls of its log."""
        lasts = vars(self._threads)
        last = lasts.get(str(seat)) or lasts.setdefault(str(seat), LastSeen(self.game))
        return self.update(last, match, memory_of(match, seat), begun).copy()

    def update(
        self, last: "LastSeen", match: Match, memory: Memory, begun: Sequence[Move]
    ) -> Vector:
        """The same, by changing what differs from the last vector, which is not copied."""
        seat, seats = memory.seat, self.game.seats
        if not last.cells:
            last.cells.frombytes(bytes(4 * len(self.low)))
            last.vector = np.frombuffer(last.cells, dtype=np.float32)
        cells, seen = last.cells, glance(match, seat)
        for part in last.extras:
            last.vector[part] = 0
        ones = [seat, seats + (seen.turn - seat) % seats]
        for other in seen.to_act:
            ones.append(2 * seats + (other - seat) % seats)
        for other in seen.playing:
            ones.append(3 * seats + (other - seat) % seats)
        if seen.phase in self.phases:
            ones.append(self.phases[seen.phase])
        if seen.direction < 0:
            ones.append(self._reversed)
        sizes = {}
        for other, move in memory.last_moves.items():
            if move in self.numbers:
                ones.append(self._last_moves[other - seat] + self.numbers[move])
            elif move and offer_of(move).is_stepwise:
                ones += [self._last_moves[other - seat] + at for at in self._pieces(move)]
                size = sum(len(each) for each in move.args if isinstance(each, tuple))
                sizes[self.layout["last_set"].start + (other - seat) % seats] = size
        for at in last.ones:
            cells[at] = 0
        for at in ones:
            cells[at] = 1
        for at, size in sizes.items():
            cells[at] = size
            ones.append(at)
        if seen.scores != last.scores:
            for other, score in enumerate(seen.scores):
                cells[self._scores + (other - seat) % seats] = bounded(score)
        differing = map(or_, map(ne, seen.piles, last.piles), map(ne, memory.cards, last.recalled))
        for at in compress(count(), differing):
            last.piles[at], last.recalled[at] = [*seen.piles[at]], memory.cards[at].copy()
            self._zone(last, self._spans[seat][at], seen.piles[at], memory.cards[at])
        if seen.counters != last.counters:
            for at, now, was in zip(self._starts[seat], seen.counters, last.counters, strict=True):
                if now != was:
                    _counter(last, at, now, was)
        last.ones, last.scores, last.counters = ones, seen.scores, seen.counters
        has_extras = begun or seen.question or seen.states or seen.hints
        last.extras = self.extras.write(last.vector, seat, seen, begun) if has_extras else []
        return last.vector

    def _pieces(self, move: Move) -> list[int]:
        """Those pieces of a move with a set or text that the seat was told."""
        offer = offer_of(move)
        typed = (
            offer.piece(choice, each)
            for choice, key in zip(offer.choices, move.args, strict=True)
            for each in (key if isinstance(key, tuple) else [key])
            if each is not None
        )
        return [self.numbers[piece] for piece in typed if piece in self.numbers]

    def part(self, name: str, size: int, low: float = 0, high: float = 1) -> int:
        """Add a part to the layout, while it is being made, and say where that begins."""
        start = len(self._bounds)
        self.layout[name] = slice(start, start + size)
        self._bounds += [(low, high)] * size
        return start

    def _zone_parts(self, label: str, layout: Layout, most: int) -> _Spans:
        faces = len(self.cards)
        return _Spans(
            self.part(f"{label}/size", 1, high=max(most, 1)),
            self.part(f"{label}/cards", faces, high=most),
            self.part(f"{label}/top", faces) if layout is not FAN else 0,
            self.part(f"{label}/row", self.positions * faces) if layout is ROW else 0,
            len(self._bounds),
        )

    def _counter_parts(self, label: str) -> int:
        start = self.part(f"{label}/known", 1)
        self.part(f"{label}/number", 1, -LARGEST, LARGEST)
        self.part(f"{label}/text", TEXT_BITS)
        return start

    def _zone(
        self, last: "LastSeen", at: _Spans, cards: Sequence[Card | None], recalled: dict[Card, int]
    ) -> None:
        cells, columns = last.cells, self.columns
        size, counts, top, row, end = at
        last.vector[size:end] = 0
        if not cards:
            return
        cells[size] = len(cards)
        for card in filter(None, cards):
            cells[counts + columns[card]] += 1
        for card, known in recalled.items() if recalled and not all(cards) else ():
            if known > cells[column := counts + columns[card]]:
                cells[column] = known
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
        self.extras: list[slice] = []
        self.ones: list[int] = []
        self.scores: tuple[float, ...] = ()
        self.piles: list[list[Card | None]] = [[] for _ in book.places]
        self.recalled: list[dict[Card, int]] = [{} for _ in book.places]
        self.counters: list[Any] = [None] * len(book.cells)


encoder_of = lru_cache(maxsize=64)(Encoder)
"""A game's encoder. It holds the game's very cards, so it is never copied."""


def _counter(last: LastSeen, at: int, value: Any, was: Any) -> None:
    is_text = isinstance(value, str)
    last.cells[at] = value is not None
    last.cells[at + 1] = 0 if is_text or value is None else bounded(value)
    if is_text or isinstance(was, str):
        last.vector[at + 2 : at + 2 + TEXT_BITS] = bits_of(value) if is_text else 0
