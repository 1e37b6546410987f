"""Filling in a seat's observation. Learning does so at every choice, so only news is written."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, count
from operator import ne
from typing import TYPE_CHECKING, Any

import numpy as np

from tablekit.bots.memory import Memory
from tablekit.bots.network.numbers import TEXT_BITS, Vector, bits_of, bounded
from tablekit.core.declare.cards import Card
from tablekit.core.internal import Glance, Told, glance, offer_of
from tablekit.core.play.match import Match
from tablekit.core.rulebook.moves import Move

if TYPE_CHECKING:
    from tablekit.bots.network.observation import Encoder

_STALE: Any = (True,)
"""It equals no pile, since those are lists, and it is not blank."""


class SeatObserver:
    """One seat's latest vector, and what it was made from."""

    def __init__(self, encoder: "Encoder", seat: int) -> None:
        self._encoder, self._seat = encoder, seat
        self._vector: Vector = np.zeros(len(encoder.low), dtype=np.float32)
        self._cells: Any = self._vector.data
        """The vector's own memory: NumPy is slower to set one number."""
        self._spans, self._starts = _whereabouts(encoder, seat)
        self._piles: list[Sequence[Card | None]] = [[]] * len(self._spans)
        self._recalled: list[dict[Card, int]] = [{}] * len(self._spans)
        self._counters: list[Any] = [None] * len(self._starts)
        self._scores: tuple[float, ...] = ()
        self._marked: list[int] = []
        """Where the last moves are."""

    def update(self, match: Match, memory: Memory, begun: Sequence[Move]) -> Vector:
        """The seat's observation. It is not a copy, so it is good until the next update."""
        encoder, seat, cells = self._encoder, self._seat, self._cells
        seen = glance(match, seat)
        if has_extras := encoder.extras.start < len(cells):
            self._vector[encoder.extras] = 0
        opening = _opening(
            encoder, seat, seen.turn, seen.to_act, seen.playing, seen.phase, seen.direction
        )
        cells[: len(opening)] = opening
        if seen.scores != self._scores:
            self._scores = scores = seen.scores
            for at, score in enumerate(scores[seat:] + scores[:seat], len(opening)):
                cells[at] = bounded(score)
        for at in self._marked:
            cells[at] = 0.0
        self._marked = marked = []
        for other, move in memory.last_moves.items():
            for at, value in _last_move(encoder, other - seat, move):
                cells[at] = value
                marked.append(at)
        self._zones(seen.piles, memory.cards)
        if seen.counters != self._counters:
            for at in compress(count(), map(ne, seen.counters, self._counters)):
                self._counter(self._starts[at], seen.counters[at], self._counters[at])
            self._counters = seen.counters
        if has_extras:
            self._extras(seen, memory, begun)
        if seen.hints:
            self._hints(seen)
        return self._vector

    def _zones(
        self, piles: Sequence[Sequence[Card | None]], recalled: Sequence[dict[Card, int]]
    ) -> None:
        cells, columns, written = self._cells, self._encoder.columns, self._piles
        if recalled != self._recalled:
            for at in compress(count(), map(ne, recalled, self._recalled)):
                self._recalled[at], written[at] = recalled[at].copy(), _STALE
        for at in compress(count(), map(ne, piles, written)):
            cards, was, known = piles[at], written[at], recalled[at]
            size, counts, top, row, whole, blank = self._spans[at]
            written[at], cells[size] = [*cards], len(cards)
            if not (known or any(cards) or any(was)):
                continue  # Of a hidden pile, nothing else shows.
            cells[whole] = blank
            for card in filter(None, cards):
                cells[counts + columns[card]] += 1.0
            if known and not all(cards):
                for card, copies in known.items():
                    if copies > cells[column := counts + columns[card]]:
                        cells[column] = copies
            if top and cards and cards[-1]:
                cells[top + columns[cards[-1]]] = 1.0
            if row:
                for laid in cards[: self._encoder.positions]:
                    if laid:
                        cells[row + columns[laid]] = 1.0
                    row += len(self._encoder.cards)

    def _counter(self, at: int, value: Any, was: Any) -> None:
        if type(value) is type(was) is int:
            self._cells[at + 1] = bounded(value)
            return
        text = value if isinstance(value, str) else None
        if type(value) is tuple:  # A list is its length, and its latest item as text.
            value, text = len(value), str(value[-1]) if value else None
        self._cells[at] = value is not None
        self._cells[at + 1] = 0 if value is None or isinstance(value, str) else bounded(value)
        self._vector[at + 2 : at + 2 + TEXT_BITS] = 0 if text is None else bits_of(text)

    def _extras(self, seen: Glance, memory: Memory, begun: Sequence[Move]) -> None:
        encoder, cells = self._encoder, self._cells
        start, columns, places = encoder.start, encoder.columns, encoder.places[self._seat]
        for piece in begun:
            cells[start("begun") + encoder.numbers[piece]] += 1
            cells[start("begun/size")] += 1
            if isinstance(chosen := piece.args[0], Card):
                cells[start("begun/cards") + columns[chosen]] += 1
        for place, cards in memory.refills.items():
            if at := start(f"{places[place].label}/refill"):
                for face, copies in cards.items():
                    cells[at + columns[face]] = copies
        if question := seen.question:
            self._vector[encoder.layout["question"]] = True, question.optional, question.sealed
            self._vector[encoder.layout["question/text"]] = bits_of(question.prompt)
        for key, states in seen.states.items():
            place = encoder.indexes[key]
            for card, state in zip(seen.piles[place], states, strict=True):
                for counter in encoder.book.card_counters if state else ():
                    if card and counter.name in state:
                        at = start(f"{places[place].label}/state:{counter.name}") + columns[card]
                        cells[at] = bounded(cells[at] + _change(state[counter.name], counter.start))

    def _hints(self, seen: Glance) -> None:
        """A hidden card's place in its row gets its odds. One that is seen counts what was told."""
        encoder, faces, hidden = self._encoder, len(self._encoder.cards), {}
        for place, at, told in seen.hints:
            if card := seen.piles[place][at]:
                if counts := encoder.start(f"{encoder.places[self._seat][place].label}/told"):
                    known = {trait for trait, _, holds in told if holds}
                    self._cells[counts + encoder.columns[card]] += len(known)
            elif (row := self._spans[place][3]) and at < encoder.positions:
                hidden[row + at * faces], self._piles[place] = _fitting(encoder, told), _STALE
        if hidden:
            placed = np.sum([self._vector[span[1] : span[1] + faces] for span in self._spans], 0)
            copies = np.array([*map(len, encoder.book.copies.values())], dtype=np.float32)
            left = np.array([*hidden.values()]) * np.maximum(copies - placed, 0)
            left /= np.maximum(left.sum(1, keepdims=True), 1)
            for start, odds in zip(hidden, left, strict=True):
                self._vector[start : start + faces] = odds


@lru_cache(maxsize=256)
def _whereabouts(encoder: "Encoder", seat: int) -> tuple[list[Any], list[int]]:
    """For each place, where its parts begin and zeros to wipe them; and where each counter is."""
    spans = []
    for label, _ in encoder.places[seat]:
        parts = [f"{label}/{part}" for part in ("size", "cards", "top", "row")]
        whole = slice(encoder.start(parts[1]), encoder.layout[max(parts, key=encoder.start)].stop)
        blank = np.zeros(whole.stop - whole.start, dtype=np.float32).data
        spans.append((*map(encoder.start, parts), whole, blank))
    return spans, [encoder.start(f"{label}/known") for label, _ in encoder.counters[seat]]


@lru_cache(maxsize=8_192)
def _opening(
    encoder: "Encoder",
    seat: int,
    turn: int,
    to_act: Sequence[int],
    playing: Sequence[int],
    phase: str,
    direction: int,
) -> memoryview:
    """The vector as far as the scores."""
    seats = [(seat + later) % encoder.game.seats for later in encoder.game.seating.seats]
    flags = [each == seat for each in encoder.game.seating.seats]
    flags += [each in some for some in ([turn], to_act, playing) for each in seats]
    flags += [each == phase for each in encoder.phases]
    return np.array([*flags, direction < 0], dtype=np.float32).data


@lru_cache(maxsize=16_384)
def _last_move(encoder: "Encoder", later: int, move: Move | None) -> list[tuple[int, float]]:
    """Where a seat's move is written, and what. Of one in pieces, those that were told are."""
    later, numbers = later % encoder.game.seats, encoder.numbers
    start = encoder.start(f"last_move:+{later}")
    if move in numbers:
        return [(start + numbers[move], 1.0)]
    if not (move and (offer := offer_of(move)).has_pieces):
        return []
    pieces = (
        offer.piece(choice, each)
        for choice, key in zip(offer.choices, move.args, strict=True)
        for each in (key if isinstance(key, tuple) else [key])
        if each is not None
    )
    size = sum(len(each) for each in move.args if isinstance(each, tuple))
    told = [(start + numbers[piece], 1.0) for piece in pieces if piece in numbers]
    return [*told, (encoder.start("last_set") + later, size)]


@lru_cache(maxsize=4_096)
def _fitting(encoder: "Encoder", told: Told) -> Vector:
    """1 for each card that some hints leave possible."""
    if told[1:]:
        return _fitting(encoder, told[:1]) * _fitting(encoder, told[1:])
    ((trait, value, holds),) = told
    fits = [(card.to_dict().get(trait) == value) == holds for card in encoder.cards]
    return np.array(fits, dtype=np.float32)


def _change(value: Any, start: Any) -> float:
    """How far a card's counter is from its start."""
    is_number = isinstance(value, int | float) and type(start) not in (str, tuple)
    return value - (start or 0) if is_number else 1
