"""What each piece of a move is, whatever the position: its action, arguments and cards."""

from collections.abc import Sequence
from math import asinh
from threading import Lock

import numpy as np

from tablekit.bots.learnt.inputs import Aims, Indexes
from tablekit.bots.learnt.observation import Encoder, Vector
from tablekit.bots.learnt.traits import Traits
from tablekit.core.declare.arguments import OtherSeat, PositionIn, SlotOf
from tablekit.core.declare.cards import Card
from tablekit.core.internal import offer_of
from tablekit.core.rulebook.moves import Move

LARGEST_NAMED = 20
"""Larger numbers, such as bets, are named by their size alone."""


def terms_of(encoder: Encoder, traits: Traits, move: Move, seat: int) -> dict[str, float]:
    """A move's worth is a sum over these terms, so what is learnt of one move serves others."""
    terms = {move.action: 1.0}
    for choice, value in zip(offer_of(move).choices, move.args, strict=True):
        name = f"{move.action} {choice.name}"
        if isinstance(value, Card):
            column = encoder.columns[value]
            terms[f"{name}|card={traits.names[column]}"] = 1
            for trait, amount in zip(traits.columns, traits.table[column].tolist(), strict=True):
                if amount:
                    terms[f"{name}|{trait}"] = asinh(amount) / 2
        elif isinstance(choice.argument, OtherSeat):
            terms[f"{name}=+{(value - seat) % encoder.game.seats}"] = 1
        elif isinstance(value, int):
            size = value if abs(value) <= LARGEST_NAMED else f"~{round(3 * asinh(value))}"
            terms |= {name: asinh(value) / 2, f"{name}={size}": 1}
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
        self._aims: Indexes = np.zeros((16, 5), dtype=np.intp)

    def numbers(self, seat: int, moves: Sequence[Move]) -> list[int]:
        """The number of each of a seat's moves."""
        known = self._numbers[seat]
        return [known[move] if move in known else self._add(seat, move) for move in moves]

    def aims(self, row: Indexes, numbers: Indexes) -> Aims:
        """What some options are about."""
        return Aims(row, *self._aims[numbers].T)

    def _add(self, seat: int, move: Move) -> int:
        terms, aim = terms_of(self._encoder, self._traits, move, seat), self._aim(seat, move)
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
        """Its card is the first that it names, or else the top of the first pile that it names.

        Its target is the next card or pile.
        """
        encoder, choices = self._encoder, offer_of(move).choices
        named: list[tuple[int, int, int]] = []
        for choice, value in zip(choices, move.args, strict=True):
            if isinstance(value, Card):
                named.append((encoder.columns[value], -1, -1))
            elif isinstance(choice.argument, SlotOf) and not _is_a_source(choice, choices):
                label = encoder.labels[seat][encoder.book.index[choice.argument.zone, value]]
                named.append((-1, self._start(f"{label}/cards"), self._start(f"{label}/top")))
            elif isinstance(choice.argument, PositionIn) and value <= encoder.positions:
                (place,) = choice.places(encoder.book, seat, move.args)
                row = self._start(f"{encoder.labels[seat][place.index]}/row")
                at = row + (value - 1) * len(encoder.cards) if row >= 0 else -1
                named.append((-1, at, at))
        (card, _, card_at), target, *_ = *named, (-1, -1, -1), (-1, -1, -1)
        return card, card_at, *target

    def _start(self, part: str) -> int:
        return self._encoder.layout[part].start if part in self._encoder.layout else -1


def _is_a_source(slot: object, choices: Sequence[object]) -> bool:
    """Whether a slot only says where a later argument lies."""
    return any(getattr(each, "after", None) == choices.index(slot) for each in choices)
