"""Filling in a seat's observation, which learning does at every choice."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from tablekit import Card, Match, Move
from tablekit.bots.memory import Memory
from tablekit.bots.network.numbers import LARGEST, TEXT_BITS, Vector, bits_of, bounded
from tablekit.core.internal import Glance, Told, glance, offer_of

if TYPE_CHECKING:
    from tablekit.bots.network.observation import Encoder


class SeatObserver:
    """Where one seat's vector has each thing. `cells` are its memory, which is quicker to set."""

    def __init__(self, encoder: "Encoder", seat: int) -> None:
        self._encoder, self._seat, start = encoder, seat, encoder.start
        self._labels = [label for label, _ in encoder.places[seat]]
        parts = ("size", "cards", "top", "row")
        self._spans = [[start(f"{label}/{part}") for part in parts] for label in self._labels]
        self._counters = [start(f"{label}/known") for label, _ in encoder.counters[seat]]
        self._opening = lru_cache(4_096)(self._flags)
        self._last_move = lru_cache(4_096)(self._marks)

    def __call__(self, match: Match, memory: Memory, begun: Sequence[Move]) -> Vector:
        seat, seen = self._seat, glance(match, self._seat)
        cells: Any = (vector := np.zeros(len(self._encoder.low), np.float32)).data
        opening = self._opening(seen.turn, seen.to_act, seen.playing, seen.phase, seen.direction)
        cells[: (at := len(opening))] = opening
        for score in seen.scores[seat:] + seen.scores[:seat]:
            cells[at], at = score and bounded(score), at + 1
        for other, move in memory.last_moves.items():
            for at, mark in self._last_move(other, move):
                cells[at] = mark
        self._zones(cells, seen, memory)
        for at, value in zip(self._counters, seen.counters, strict=True):
            if isinstance(value, int) and -LARGEST < value < LARGEST:
                cells[at], cells[at + 1] = 1.0, value
            elif value is not None:
                _counter(vector, at, value)
        if begun or memory.refills or seen.question or seen.states:
            self._extras(vector, seen, memory, begun)
        if seen.hints:
            self._hints(vector, seen)
        return vector

    def _zones(self, cells: Any, seen: Glance, memory: Memory) -> None:
        columns, equals = self._encoder.columns, self._encoder.equals
        places = zip(self._spans, seen.sizes, seen.piles, memory.cards, strict=True)
        for (at, counts, top, row), size, cards, known in places:
            if not size:
                continue
            cells[at] = size
            if size > 3 and cards and cards[0] and equals[cards[0]].issuperset(cards):
                cells[counts + columns[cards[0]]] = size  # As in a market, or a purse of tokens.
            else:
                for card in filter(None, cards):
                    cells[counts + columns[card]] += 1.0
            if known and not (cards and all(cards)):
                for card, copies in known.items():
                    if not cards or copies > cells[counts + columns[card]]:
                        cells[counts + columns[card]] = copies
            if top and cards and cards[-1]:
                cells[top + columns[cards[-1]]] = 1.0
            for laid in cards[: self._encoder.positions] if row else ():
                if laid:
                    cells[row + columns[laid]] = 1.0
                row += len(self._encoder.cards)

    def _extras(self, vector: Vector, seen: Glance, memory: Memory, begun: Sequence[Move]) -> None:
        encoder, labels = self._encoder, self._labels
        start, columns = encoder.start, encoder.columns
        cells: Any = vector.data
        for piece in begun:
            cells[start("begun") + encoder.numbers[piece]] += 1
            cells[start("begun/size")] += 1
            if isinstance(chosen := piece.args[0], Card):
                cells[start("begun/cards") + columns[chosen]] += 1
        for place, cards in memory.refills.items():
            if at := start(f"{labels[place]}/refill"):
                for face, copies in cards.items():
                    cells[at + columns[face]] = copies
        if question := seen.question:
            vector[encoder.layout["question"]] = True, question.optional, question.sealed
            vector[encoder.layout["question/text"]] = bits_of(question.prompt)
        for key, states in seen.states.items():
            place = encoder.indexes[key]
            for card, state in zip(seen.piles[place], states, strict=False):
                for counter in encoder.book.card_counters if state else ():
                    if card and counter.name in state:
                        at = start(f"{labels[place]}/state:{counter.name}") + columns[card]
                        cells[at] = bounded(cells[at] + _change(state[counter.name], counter.start))

    def _hints(self, vector: Vector, seen: Glance) -> None:
        """A hidden card's place in its row gets its odds. One that is seen counts what was told."""
        encoder, faces, hidden = self._encoder, len(self._encoder.cards), {}
        for place, at, told in seen.hints:
            if seen.piles[place] and (card := seen.piles[place][at]):
                if counts := encoder.start(f"{self._labels[place]}/told"):
                    known = {trait for trait, _, holds in told if holds}
                    vector[counts + encoder.columns[card]] += len(known)
            elif (row := self._spans[place][3]) and at < encoder.positions:
                hidden[row + at * faces] = _fitting(encoder, told)
        if hidden:
            placed = np.sum([vector[span[1] : span[1] + faces] for span in self._spans], 0)
            copies = np.array([*map(len, encoder.book.copies.values())], dtype=np.float32)
            left = np.array([*hidden.values()]) * np.maximum(copies - placed, 0)
            left /= np.maximum(left.sum(1, keepdims=True), 1)
            for start, odds in zip(hidden, left, strict=True):
                vector[start : start + faces] = odds

    def _flags(
        self, turn: int, to_act: Sequence[int], playing: Sequence[int], phase: str, direction: int
    ) -> memoryview:
        """The vector as far as the scores."""
        seats = self._encoder.game.seating.seats
        ours = [(self._seat + later) % len(seats) for later in seats]
        flags = [each == self._seat for each in seats]
        flags += [each in some for some in ([turn], to_act, playing) for each in ours]
        flags += [each == phase for each in self._encoder.phases]
        return np.array([*flags, direction < 0], dtype=np.float32).data

    def _marks(self, mover: int, move: Move | None) -> list[tuple[int, float]]:
        """Where a seat's move is written, and what. Of one in pieces, those that were told are."""
        encoder, later = self._encoder, (mover - self._seat) % self._encoder.game.seats
        start, numbers = encoder.start(f"last_move:+{later}"), encoder.numbers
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


def _counter(vector: Vector, at: int, value: Any) -> None:
    text = value if isinstance(value, str) else None
    if type(value) is tuple:  # A list is its length, and its latest item as text.
        value, text = len(value), str(value[-1]) if value else None
    vector[at], vector[at + 1] = 1, 0 if isinstance(value, str) else bounded(value)
    if text is not None:
        vector[at + 2 : at + 2 + TEXT_BITS] = bits_of(text)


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
