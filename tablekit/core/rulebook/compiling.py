"""Turning the arguments and rules of some actions into one function that lists their moves.

Every list of moves is made here, for a phase, a question or one action. The source holds none of a
game's text: all that it uses is given to it under a name of our own.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from math import prod
from types import CodeType
from typing import TYPE_CHECKING, Any

import attrs

from tablekit.core.declare.actions import Rule
from tablekit.core.rulebook.choices import CardChoice, SetChoice
from tablekit.core.rulebook.move_lists import free_sets, listed
from tablekit.core.rulebook.moves import Move, Offer

if TYPE_CHECKING:
    from tablekit.core.state.table import Table

Lister = Callable[["Table", int], Sequence[Move]]
Finder = Callable[["Table", int], bool]
_FEW_MOVES = 1_000


@attrs.frozen
class Condition:
    """A rule's test that asks the `only` or the `each` of whichever question is being asked."""

    order: tuple[int, ...] | None
    """Which of the seat and the arguments `only` takes; None for `each`."""

    def __call__(self, table: Table, *given: Any) -> object:
        _, only, each, _ = table._effect.terms  # type: ignore[union-attr, misc]
        if self.order is None:
            return [*filter(each, given[-1])]
        return only(*map(given.__getitem__, self.order))  # type: ignore[misc]


def lister(offers: Sequence[Offer]) -> Lister:
    """The function that lists a seat's legal moves."""
    source = _Listing(offers)
    lines = ["moves = []", *source.lines()]
    is_counted = any(offer.has_free_set for offer in offers)
    lines.append(f"return {source.name(listed) if is_counted else 'tuple'}(moves)")
    found: Lister = source.function(lines)
    return found


def finder(offers: Sequence[Offer]) -> Finder:
    """The function that says whether there is any such move. It stops at the first."""
    # Those with the fewest arguments are the quickest to try.
    source = _Listing(sorted(offers, key=lambda offer: len(offer.choices)), stops=True)
    found: Finder = source.function([*source.lines(), "return False"])
    return found


def performer(offer: Offer) -> Callable[[Table, int, Move], object]:
    """The function that calls an action's effect with the very cards that a move names."""
    source, lines = _Source(), []
    for at, choice in enumerate(offer.choices):
        value = f"move._keys[{at}]"
        if isinstance(choice, CardChoice) and choice.has_equals:
            value = f"{source.name(choice.value)}(table, seat, ({_values(at)}), {value})"
        lines.append(f"value_{at} = {value}")
    values = _values(len(offer.choices))
    if any(isinstance(choice, CardChoice) and choice.has_equals for choice in offer.choices):
        lines.append(f"table._events[-1] += (({values}),)")  # The move's own entry.
    effect = f"{source.name(offer.action.effect)}(table, seat, {values})"
    found: Callable[..., object] = source.function([*lines, f"return {effect}"], "move")
    return found


class _Source:
    """A function that is being written."""

    def __init__(self) -> None:
        self._given: dict[str, Any] = {}

    def name(self, thing: object) -> str:
        name = f"given_{len(self._given)}"
        self._given[name] = thing
        return name

    def function(self, lines: Sequence[str], parameters: str = "") -> Any:
        source = "\n ".join([f"def function(table, seat, {parameters}):", *lines])
        exec(_compiled(source), self._given)
        made = self._given["function"]
        made.__code__ = made.__code__.replace()  # Python tunes code to its calls, so share none.
        return made


@lru_cache(maxsize=1_024)
def _compiled(source: str) -> CodeType:
    return compile(source, "<tablekit moves>", "exec")


class _Listing(_Source):
    """Loops within loops, one for each argument. `value_0` is the first's, and `all_0` has them."""

    def __init__(self, offers: Sequence[Offer], stops: bool = False) -> None:
        super().__init__()
        self._offers, self._stops = offers, stops
        uses = Counter(id(gate) for offer in offers for gate in offer.gates)
        self._shared = {gate: f"gate_{at}" for at, gate in enumerate(uses) if uses[gate] > 1}
        """A rule that several actions have is asked once."""

    def lines(self) -> Iterator[str]:
        rules = (rule for offer in self._offers for rule in chain(offer.gates, *offer.rules))
        if any(isinstance(rule.test, Condition) for rule in rules):
            yield "_, only, each, _ = table._effect.terms"
        yield from (f"{verdict} = None" for verdict in self._shared.values())
        for offer in self._offers:
            yield f"if {' and '.join(map(self._gate, offer.gates)) or True}:"
            if any(isinstance(choice, SetChoice) for choice in offer.choices):
                yield " kept = None"
            yield from _within(self._from(offer, 0))

    def _gate(self, gate: Rule) -> str:
        call, kept = self._call(gate, 0), self._shared.get(id(gate))
        return f"(({kept} := {call}) if {kept} is None else {kept})" if kept else call

    def _call(self, rule: Rule, count: int, last: str = "") -> str:
        """A rule's call with so many values. `last` stands for the last of them."""
        given = ["seat", *(f"value_{at}" for at in range(count))]
        given[-1] = last or given[-1]
        if not isinstance(rule.test, Condition):
            return f"{self.name(rule.test)}(table, {', '.join(given)})"
        if rule.test.order is None:
            return f"[*filter(each, {last})]"
        return f"only({', '.join(given[at] for at in rule.test.order)})"

    def _from(self, offer: Offer, at: int) -> Iterator[str]:
        """The lines for one argument's values, and within them for all the later ones'."""
        if self._stops and (at == len(offer.choices) or offer.choices[at].longest_text):
            yield "return True"  # Words can always be found.
        elif not (self._stops or at) and (run := self._whole_run(offer)):
            yield f"moves += {run}"
        elif at == len(offer.choices):
            yield f"moves.append({self._move(offer)})"
        elif isinstance(choice := offer.choices[at], SetChoice):
            yield from self._sets(offer, choice, at)
        else:
            yield from self._singles(offer, at)

    def _singles(self, offer: Offer, at: int) -> Iterator[str]:
        choice, rules, values = offer.choices[at], [*offer.rules[at]], f"all_{at}"
        if isinstance(choice, CardChoice):
            yield from self._cards(offer, choice, at)
        elif choice.is_fixed:
            yield f"{values} = {self.name(choice.domain)}"
        else:
            yield f"{values} = {self.name(choice.candidates)}(table, seat, ({_values(at)}))"
        while any(rule.narrows for rule in rules):
            rule = rules.pop(0)
            call = self._call(rule, at + 1, values if rule.narrows else "v")
            yield f"{values} = {call if rule.narrows else f'[v for v in {values} if {call}]'}"
        if offer.rules[at] and not (rules or self._stops):
            yield from self._sliced(offer)
        tests, body = [self._call(rule, at + 1) for rule in rules], self._from(offer, at + 1)
        if self._stops or not (isinstance(choice, CardChoice) and choice.merges):
            yield from _loop(f"value_{at}", values, tests, body)
            return
        # Equal cards are one move, if the rules allow any of them.
        yield f"done_{at} = {{}}"
        is_named_apart = len({*choice.namesakes.values()}) == len({*choice.faces.values()})
        if choice is offer.choices[-1] and is_named_apart and not tests:
            yield f"for value_{at} in {values}: done_{at}[{self._move(offer)}] = None"
            yield f"moves += done_{at}"
        else:
            is_new = f"(key_{at} := keys_{at}[value_{at}]) not in done_{at}"
            noting = f"done_{at}[key_{at}] = None"
            # A number takes longer to work out than most rules do.
            tests = [*tests, is_new] if choice.is_numbered else [is_new, *tests]
            yield from _loop(f"value_{at}", values, tests, [noting, *body])

    def _cards(self, offer: Offer, choice: CardChoice, at: int) -> Iterator[str]:
        """The lines that find every card on offer, and their keys."""
        earlier = f"({_values(at)})"
        if choice.piles:
            # Only a seat's own hand is given to a rule itself. A list, it may sort.
            is_own = len(offer.choices) == 1 < len(choice.piles) == len(set(choice.piles))
            is_lent = any(rule.narrows for rule in offer.rules[at])
            is_copied = is_lent and (choice.has_equals or not is_own)
            yield f"all_{at} = table._piles[{self.name(choice.piles)}[seat]]{'[:]' * is_copied}"
        else:
            yield f"all_{at} = {self.name(choice.visible)}(table, seat, {earlier})"
        if choice.has_equals and not self._stops:
            keys = f"{self.name(choice.keys_among)}(table, all_{at}, {earlier})"
            yield f"keys_{at} = {keys if choice.is_numbered else self.name(choice.faces)}"
        if choice.follows_a_card:
            yield f"all_{at} = {self.name(choice.untaken)}(all_{at}, {earlier})"

    def _sets(self, offer: Offer, choice: SetChoice, at: int) -> Iterator[str]:
        narrowing = [rule for rule in offer.rules[at] if rule.narrows]
        pool = f"{self.name(choice.pool)}(table, seat, ({_values(at)}))"
        is_same = not choice.follows_a_card and choice.seat_from is choice.slot_from is None
        lines = [f"pool = kept = kept or {pool}" if is_same else f"pool = {pool}"]
        if narrowing:
            lines.append(f"all_{at} = pool.cards[:]")
            lines += [f"all_{at} = {self._call(rule, at + 1, f'all_{at}')}" for rule in narrowing]
            lines.append(f"pool = pool.narrowed(all_{at})")
        if offer.has_free_set and not self._stops:
            start = "".join(f"{self._key(offer, each)}, " for each in range(at))
            given = f"{self.name(offer)}, table, seat, ({_values(at)}), ({start}), pool"
            yield from (*lines, f"moves += {self.name(free_sets)}({given})")
            return
        tests = [self._call(rule, at + 1) for rule in offer.rules[at] if not rule.narrows]
        sets = "pool.among(named)" if choice.argument.among else "pool.spread()"
        lines += _loop(f"value_{at}", sets, tests, self._from(offer, at + 1))
        if choice.argument.among:
            yield f"named = [*{self.name(choice.argument.among)}(table, seat, {_values(at)})]"
            lines = ["if named:", *_within(lines)]
        yield from lines

    def _key(self, offer: Offer, at: int) -> str:
        choice = offer.choices[at]
        if not (isinstance(choice, CardChoice) and choice.has_equals):
            return f"value_{at}"
        if isinstance(choice, SetChoice):
            return f"pool.key(value_{at})"
        is_by_card = not (choice.is_numbered or offer.has_pieces)
        return f"value_{at}" if is_by_card else f"keys_{at}[value_{at}]"

    def _move(self, offer: Offer) -> str:
        keys = [self._key(offer, at) for at in range(len(offer.choices))]
        if offer.has_pieces:
            return f"{self.name(offer.bare.move)}(({', '.join(keys)},))"
        return self.name(_by_keys(offer.bare)) + "".join(f"[{key}]" for key in keys)

    def _whole_run(self, offer: Offer) -> str:
        """An action's moves at one go, if they are always the same, or a row's positions."""
        if any(offer.rules) or offer.has_pieces or not _is_few(offer):
            return ""
        if offer.is_constant:
            return self.name(offer.every())
        if offer.choices[1:] or not (rows := offer.choices[0].rows):
            return ""
        return f"{self.name(offer.every())}[:len(table._piles[{self.name(rows)}[seat]])]"

    def _sliced(self, offer: Offer) -> Iterator[str]:
        """The lines that take the moves at one go, if a rule has given a range of numbers."""
        domain, *others = (choice.domain for choice in offer.choices)
        if type(domain) is range and not others and _is_few(offer):
            low, stop = domain.start, domain.stop
            yield "if type(all_0) is range and all_0.step == 1:"
            yield f" if {low} <= all_0.start < all_0.stop <= {stop}:"
            yield f"  moves += {self.name(offer.every())}[all_0.start - {low} : all_0.stop - {low}]"
            yield "  all_0 = ()"


class _Moves(dict[Any, Any]):
    """An action's moves, as in `moves[card][spot]`. Each is made when it is first wanted."""

    def __init__(self, offer: Offer, keys: tuple[Any, ...]) -> None:
        self._offer, self._keys = offer, keys

    def __missing__(self, key: Any) -> Any:
        choice = self._offer.choices[len(self._keys)]
        face = choice.faces[key] if type(choice) is CardChoice and not choice.is_numbered else key
        self[key] = _by_keys(self._offer, (*self._keys, face))
        return self[key]


def _by_keys(offer: Offer, keys: tuple[Any, ...] = ()) -> Any:
    """The moves that begin with some keys. A few are made now: Python reads a plain dict faster."""
    if len(keys) == len(offer.choices):
        return offer.move(keys)
    choice = offer.choices[len(keys)]
    if not _is_few(offer) or (isinstance(choice, CardChoice) and choice.is_numbered):
        return _Moves(offer, keys)
    made = {key: _by_keys(offer, (*keys, key)) for key in choice.domain}
    if isinstance(choice, CardChoice):
        return {card: made[face] for card, face in choice.faces.items()}
    return made


def _is_few(offer: Offer) -> bool:
    return prod(len(choice.domain) for choice in offer.choices) <= _FEW_MOVES


def _values(count: int) -> str:
    return "".join(f"value_{at}, " for at in range(count))


def _loop(value: str, values: str, tests: Sequence[str], body: Iterable[str]) -> list[str]:
    test = f"if {' and '.join(tests) or True}:"
    return [f"for {value} in {values}:", *_within([test, *_within(body)])]


def _within(lines: Iterable[str]) -> list[str]:
    return [f" {line}" for line in lines]
