"""Moves, and the one path through the rules that gives both the legal ones and the reasons."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial, reduce
from itertools import product
from typing import TYPE_CHECKING, Any

import attrs

from tablekit.core.declare.actions import Action, Rule
from tablekit.core.declare.arguments import OneOf, SlotOf
from tablekit.core.declare.cards import Card
from tablekit.core.rulebook.choices import Choice

if TYPE_CHECKING:
    from tablekit.core.state.table import Table

Gate = Callable[["Table", int], object]
Sieve = Callable[..., Sequence[Any]]
"""`(table, seat, *earlier arguments, candidates)` to the candidates that a rule allows."""


class Move(str):
    """A move is its typed form, and knows its `action` (the name) and its `args`."""

    __slots__ = ("_offer", "action", "args")
    action: str
    args: tuple[Any, ...]
    _offer: Offer

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


@attrs.frozen(eq=False)
class Offer:
    """An action in a phase of a loaded game, with the rules that hold there."""

    action: Action
    choices: tuple[Choice, ...]
    gates: tuple[Rule, ...]
    """The rules that look at no argument."""
    sieves: tuple[tuple[tuple[Rule, Sieve], ...], ...]
    """For each argument, the rules that look no further than it."""
    faces: Mapping[Card, Card]
    hands: tuple[int, ...]
    """The short cut: each seat's pile, if the one argument is any card of it and all differ."""
    _made: dict[tuple[Any, ...], Move] = attrs.field(factory=dict, init=False)
    by_card: dict[Card, Move] = attrs.field(init=False)
    """For the short cut, each card's move."""
    card_sieves: tuple[Sieve, ...] = attrs.field(init=False)
    """For the short cut, the sieves without their rules."""

    @by_card.default
    def _by_card(self) -> dict[Card, Move]:
        return {card: self.move((card,)) for card in self.faces if self.hands}

    @card_sieves.default
    def _card_sieves(self) -> tuple[Sieve, ...]:
        return tuple(sieve for _, sieve in self.sieves[0]) if self.hands else ()

    def gate(self) -> Gate | None:
        """All the gates in one."""
        return reduce(_both, [gate.test for gate in self.gates]) if self.gates else None

    def fixed(self) -> tuple[Move, ...]:
        """The moves, if past the gates they are always the same."""
        is_listed = all(isinstance(each.argument, OneOf | SlotOf) for each in self.choices)
        return tuple(self.every()) if is_listed and not any(self.sieves) else ()

    def legal(self, table: Table, seat: int) -> tuple[Move, ...]:
        """Once past the gates, the moves that every other rule allows."""
        allowed: list[tuple[Any, ...]] = [()]
        for choice, sieves in zip(self.choices, self.sieves, strict=True):
            longer = []
            for earlier in allowed:
                values = choice.candidates(table, seat, earlier)
                for _, sieve in sieves:
                    values = sieve(table, seat, *earlier, values)
                for value in values:
                    longer.append(earlier + (value,))  # noqa: RUF005 (a star is slower)
            allowed = longer
        made = self._made
        return tuple([made.get(values) or self.move(values) for values in allowed])

    def refused(self, table: Table, seat: int) -> Iterator[tuple[Move, Rule]]:
        """Every other candidate, with the first rule that refuses it."""
        shut = next((gate for gate in self.gates if not gate.test(table, seat)), None)
        verdicts: dict[tuple[Any, ...], Rule | None] = {(): shut}
        for choice, sieves in zip(self.choices, self.sieves, strict=True):
            longer: dict[tuple[Any, ...], Rule | None] = {}
            for earlier, verdict in verdicts.items():
                values = choice.candidates(table, seat, earlier)
                longer |= {(*earlier, value): verdict for value in values}
                for rule, sieve in () if verdict else sieves:
                    kept = sieve(table, seat, *earlier, values)
                    longer |= {(*earlier, value): rule for value in set(values) - set(kept)}
                    values = kept
            verdicts = longer
        return ((self.move(values), rule) for values, rule in verdicts.items() if rule)

    def every(self) -> list[Move]:
        """Every move that this action could ever offer."""
        return [self.move(values) for values in product(*(each.domain for each in self.choices))]

    def move(self, values: tuple[Any, ...]) -> Move:
        """The move with these arguments. It is made once, and tells no copy from another."""
        made = self._made.get(values)
        if made is None:
            made = Move(" ".join([self.action.name, *map(Choice.typed, self.choices, values)]))
            made.action, made._offer = self.action.name, self
            made.args = tuple(self.faces.get(value, value) for value in values)
            self._made[values] = made
        return made

    def in_hand(self, table: Table, seat: int, move: Move) -> Sequence[Any]:
        """A legal move's arguments, with the very copies of its cards that the seat holds."""
        if not table._book.has_copies:
            return move.args
        values: list[Any] = []
        for choice, value in zip(self.choices, move.args, strict=True):
            if isinstance(value, Card):
                held = choice.candidates(table, seat, values)
                value = next(card for card in held if self.faces[card] is value)
            values.append(value)
        return values


def _both(first: Gate, second: Gate) -> Gate:
    return lambda table, seat: first(table, seat) and second(table, seat)


def sieve_of(rule: Rule) -> Sieve:
    """Any rule on arguments, in the form of one that narrows."""
    if rule.narrows:
        return rule.test

    def sieve(*arguments: Any) -> list[Any]:
        *earlier, candidates = arguments
        return list(filter(partial(rule.test, *earlier), candidates))

    return sieve
