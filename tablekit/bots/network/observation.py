"""What a seat may know, as a vector of numbers whose layout depends on the game alone."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, count
from operator import ne
from threading import local
from typing import Any, NamedTuple, TypeAlias

import attrs
import numpy as np

from tablekit.bots.memory import Memory, memory_of
from tablekit.bots.network.extras import Extras
from tablekit.bots.network.numbers import LARGEST, TEXT_BITS, Vector, bits_of, bounded
from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import FAN, ROW, SEAT, Layout, Who
from tablekit.core.internal import Cell, Place, glance, key_of, offer_of, rulebook
from tablekit.core.play.game import Game
from tablekit.core.play.match import Match
from tablekit.core.rulebook.moves import Move

ROW_POSITIONS = 12
_FEW = 2
_STALE: Any = ()
"""It equals no pile, since those are lists."""

Cells: TypeAlias = "memoryview[float]"


@attrs.frozen
class Owned:
    """A zone or a counter. Where seats or teams have one each, `owner` counts from the viewer."""

    name: str
    per: Who | None
    owner: int | None
    slot: int | str | None = None

    @classmethod
    def of(cls, place: Place) -> "Owned":
        """A place, as seat 0 has it."""
        zone = place.zone
        return cls(zone.name, zone.per, place.owner if zone.per else None, place.slot_name)

    @classmethod
    def of_counter(cls, cell: Cell) -> "Owned":
        """A counter, as seat 0 has it."""
        name, per = cell.counter.name, cell.counter.per
        return (
            cls(name, None, None, cell.owner)
            if isinstance(per, str)
            else cls(name, per, cell.owner)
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
    """Where a zone's parts begin, with 0 for one that it lacks, and zeros to wipe them with."""

    size: int
    cards: int
    top: int
    row: int
    whole: slice
    blank: Cells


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
        self.counters = [Owned.of_counter(cell) for cell in book.cells.values()]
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
        self._opening = lru_cache(maxsize=4_096)(self._opening_parts)
        self._in_pieces = lru_cache(maxsize=4_096)(self._pieces)

    def observe(self, match: Match, seat: int, begun: Sequence[Move] = ()) -> Vector:
        """What a seat sees of a match, with what it recalls of its log."""
        lasts: dict[Any, LastSeen] = self._threads.__dict__
        last = lasts.get(seat) or lasts.setdefault(seat, LastSeen(self.game))
        return self.update(last, match, memory_of(match, seat), begun).copy()

    def update(
        self, last: "LastSeen", match: Match, memory: Memory, begun: Sequence[Move]
    ) -> Vector:
        """The same, by changing what differs from the last vector, which is not copied."""
        if last.cells is _UNMADE:
            last.cells = _zeros(len(self.low))
            last.vector = np.asarray(last.cells)
        seat, cells = memory.seat, last.cells
        seen = glance(match, seat)
        for part in last.extras:
            last.vector[part] = 0
        opening = self._opening(
            seat, seen.turn, seen.to_act, seen.playing, seen.phase, seen.direction
        )
        cells[: self._scores] = opening
        if seen.scores != last.scores:
            last.scores = scores = seen.scores
            for at, score in enumerate(scores[seat:] + scores[:seat], self._scores):
                cells[at] = bounded(score)
        self._moves(last, memory)
        self._zones(last, self._spans[seat], seen.piles, memory.cards)
        if seen.counters != last.counters:
            for at in compress(count(), map(ne, seen.counters, last.counters)):
                _counter(last, self._starts[seat][at], seen.counters[at], last.counters[at])
            last.counters = seen.counters
        has_extras = begun or seen.question or seen.states or seen.hints or memory.refills
        last.extras = self.extras.write(last, memory, seen, begun) if has_extras else ()
        return last.vector

    def _opening_parts(
        self,
        seat: int,
        turn: int,
        to_act: Sequence[int],
        playing: Sequence[int],
        phase: str,
        direction: int,
    ) -> Cells:
        """The vector as far as the scores."""
        cells, seats = _zeros(self._scores), self.game.seats
        cells[seat] = 1.0
        for name, others in (("turn", [turn]), ("to_act", to_act), ("playing", playing)):
            for other in others:
                cells[self.layout[name].start + (other - seat) % seats] = 1.0
        if phase in self.phases:
            cells[self.phases[phase]] = 1.0
        cells[self._reversed] = direction < 0
        return cells

    def _moves(self, last: "LastSeen", memory: Memory) -> None:
        cells, numbers, written = last.cells, self.numbers, last.written
        for at in written:
            cells[at] = 0.0
        written.clear()
        for other, move in memory.last_moves.items():
            later = other - memory.seat
            if move in numbers:
                cells[at := self._last_moves[later] + numbers[move]] = 1.0
                written.append(at)
            elif move and offer_of(move).has_pieces:
                pieces, size = self._in_pieces(move)
                for number in pieces:
                    cells[at := self._last_moves[later] + number] = 1.0
                    written.append(at)
                cells[at := self.layout["last_set"].start + later % self.game.seats] = size
                written.append(at)

    def _pieces(self, move: Move) -> tuple[list[int], int]:
        """Those pieces of a move with a set or text that the seat was told, and its sets' size."""
        offer = offer_of(move)
        typed = (
            offer.piece(choice, each)
            for choice, key in zip(offer.choices, move.args, strict=True)
            for each in (key if isinstance(key, tuple) else [key])
            if each is not None
        )
        size = sum(len(each) for each in move.args if isinstance(each, tuple))
        return [self.numbers[piece] for piece in typed if piece in self.numbers], size

    def _zones(
        self,
        last: "LastSeen",
        spans: Sequence[_Spans],
        piles: Sequence[Sequence[Card | None]],
        recalled: Sequence[dict[Card, int]],
    ) -> None:
        cells, columns, written = last.cells, self.columns, last.piles
        if recalled != last.recalled:
            for at in compress(count(), map(ne, recalled, last.recalled)):
                last.recalled[at], written[at] = recalled[at].copy(), _STALE
        for at in compress(count(), map(ne, piles, written)):
            cards, was, known = piles[at], written[at], recalled[at]
            size, counts, top, row, whole, blank = spans[at]
            written[at] = new = [*cards]
            if not (known or was is _STALE or any(new) or any(was)):
                cells[size] = len(new)  # Of a hidden pile, nothing else shows.
                continue
            kept = len(was) if len(was) < len(new) else len(new)  # `min` is far slower.
            is_long = kept > _FEW and not known and not (row and kept < len(was))
            if is_long and new[:kept] == was[:kept]:  # Only its top has changed.
                new = new[kept:]
                for card in filter(None, was[kept:]):
                    cells[counts + columns[card]] -= 1.0
                if top and was[-1]:
                    cells[top + columns[was[-1]]] = 0.0
            else:
                cells[whole] = blank
                if not cards:
                    continue
            cells[size] = len(cards)
            for card in filter(None, new):
                cells[counts + columns[card]] += 1.0
            if known and not all(cards):
                for card, copies in known.items():
                    if copies > cells[column := counts + columns[card]]:
                        cells[column] = copies
            if top and cards[-1]:
                cells[top + columns[cards[-1]]] = 1.0
            if row:
                for laid in cards[: self.positions]:
                    if laid:
                        cells[row + columns[laid]] = 1.0
                    row += len(self.cards)

    def part(self, name: str, size: int, low: float = 0, high: float = 1) -> int:
        """Add a part to the layout, while it is being made, and say where that begins."""
        start = len(self._bounds)
        self.layout[name] = slice(start, start + size)
        self._bounds += [(low, high)] * size
        return start

    def _zone_parts(self, label: str, layout: Layout, most: int) -> _Spans:
        faces, start = len(self.cards), len(self._bounds)
        return _Spans(
            self.part(f"{label}/size", 1, high=max(most, 1)),
            self.part(f"{label}/cards", faces, high=most),
            self.part(f"{label}/top", faces) if layout is not FAN else 0,
            self.part(f"{label}/row", self.positions * faces) if layout is ROW else 0,
            slice(start, len(self._bounds)),
            _zeros(len(self._bounds) - start),
        )

    def _counter_parts(self, label: str) -> int:
        start = self.part(f"{label}/known", 1)
        self.part(f"{label}/number", 1, -LARGEST, LARGEST)
        self.part(f"{label}/text", TEXT_BITS)
        return start


class LastSeen:
    """One seat's latest vector, and what it was made from."""

    vector: Vector

    def __init__(self, game: Game) -> None:
        book = rulebook(game)
        self.cells = _UNMADE
        """The vector's own memory: NumPy is slower to set one number."""
        self.extras: Sequence[slice] = ()
        self.written: list[int] = []
        """Where the last moves are."""
        self.scores: tuple[float, ...] = ()
        self.piles: list[list[Card | None]] = [[]] * len(book.places)
        self.recalled: list[dict[Card, int]] = [{}] * len(book.places)
        self.counters: list[Any] = [None] * len(book.cells)


encoder_of = lru_cache(maxsize=64)(Encoder)
"""A game's encoder. It holds the game's very cards, so it is never copied."""


def _zeros(size: int) -> Cells:
    return memoryview(bytearray(4 * size)).cast("f")


_UNMADE = _zeros(0)


def _counter(last: LastSeen, at: int, value: Any, was: Any) -> None:
    if type(value) is type(was) is int:
        last.cells[at + 1] = bounded(value)
        return
    text = value if isinstance(value, str) else None
    if type(value) is tuple:  # A list is its length, and its latest item as text.
        value, text = len(value), str(value[-1]) if value else None
    last.cells[at] = value is not None
    last.cells[at + 1] = 0 if value is None or isinstance(value, str) else bounded(value)
    if text is not None or isinstance(was, str | tuple):
        last.vector[at + 2 : at + 2 + TEXT_BITS] = 0 if text is None else bits_of(text)
