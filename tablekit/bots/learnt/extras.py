"""The parts of an observation that only some games have: for sets, questions, state and hints."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from tablekit.bots.learnt.hints import Possibilities
from tablekit.bots.learnt.numbers import LARGEST, TEXT_BITS, Vector, bits_of, bounded
from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import OTHERS
from tablekit.core.internal import Glance
from tablekit.core.rulebook.moves import Move

if TYPE_CHECKING:
    from tablekit.bots.learnt.observation import Encoder


class Extras:
    """It adds its parts to an encoder's layout, and later fills them in."""

    def __init__(self, encoder: "Encoder") -> None:
        book, faces, part = encoder.book, len(encoder.cards), encoder.part
        self._encoder, self._layout = encoder, encoder.layout
        self._places = {place.key: place.index for place in book.places}
        self._starts = {counter.name: counter.start for counter in book.card_counters}
        self._possibilities = Possibilities(encoder.cards)
        self._copies = np.array([len(book.copies[card]) for card in encoder.cards], np.float32)
        if any(offer.is_stepwise for offer in book.offers.values()):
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
        self.declared = max(each.stop for each in self._layout.values())
        """Where the environment's vector ends. No game declares hints, and its layout is fixed."""
        for owned, declared in encoder.zones.items():
            if declared.seen_by is OTHERS:
                part(f"{owned.label}/told", faces, high=LARGEST)

    def write(self, vector: Vector, seat: int, seen: Glance, begun: Sequence[Move]) -> list[slice]:
        """Fill them in, and say what must be wiped before the next time."""
        written = [*self._begun(vector, begun), *self._states(vector, seat, seen)]
        if question := seen.question:
            written += (self._layout["question"], self._layout["question/text"])
            vector[written[-2]] = 1, question.optional, question.sealed
            vector[written[-1]] = bits_of(question.prompt)
        return written + self._hints(vector, seat, seen) if seen.hints else written

    def _begun(self, vector: Vector, begun: Sequence[Move]) -> list[slice]:
        if not begun:
            return []
        pieces, size, cards = (self._layout[f"begun{part}"] for part in ("", "/size", "/cards"))
        vector[size] = len(begun)
        for piece in begun:
            vector[pieces.start + self._encoder.numbers[piece]] += 1
            if isinstance(card := piece.args[0], Card):
                vector[cards.start + self._encoder.columns[card]] += 1
        return [pieces, size, cards]

    def _states(self, vector: Vector, seat: int, seen: Glance) -> list[slice]:
        written = []
        for key, states in seen.states.items():
            label = self._encoder.labels[seat][place := self._places[key]]
            for card, state in zip(seen.piles[place], states, strict=True):
                for name, value in state.items() if card else ():
                    start, part = self._starts[name], self._layout[f"{label}/state:{name}"]
                    is_number = isinstance(value, int | float) and not isinstance(start, str)
                    at = part.start + self._encoder.columns[card]  # type: ignore[index]
                    vector[at] = bounded(vector[at] + (value - (start or 0) if is_number else 1))
                    written.append(part)
        return written

    def _hints(self, vector: Vector, seat: int, seen: Glance) -> list[slice]:
        """A hidden card's place in its row gets its odds. One that is seen counts what was told."""
        encoder, layout, written = self._encoder, self._layout, []
        placed = sum(vector[layout[f"{label}/cards"]] for label in encoder.labels[seat])
        unseen, faces = np.maximum(self._copies - placed, 0), len(encoder.cards)
        for key, hints in seen.hints.items():
            label = encoder.labels[seat][place := self._places[key]]
            row, counts = layout.get(f"{label}/row"), layout.get(f"{label}/told")
            for at, (card, told) in enumerate(zip(seen.piles[place], hints, strict=True)):
                if told and card and counts:
                    known = sum("is" in each for each in told.values())
                    vector[counts.start + encoder.columns[card]] += known
                    written.append(counts)
                elif told and not card and row and at < encoder.positions:
                    written.append(slice(start := row.start + at * faces, start + faces))
                    vector[written[-1]] = self._possibilities.odds(told, unseen)
        return written
