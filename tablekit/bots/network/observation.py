"""What a seat may know, as a vector of numbers whose layout depends on the game alone."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tablekit import FAN, OTHERS, ROW, SEAT, Counter, Game, Match, Move, Zone
from tablekit.bots.memory import memory_of
from tablekit.bots.network.numbers import LARGEST, TEXT_BITS, Vector
from tablekit.bots.network.observer import SeatObserver
from tablekit.bots.network.traits import Traits
from tablekit.core.internal import key_of, rulebook

ROW_POSITIONS = 12


class Owned(NamedTuple):
    """A place or a counter. Where seats or teams have one each, `owner` counts from the viewer."""

    label: str
    owner: int | None


class Encoder:
    """`layout` names the parts of the vector, and `cards` are the columns of a part for cards.

    Each seat sees itself as `+0` and the next as `+1`, so that one policy can play any seat.
    """

    def __init__(self, game: Game) -> None:
        self.book = book = rulebook(game)
        self.game, self.cards, self.moves = game, tuple(book.copies), game.all_moves()
        self.numbers: dict[str, int] = {move: number for number, move in enumerate(self.moves)}
        self.traits, self.positions = Traits(self.cards), min(ROW_POSITIONS, len(book.cards))
        columns = {card: at for at, card in enumerate(self.cards)}
        self.columns = {card: columns[face] for card, face in book.faces.items()}
        equals = {face: {book.cards[n] for n in each} for face, each in book.copies.items()}
        self.equals = {card: equals[face] for card, face in book.faces.items()}
        self.phases = [name for name, stage in book.stages.items() if stage.offers]
        self.places = [
            [self._owned(seat, place.zone, place.owner, place.slot_name) for place in book.places]
            for seat in game.seating.seats
        ]
        """What each seat calls each place of the rulebook."""
        self.counters = [
            [self._owned(seat, cell.counter, cell.owner) for cell in book.cells.values()]
            for seat in game.seating.seats
        ]
        self.indexes = {place.key: place.index for place in book.places}
        self.zones = dict(zip(self.places[0], (place.zone for place in book.places), strict=True))
        self.layout: dict[str, slice] = {}
        self._bounds: list[tuple[float, float]] = []
        self._usual_parts()
        self._extra_parts()
        self.low, self.high = np.array(self._bounds, dtype=np.float32).T
        self.observers = [SeatObserver(self, seat) for seat in game.seating.seats]

    def observe(self, match: Match, seat: int, begun: Sequence[Move] = ()) -> Vector:
        """What a seat sees of a match, with what it recalls of its log."""
        return self.observers[seat](match, memory_of(match, seat), begun)

    def start(self, part: str) -> int:
        """Where a part begins, or 0 if there is none such."""
        return self.layout[part].start if part in self.layout else 0

    def _owned(
        self, seat: int, thing: Zone | Counter, owner: int | None, slot: int | str | None = None
    ) -> Owned:
        if isinstance(thing.per, str):  # A counter on each group of a zone.
            return Owned(key_of(thing.name, owner), None)
        if not thing.per or owner is None:
            return Owned(key_of(thing.name, slot), None)
        seating = self.game.seating
        later = (owner - seat) % len(seating.seats if thing.per is SEAT else seating.teams)
        return Owned(key_of(f"{thing.name}:+{later}", slot), later)

    def _part(self, name: str, size: int, low: float = 0, high: float = 1) -> None:
        self.layout[name] = slice(len(self._bounds), len(self._bounds) + size)
        self._bounds += [(low, high)] * size

    def _usual_parts(self) -> None:
        part, seats, faces = self._part, self.game.seats, len(self.cards)
        for name in ("seat", "turn", "to_act", "playing"):
            part(name, seats)
        part("phase", len(self.phases))
        part("reversed", 1)
        part("scores", seats, -LARGEST, LARGEST)
        for later in range(seats):
            part(f"last_move:+{later}", len(self.moves))
        for (label, _), zone in self.zones.items():
            part(f"{label}/size", 1, high=max(len(self.book.cards), 1))
            part(f"{label}/cards", faces, high=len(self.book.cards))
            if zone.layout is not FAN:
                part(f"{label}/top", faces)
            if zone.layout is ROW:
                part(f"{label}/row", self.positions * faces)
        for label, _ in self.counters[0]:
            part(f"{label}/known", 1)
            part(f"{label}/number", 1, -LARGEST, LARGEST)
            part(f"{label}/text", TEXT_BITS)

    def _extra_parts(self) -> None:
        """Those that only some games have: for sets, questions, state and so on."""
        part, book, faces = self._part, self.book, len(self.cards)
        if book.has_pieces:
            part("begun", len(self.moves), high=LARGEST)
            part("begun/size", 1, high=LARGEST)
            part("begun/cards", faces, high=LARGEST)
            part("last_set", self.game.seats, high=LARGEST)
        if book.may_ask:
            part("question", 3)
            part("question/text", TEXT_BITS)
        for label, _ in self.zones:
            for counter in book.card_counters:
                part(f"{label}/state:{counter.name}", faces, -LARGEST, LARGEST)
        for (label, _), zone in self.zones.items():
            if zone.seen_by is OTHERS:
                part(f"{label}/told", faces, high=LARGEST)
        hidden = {place.zone.name for place in book.places if not place.seen}
        for (label, owner), zone in self.zones.items():
            if zone.per is SEAT and not owner and zone.refill_from in hidden:
                part(f"{label}/refill", faces, high=LARGEST)


encoder_of = lru_cache(maxsize=64)(Encoder)
"""A game's encoder. It holds the game's very cards, so it is never copied."""
