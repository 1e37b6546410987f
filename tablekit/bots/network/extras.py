"""The parts of an observation that only some games have: for sets, questions, state and so on."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from tablekit.bots.memory import Memory
from tablekit.bots.network.hints import Possibilities, traits_known
from tablekit.bots.network.numbers import LARGEST, TEXT_BITS, Vector, bits_of, bounded
from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import OTHERS, SEAT
from tablekit.core.internal import Glance
from tablekit.core.rulebook.moves import Move

if TYPE_CHECKING:
    from tablekit.bots.network.observation import Encoder, LastSeen


class Extras:
    """It adds its parts to an encoder's layout, and later fills them in."""

    def __init__(self, encoder: "Encoder") -> None:
        book, faces, part = encoder.book, len(encoder.cards), encoder.part
        self._encoder, self._layout = encoder, encoder.layout
        self._places = {place.key: place.index for place in book.places}
        self._starts = {counter.name: counter.start for counter in book.card_counters}
        self._possibilities = Possibilities(encoder.cards)
        self._copies = np.array([len(book.copies[card]) for card in encoder.cards], np.float32)
        if any(offer.has_pieces for offer in book.offers.values()):
            part("begun", len(encoder.moves), high=LARGEST)
            part("begun/size", 1, high=LARGEST)
            part("begun/cards", faces, high=LARGEST)
            part("last_set", encoder.game.seats, high=LARGEST)
        if book.may_ask:
            part("question", 3)
            part("question/text", TEXT_BITS)
        for zone in encoder.zones:
            for name in self._starts:
                part(f"{zone.label}/state:{name}", faces, -LARGEST, LARGEST)
        for owned, declared in encoder.zones.items():
            if declared.seen_by is OTHERS:
                part(f"{owned.label}/told", faces, high=LARGEST)
        hidden = {place.zone.name for place in book.places if not place.seen}
        for owned, declared in encoder.zones.items():
            if declared.per is SEAT and not owned.owner and declared.refill_from in hidden:
                part(f"{owned.label}/refill", faces, high=LARGEST)

    def write(
        self, last: "LastSeen", memory: Memory, seen: Glance, begun: Sequence[Move]
    ) -> list[slice]:
        """Fill them in, and say what must be wiped before the next time."""
        seat, written = memory.seat, self._begun(last, begun) if begun else []
        for place, cards in memory.refills.items():
            if part := self._layout.get(f"{self._encoder.labels[seat][place]}/refill"):
                for card, copies in cards.items():
                    last.cells[part.start + self._encoder.columns[card]] = copies
                written.append(part)
        if seen.states:
            written += self._states(last.vector, seat, seen)
        if question := seen.question:
            flags, text = self._layout["question"], self._layout["question/text"]
            for at, flag in enumerate((True, question.optional, question.sealed), flags.start):
                last.cells[at] = flag
            last.vector[text] = bits_of(question.prompt)
            written.append(slice(flags.start, text.stop))
        return written + self._hints(last, seat, seen) if seen.hints else written

    def _begun(self, last: "LastSeen", begun: Sequence[Move]) -> list[slice]:
        pieces, cards, cells = self._layout["begun"], self._layout["begun/cards"], last.cells
        cells[self._layout["begun/size"].start] = len(begun)
        for piece in begun:
            cells[pieces.start + self._encoder.numbers[piece]] += 1
            if isinstance(card := piece.args[0], Card):
                cells[cards.start + self._encoder.columns[card]] += 1
        return [slice(pieces.start, cards.stop)]

    def _states(self, vector: Vector, seat: int, seen: Glance) -> list[slice]:
        written = []
        for key, states in seen.states.items():
            label = self._encoder.labels[seat][place := self._places[key]]
            for card, state in zip(seen.piles[place], states, strict=True):
                for name, value in state.items() if card else ():
                    start, part = self._starts[name], self._layout[f"{label}/state:{name}"]
                    is_number = isinstance(value, int | float) and type(start) not in (str, tuple)
                    at = part.start + self._encoder.columns[card]  # type: ignore[index]
                    vector[at] = bounded(vector[at] + (value - (start or 0) if is_number else 1))
                    written.append(part)
        return written

    def _hints(self, last: "LastSeen", seat: int, seen: Glance) -> list[slice]:
        """A hidden card's place in its row gets its odds. One that is seen counts what was told."""
        encoder, faces = self._encoder, len(self._encoder.cards)
        counted, positions, hidden = {}, [], []
        for place, at, told in seen.hints:
            counts, row = self._for_hints[seat][place]
            if card := seen.piles[place][at]:
                if counts:
                    last.cells[counts.start + encoder.columns[card]] += traits_known(told)
                    counted[place] = counts
            elif row and at < encoder.positions:
                positions.append(slice(start := row.start + at * faces, start + faces))
                hidden.append(told)
        if hidden:
            unseen = np.maximum(self._copies - np.add.reduce(last.vector.take(self._placed)), 0)
            for part, odds in zip(positions, self._possibilities.odds(hidden, unseen), strict=True):
                last.vector[part] = odds
        return [*counted.values(), *positions]

    @cached_property
    def _for_hints(self) -> list[list[tuple[slice | None, slice | None]]]:
        """For each seat and place, the parts that hints are written in."""
        part = self._layout.get
        return [
            [(part(f"{label}/told"), part(f"{label}/row")) for label in labels]
            for labels in self._encoder.labels
        ]

    @cached_property
    def _placed(self) -> NDArray[np.intp]:
        """For each zone, where the vector counts each card."""
        parts = (self._layout[f"{zone.label}/cards"] for zone in self._encoder.zones)
        return np.array([range(part.start, part.stop) for part in parts])
