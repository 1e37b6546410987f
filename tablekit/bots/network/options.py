"""What each piece of a move is, whatever the position: its action, arguments and cards."""

from collections.abc import Sequence
from math import asinh
from threading import Lock
from typing import Any

import numpy as np

from tablekit.bots.network.inputs import Aims, Indexes
from tablekit.bots.network.numbers import Vector
from tablekit.bots.network.observation import Encoder
from tablekit.bots.network.traits import Traits
from tablekit.core.declare.arguments import Number, OneOf, OtherSeat, PositionIn, SlotOf
from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import OTHERS, SEAT
from tablekit.core.internal import Choice, keys_of, offer_of
from tablekit.core.rulebook.moves import Move
from tablekit.core.seating import ALL

LARGEST_NAMED = 20
"""Larger numbers, such as bets, are named by their size alone."""
AMOUNT = "|amount"
"""The ending of a term that grows with a bid or a bet, so that "more" is learnt for all at once."""
LOUD = 1.5
"""A card's numbers are a little louder than its kinds, since they say most of unmet cards."""
_NOTHING = (-1, -1, -1)


def terms_of(encoder: Encoder, traits: Traits, move: Move, seat: int) -> dict[str, float]:
    """A move's worth is a sum over these terms, so what is learnt of one move serves others."""
    arguments = _arguments(move)
    terms = {move.action if arguments else str(move): 1.0}
    for choice, value in arguments:
        name = f"{move.action} {choice.name}"
        if isinstance(value, Card):
            column = encoder.columns[value]
            terms[f"{name}|card={traits.names[column]}"] = 1
            for trait, amount in zip(traits.columns, traits.table[column].tolist(), strict=True):
                if amount:
                    terms[f"{name}|{trait}"] = asinh(amount) / 2
            terms |= {f"{name}|{t}~": LOUD * each[column] for t, each in traits.standard.items()}
        elif isinstance(choice.argument, OtherSeat):
            terms[f"{name}=+{(value - seat) % encoder.game.seats}"] = 1
        elif isinstance(value, int):
            size = value if abs(value) <= LARGEST_NAMED else f"~{round(3 * asinh(value))}"
            terms |= {name: asinh(value) / 2, f"{name}={size}": 1}
            if isinstance(choice.argument, Number):
                terms[f"{name}{AMOUNT}"] = min(max(value, -LARGEST_NAMED), LARGEST_NAMED)
        else:
            terms[f"{name}={value}"] = 1
    return terms


def every_term(encoder: Encoder, traits: Traits) -> list[str]:
    """The terms of all of a game's moves."""
    terms: dict[str, float] = {}
    for move in encoder.moves:
        names_seats = any(isinstance(each.argument, OtherSeat) for each in offer_of(move).choices)
        for seat in encoder.game.seating.seats if names_seats else [0]:
            terms |= terms_of(encoder, traits, move, seat)
    return list(terms)


class OptionTable:
    """Numbers the options as they are met. `terms` has a row for each, in the columns `named`."""

    def __init__(self, encoder: Encoder, traits: Traits, named: Sequence[str]) -> None:
        self._encoder, self._traits = encoder, traits
        self._columns = {name: at for at, name in enumerate(named)}
        self._numbers: list[dict[Move, int]] = [{} for _ in encoder.game.seating.seats]
        self._distinct: dict[tuple[object, ...], int] = {}
        self._adding = Lock()
        self.terms: Vector = np.zeros((16, len(named)), dtype=np.float32)
        self._aims: Indexes = np.zeros((16, len(Aims._fields) - 1), dtype=np.intp)

    def numbers(self, seat: int, moves: Sequence[Move]) -> list[int]:
        """The number of each of a seat's moves."""
        known = self._numbers[seat]
        return [known[move] if move in known else self._add(seat, move) for move in moves]

    def aims(self, row: Indexes, numbers: Indexes) -> Aims:
        """What some options are about."""
        return Aims(row, *self._aims[numbers].T)

    def _add(self, seat: int, move: Move) -> int:
        terms, aim = terms_of(self._encoder, self._traits, move, seat), self._aim(seat, move)
        aim = (int(sum(size for name, size in terms.items() if name.endswith(AMOUNT))), *aim)
        with self._adding:
            number = self._distinct.setdefault((*terms.items(), *aim), len(self._distinct))
            if number == len(self.terms):
                self.terms = np.concatenate([self.terms, np.zeros_like(self.terms)])
                self._aims = np.concatenate([self._aims, self._aims])
            for name, amount in terms.items():
                if name in self._columns:
                    self.terms[number, self._columns[name]] = amount
            self._aims[number] = aim
            self._numbers[seat][move] = number
        return number

    def _aim(self, seat: int, move: Move) -> tuple[int, ...]:
        """It is about the first card or pile that it names, and the next is its target.

        Failing those, a word such as a suit is about the cards of that kind.
        """
        arguments = _arguments(move)
        named = [each for pair in arguments if (each := self._named(seat, move, *pair))]
        kinds = [self._traits.kind_of(v) for c, v in arguments if isinstance(c.argument, OneOf)]
        if not named and (kind := max(kinds, default=-1)) >= 0:
            others = [
                value for choice, value in arguments if isinstance(choice.argument, OtherSeat)
            ]
            label = self._hand_seen(seat, others[0] if others else seat)
            return -1, self._start(f"{label}/cards"), kind, -1, self._start(f"{label}/told"), -1
        (card, _, card_at), target, *_ = *named, _NOTHING, _NOTHING
        return card, card_at, -1, *target

    def _named(self, seat: int, move: Move, choice: Choice, value: Any) -> tuple[int, ...] | None:
        """A card's column, or where a pile's cards and its top are in the observation."""
        encoder, offer = self._encoder, offer_of(move)
        if isinstance(value, Card):
            return encoder.columns[value], -1, -1
        is_source = offer.choices.index(choice) in [each.slot_from for each in offer.choices]
        is_lost = offer.has_pieces and (choice.seat_from, choice.slot_from) != (None, None)
        if is_source or is_lost or not isinstance(choice.argument, SlotOf | PositionIn):
            return None
        places = choice.places(encoder.book, seat, move.args)
        if isinstance(choice.argument, SlotOf):
            label = encoder.labels[seat][places[value - 1].index]
            return -1, self._start(f"{label}/cards"), self._start(f"{label}/top")
        row = self._start(f"{encoder.labels[seat][places[0].index]}/row")
        at = (
            row + (value - 1) * len(encoder.cards)
            if row >= 0 and value <= encoder.positions
            else -1
        )
        return -1, at, at

    def _hand_seen(self, seat: int, whose: int) -> str:
        """The label of a seat's hand if this seat sees it, and else of its own."""
        encoder = self._encoder
        hands = [p for p in encoder.book.places if p.zone.per is SEAT and p.seen not in (0, ALL)]
        found = [p for p in hands if p.owner == whose != seat and p.zone.seen_by is OTHERS]
        found += [p for p in hands if p.owner == seat]
        return encoder.labels[seat][found[0].index] if found else ""

    def _start(self, part: str) -> int:
        return self._encoder.layout[part].start if part in self._encoder.layout else -1


def _arguments(move: Move) -> list[tuple[Choice, Any]]:
    """A whole move's arguments, or the one that a piece is of. DONE is of none."""
    offer = offer_of(move)
    if not offer.has_pieces:
        return list(zip(offer.choices, move.args, strict=True))
    (key,) = keys_of(move)
    fitting = (c for c in offer.choices if key in c.domain and offer.piece(c, key) == move)
    return [(choice, move.args[0]) for choice in fitting][:1]
