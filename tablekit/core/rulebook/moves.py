"""Moves, and the actions that they are made from."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Any, Final

import attrs

from tablekit.core.declare.actions import Action, Rule
from tablekit.core.rulebook.choices import CardChoice, Choice, SetChoice, face_in

if TYPE_CHECKING:
    from tablekit.core.state.table import Table

DONE: Final = "(done)"
"""The piece that closes a set of cards."""
_MOST_SETS_KEPT = 4_000
_MANY_MOVES = 4_000
_USUAL_CARDS = 60


class Move(str):
    """A move is its typed form, and knows its `action` (the name) and its `args`."""

    __slots__ = ("_keys", "_offer", "action", "args")
    action: str
    args: tuple[Any, ...]
    _keys: tuple[Any, ...]
    _offer: Offer

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


@attrs.define(eq=False, on_setattr=attrs.setters.NO_OP)
class Offer:
    """An action of a loaded game, with the rules that hold in some phase or question."""

    action: Action
    choices: tuple[Choice, ...]
    gates: tuple[Rule, ...] = ()
    """The rules that look at no argument."""
    rules: tuple[tuple[Rule, ...], ...] = ()
    """For each argument, the rules that look no further than it."""
    bare: Offer = attrs.field(default=attrs.Factory(lambda self: self, takes_self=True))
    """The same action with no rules, to which its moves belong."""
    _made: dict[tuple[Any, ...], Move] = attrs.field(factory=dict, init=False)
    has_pieces: bool = attrs.field(init=False)
    """Whether it has a set or text, and so is always chosen a piece at a time."""
    is_small: bool = attrs.field(init=False)
    """Whether listing its moves is as quick a way as any to judge one."""
    is_constant: bool = attrs.field(init=False)
    """Whether its arguments take the same values at every table."""
    has_free_set: bool = attrs.field(init=False)
    """Whether it has a set that neither a rule nor a later argument depends on."""
    listing: Callable[..., Sequence[Move]] | None = attrs.field(default=None, init=False)
    finding: Callable[..., bool] | None = attrs.field(default=None, init=False)
    """Its own `lister` and `finder`, once they have been wanted."""
    needs_flow: bool = attrs.field(default=False, init=False)
    """Whether more may follow than its effect: it may ask, or the game has triggers."""
    may_ask: bool = attrs.field(default=False, init=False)
    withheld: tuple[int, ...] = attrs.field(default=(), init=False)
    """Which of its arguments the others are not told while it asks."""
    takes_cards: bool = attrs.field(init=False)
    _is_numbered: bool = attrs.field(init=False)
    again: bool = attrs.field(init=False)
    perform: Callable[[Table, int, Move], object] = attrs.field(init=False)
    """Calls the effect."""

    def __attrs_post_init__(self) -> None:
        self.again = self.action.again
        self.takes_cards = any(isinstance(choice, CardChoice) for choice in self.choices)
        self._is_numbered = any(isinstance(c, CardChoice) and c.is_numbered for c in self.choices)
        self.has_pieces = any(isinstance(c, SetChoice) or c.longest_text for c in self.choices)
        sizes = (
            len(each.domain) if each.is_fixed else min(len(each.domain), _USUAL_CARDS)
            for each in self.choices
        )
        self.is_small = not self.has_pieces and prod(sizes) <= _MANY_MOVES
        self.is_constant = not any(self.rules) and all(each.is_fixed for each in self.choices)
        self.has_free_set = any(map(self._is_free, range(len(self.rules))))

    def move(self, keys: tuple[Any, ...]) -> Move:
        """The move with these keys. Each is made once, but only so many sets are kept."""
        kept = self.bare._made
        if (made := kept.get(keys)) is None:
            typed = [
                "?" if key is None else choice.typed(key)
                for choice, key in zip(self.choices, keys, strict=False)
            ]
            made = self._new(keys, typed)
            if self.has_pieces and len(kept) >= _MOST_SETS_KEPT:
                kept.clear()
            if not (self.has_pieces and self.choices[-1].longest_text):  # Words may be private.
                kept[keys] = made
        return made

    def piece(self, choice: Choice, key: Any) -> Move:
        """One piece of a move: an argument, one card of a set, or DONE."""
        return self._new((key,), [choice.typed(key)])

    def every(self) -> list[Move]:
        """Every move that this action could ever offer or, if it has them, every piece."""
        if not self.has_pieces:
            return [self.move(keys) for keys in product(*(each.domain for each in self.choices))]
        return [
            self.piece(choice, key)
            for choice in self.choices
            for key in (*choice.domain, *([DONE] if isinstance(choice, SetChoice) else []))
        ]

    def values(self, table: Table, seat: int, move: Move) -> tuple[Any, ...]:
        """A legal move's arguments, with the very copies of its cards that the seat holds."""
        values: tuple[Any, ...] = ()
        for choice in self.choices:
            values += (choice.value(table, seat, values, move._keys[len(values)]),)
        return values

    def with_rules(
        self,
        gates: Sequence[Rule],
        rules: Sequence[Sequence[Rule]],
        choices: tuple[Choice, ...] | None = None,
    ) -> Offer:
        """The same action under these rules."""
        choices = self.choices if choices is None else choices
        return Offer(self.action, choices, tuple(gates), tuple(map(tuple, rules)), self.bare)

    def _is_free(self, at: int) -> bool:
        choice, *later = self.choices[at:]
        own, *others = self.rules[at:]
        return (
            isinstance(choice, SetChoice)
            and not choice.argument.among
            and all(rule.narrows for rule in own)
            and not any(others)
            and not any(isinstance(each, CardChoice) for each in later)
        )

    def _new(self, keys: tuple[Any, ...], typed: Sequence[str]) -> Move:
        made = Move(" ".join([self.action.name, *filter(None, typed)]))
        made.action, made._offer, made._keys = self.action.name, self.bare, keys
        made.args = face_in(keys) if self._is_numbered else keys
        return made


def _built_in(name: str, says: str, help: str) -> Move:
    def nothing(table: Table, seat: int) -> None:
        pass

    nothing.__doc__ = help
    offer = Offer(Action(name, nothing, {}, False, name == "resign", False, says), ())
    offer.needs_flow = True
    return offer.move(())


DECLINE = _built_in("pass", "{seat} passed", "Pass.")
"""The answer that is no answer. It has nothing to do with a game's own `pass`."""
RESIGN = _built_in("resign", "{seat} resigned", "Give up the match.")
"""A move that is never listed, so that random play and bots do not make it."""
BUILT_IN = {move.action: move._offer for move in (DECLINE, RESIGN)}
