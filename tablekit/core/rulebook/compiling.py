"""Turning a phase's arguments and rules into one function, when a game is loaded.

It lists the moves that a `Judge` would, with the loops written out. The source holds none of a
game's text: all that it uses is given to it under a name of our own.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import prod
from types import CodeType
from typing import TYPE_CHECKING, Any

from tablekit.core.declare.actions import Rule
from tablekit.core.rulebook.choices import CardChoice, Choice
from tablekit.core.rulebook.judging import Judge
from tablekit.core.rulebook.move_lists import joined
from tablekit.core.rulebook.moves import Move, Offer

if TYPE_CHECKING:
    from tablekit.core.state.table import Table

Lister = Callable[["Table", int], Sequence[Move]]
_FEW_MOVES = 1_000


class _Moves(dict[Any, Any]):
    """An action's moves by value: `moves[card][spot]`. Each is made when it is first wanted."""

    def __init__(self, offer: Offer, keys: tuple[Any, ...] = ()) -> None:
        self._offer, self._keys = offer, keys

    def __missing__(self, value: Any) -> Any:
        offer, choice = self._offer, self._offer.choices[len(self._keys)]
        keys = (*self._keys, choice.faces[value] if isinstance(choice, CardChoice) else value)
        self[value] = offer.move(keys) if len(keys) == len(offer.choices) else _Moves(offer, keys)
        return self[value]


def _made(offer: Offer, keys: tuple[Any, ...] = ()) -> Any:
    """The same all at once, in plain dicts, which Python reads faster."""
    if len(keys) == len(offer.choices):
        return offer.move(keys)
    choice = offer.choices[len(keys)]
    made = {key: _made(offer, (*keys, key)) for key in choice.domain}
    return (
        {c: made[face] for c, face in choice.faces.items()} if type(choice) is CardChoice else made
    )


class _Source:
    """A function that is being written."""

    def __init__(self) -> None:
        self._given: dict[str, Any] = {}

    def name(self, thing: object) -> str:
        name = f"given_{len(self._given)}"
        self._given[name] = thing
        return name

    def function(self, parameters: str, lines: Sequence[str]) -> Any:
        exec(_compiled("\n ".join([f"def function({parameters}):", *lines])), self._given)
        return self._given["function"]


@lru_cache(maxsize=1_024)
def _compiled(source: str) -> CodeType:
    return compile(source, "<tablekit phase>", "exec")


def lister(offers: Sequence[Offer], has_copies: bool) -> Lister:
    """The function that lists a seat's legal moves in a phase."""
    if any(offer.has_pieces or any(map(_is_numbered, offer.choices)) for offer in offers):
        return lambda table, seat: judged(table, seat, offers)
    source, uses = _Source(), Counter(id(gate) for offer in offers for gate in offer.gates)
    verdicts = {gate: f"gate_{at}" for at, gate in enumerate(uses) if uses[gate] > 1}
    lines = ["moves = []", *(f"{verdict} = None" for verdict in verdicts.values())]

    def asking(gate: Rule) -> str:
        """A rule that several actions share is asked once."""
        call, kept = f"{source.name(gate.test)}(table, seat)", verdicts.get(id(gate))
        return f"(({kept} := {call}) if {kept} is None else {kept})" if kept else call

    for offer in offers:
        lines.append(f"if {' and '.join(map(asking, offer.gates)) or True}:")
        if all(each.is_fixed for each in offer.choices) and not any(offer.rules) and _is_few(offer):
            lines.append(f" moves += {source.name(offer.every())}")
        else:
            moves = source.name(_made(offer) if _is_few(offer) else _Moves(offer))
            lines += [f" {line}" for line in _loops(source, offer, moves, 0, has_copies)]
    found: Lister = source.function("table, seat", [*lines, "return tuple(moves)"])
    return found


def judged(table: Table, seat: int, offers: Sequence[Offer]) -> Sequence[Move]:
    """The same list, for offers that were not known at load or that cannot be written out."""
    return joined([part for offer in offers for part in Judge(table, seat, offer).legal()])


def performer(offer: Offer, has_copies: bool) -> Callable[[Table, int, Move], object]:
    """The function that calls an action's effect with the very cards that a move names."""
    source, lines, earlier = _Source(), [], ""
    for at, choice in enumerate(offer.choices):
        value = f"move._keys[{at}]"
        if isinstance(choice, CardChoice) and (has_copies or _is_numbered(choice)):
            value = f"{source.name(choice.value)}(table, seat, ({earlier}), {value})"
        lines.append(f"value_{at} = {value}")
        earlier += f"value_{at}, "
    if has_copies and any(isinstance(choice, CardChoice) for choice in offer.choices):
        lines.append(f"table._events[-1] += (({earlier}),)")  # The move's own entry.
    lines.append(f"return {source.name(offer.action.effect)}(table, seat, {earlier})")
    found: Callable[[Table, int, Move], object] = source.function("table, seat, move", lines)
    return found


def _loops(source: _Source, offer: Offer, moves: str, at: int, has_copies: bool) -> Iterator[str]:
    """The lines that go through one argument's values, and within them the next's."""
    choice, rules = offer.choices[at], list(offer.rules[at])
    earlier, value, values = "".join(f"value_{n}, " for n in range(at)), f"value_{at}", f"all_{at}"
    is_last, pile = at + 1 == len(offer.choices), None
    if isinstance(choice, CardChoice) and choice.hands:
        pile = f"table._piles[{source.name(choice.hands)}[seat]]"
    if pile and has_copies and is_last and not rules:
        yield "distinct = {}"
        yield f"for {value} in {pile}: distinct[{moves}[{value}]] = None"
        yield "moves += distinct"
        return
    if choice.rows and not rules and _is_few_of_one(offer):
        length = f"len(table._piles[{source.name(choice.rows)}[seat]])"
        yield f"moves += {source.name(offer.every())}[:{length}]"
        return
    if choice.is_fixed:
        yield f"{values} = {source.name(choice.domain)}"
    elif pile and not has_copies and (not rules or _is_own_hand(offer)):
        yield f"{values} = {pile}"
    else:
        yield f"{values} = {source.name(choice.candidates)}(table, seat, ({earlier}))"
    while any(rule.narrows for rule in rules):
        rule = rules.pop(0)
        call = f"{source.name(rule.test)}(table, seat, {earlier}"
        kept = f"{call}{values})" if rule.narrows else f"[v for v in {values} if {call}v)]"
        yield f"{values} = {kept}"
    tests = " and ".join(f"{source.name(r.test)}(table, seat, {earlier}{value})" for r in rules)
    is_narrowed = any(rule.narrows for rule in offer.rules[at]) and not tests
    if type(domain := choice.domain) is range and is_narrowed and _is_few_of_one(offer):
        yield f"if run := {source.name(_slicer(domain, offer.every()))}({values}):"
        yield " moves += run"
        yield f" {values} = ()"
    yield f"for {value} in {values}:"
    yield f" if {tests or True}:"
    if is_last:
        yield f"  moves.append({moves}[{value}])"
    else:
        yield f"  moves_{at} = {moves}[{value}]"
        yield from (
            f"  {line}" for line in _loops(source, offer, f"moves_{at}", at + 1, has_copies)
        )


def _slicer(domain: range, moves: Sequence[Move]) -> Callable[[object], Sequence[Move]]:
    """What gives the moves for a stretch of numbers at one go, and none for any other values."""
    low, stop = domain.start, domain.stop

    def run_of(values: object) -> Sequence[Move]:
        if type(values) is range and values.step == 1 and low <= values.start < values.stop <= stop:
            return moves[values.start - low : values.stop - low]
        return ()

    return run_of


def _is_own_hand(offer: Offer) -> bool:
    """Whether rules are given the pile itself. Elsewhere they get a list, which they may sort."""
    choice, *others = offer.choices
    hands = choice.hands if isinstance(choice, CardChoice) else ()
    return not others and 1 < len(hands) == len(set(hands))


def _is_few(offer: Offer) -> bool:
    return prod(len(choice.domain) for choice in offer.choices) <= _FEW_MOVES


def _is_few_of_one(offer: Offer) -> bool:
    return len(offer.choices) == 1 and _is_few(offer)


def _is_numbered(choice: Choice) -> bool:
    return isinstance(choice, CardChoice) and choice.is_numbered
