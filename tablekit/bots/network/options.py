"""What each piece of a move is, whatever the position: its action, arguments and cards."""

from collections.abc import Sequence
from math import asinh
from threading import Lock
from typing import Any

import numpy as np

from tablekit import OTHERS, SEAT, Card, Move, Number, OneOf, OtherSeat, PositionIn, SlotOf
from tablekit.bots.network.inputs import Aims
from tablekit.bots.network.numbers import Indexes, Vector
from tablekit.bots.network.observation import Encoder
from tablekit.core.internal import Choice, keys_of, offer_of
from tablekit.core.seating import ALL

LARGEST_NAMED = 20
"""Larger numbers, such as bets, are named by their size alone."""
AMOUNT = "|amount"
"""The ending of a term that grows with a bid or a bet, so that "more" is learnt for all at once."""
LOUD = 1.5
"""A card's numbers are a little louder than its kinds, since they say most of unmet cards."""
_NOTHING = (-1, 0, 0)


def terms_of(encoder: Encoder, move: Move, seat: int) -> dict[str, float]:
    """A move's worth is a sum over these terms, so what is learnt of one move serves others."""
    arguments, traits = _arguments(move), encoder.traits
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


def every_term(encoder: Encoder) -> list[str]:
    """The terms of all of a game's moves."""
    terms: dict[str, float] = {}
    for move in encoder.moves:
        names_seats = any(isinstance(each.argument, OtherSeat) for each in offer_of(move).choices)
        for seat in encoder.game.seating.seats if names_seats else [0]:
            terms |= terms_of(encoder, move, seat)
    return list(terms)


class OptionTable(dict[tuple[int, Move], int]):
    """Numbers each seat's options as they are met. `terms` has their rows, in columns `named`."""

    def __init__(self, encoder: Encoder, named: Sequence[str]) -> None:
        self._encoder, self._columns = encoder, {name: at for at, name in enumerate(named)}
        self._distinct: dict[tuple[object, ...], int] = {}
        self._adding = Lock()
        self.terms: Vector = np.zeros((16, len(named)), dtype=np.float32)
        self.aims: Indexes = np.zeros((16, len(Aims._fields) - 1), dtype=np.intp)

    def __missing__(self, option: tuple[int, Move]) -> int:
        seat, move = option
        terms, aim = terms_of(self._encoder, move, seat), _aim(self._encoder, seat, move)
        aim = (int(sum(size for name, size in terms.items() if name.endswith(AMOUNT))), *aim)
        with self._adding:
            number = self._distinct.setdefault((*terms.items(), *aim), len(self._distinct))
            if number == len(self.terms):
                self.terms = np.concatenate([self.terms, np.zeros_like(self.terms)])
                self.aims = np.concatenate([self.aims, self.aims])
            for name, amount in terms.items():
                if name in self._columns:
                    self.terms[number, self._columns[name]] = amount
            self.aims[number], self[option] = aim, number
        return number


def _aim(encoder: Encoder, seat: int, move: Move) -> tuple[int, ...]:
    """A move is about the first card or pile that it names, and the next is its target.

    Failing those, a word such as a suit is about the cards of that kind.
    """
    arguments, start = _arguments(move), encoder.start
    named = [each for pair in arguments if (each := _named(encoder, seat, move, *pair))]
    kinds = [encoder.traits.kind_of(v) for c, v in arguments if isinstance(c.argument, OneOf)]
    if not named and (kind := max(kinds, default=-1)) >= 0:
        whose = next((v for c, v in arguments if isinstance(c.argument, OtherSeat)), seat)
        label = _hand_seen(encoder, seat, whose)
        return -1, start(f"{label}/cards"), kind, -1, start(f"{label}/told"), 0
    (card, _, card_at), target, *_ = *named, _NOTHING, _NOTHING
    return card, card_at, -1, *target


def _named(encoder: Encoder, seat: int, move: Move, choice: Choice, value: Any) -> tuple[int, ...]:
    """A card's column, or where a pile's cards and its top are in the observation."""
    if isinstance(value, Card):
        return encoder.columns[value], 0, 0
    offer, start = offer_of(move), encoder.start
    is_source = offer.choices.index(choice) in [each.slot_from for each in offer.choices]
    is_lost = offer.has_pieces and (choice.seat_from, choice.slot_from) != (None, None)
    if is_source or is_lost or not isinstance(choice.argument, SlotOf | PositionIn):
        return ()
    places = [encoder.places[seat][p.index] for p in choice.places(encoder.book, seat, move.args)]
    if isinstance(choice.argument, SlotOf):
        label = places[value - 1].label
        return -1, start(f"{label}/cards"), start(f"{label}/top")
    row = start(f"{places[0].label}/row")
    at = row + (value - 1) * len(encoder.cards) if row and value <= encoder.positions else 0
    return -1, at, at


def _hand_seen(encoder: Encoder, seat: int, whose: int) -> str:
    """The label of a seat's hand if this seat sees it, and else of its own."""
    hands = [p for p in encoder.book.places if p.zone.per is SEAT and p.seen not in (0, ALL)]
    found = [p for p in hands if p.owner == whose != seat and p.zone.seen_by is OTHERS]
    found += [p for p in hands if p.owner == seat]
    return encoder.places[seat][found[0].index].label if found else ""


def _arguments(move: Move) -> list[tuple[Choice, Any]]:
    """A whole move's arguments, or the one that a piece is of. DONE is of none."""
    offer = offer_of(move)
    if not offer.has_pieces:
        return list(zip(offer.choices, move.args, strict=True))
    (key,) = keys_of(move)
    fitting = (c for c in offer.choices if key in c.domain and offer.piece(c, key) == move)
    return [(choice, move.args[0]) for choice in fitting][:1]
