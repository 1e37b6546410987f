"""From a declaration to a rulebook: the phases, actions and rules. Mistakes are reported here."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from inspect import Parameter, signature
from operator import attrgetter
from string import Formatter
from typing import Any

import attrs

from tablekit.core.declare.actions import Action, Rule
from tablekit.core.declare.arguments import (
    Argument,
    CardIn,
    Number,
    OneOf,
    OtherSeat,
    PositionIn,
    SlotOf,
)
from tablekit.core.declare.cards import Card
from tablekit.core.declare.phases import Phase, Step
from tablekit.core.declare.zones import EVERYONE, FAN, SEAT, Who, Zone
from tablekit.core.errors import DeclarationError
from tablekit.core.rulebook.book import Declaration, Stage
from tablekit.core.rulebook.choices import Choice
from tablekit.core.rulebook.moves import Offer, Sieve, sieve_of
from tablekit.core.rulebook.places import Place
from tablekit.core.seating import Seating, eye
from tablekit.core.text import unknown

RESERVED = ("help", "moves", "table", "undo", "quit", "exit")
"""Words that the tables take for themselves."""


@attrs.define
class PhaseBuilder:
    """Joins each action to its rules and each phase to its actions."""

    declared: Declaration
    seating: Seating
    places: Sequence[Place]
    faces: Mapping[Card, Card]
    offers: dict[str, Offer] = attrs.field(factory=dict)

    def stages(self) -> dict[str, Stage]:
        """The phases and steps by name, the opening one first."""
        phases = _by_name("phases or steps", self.declared.phases)
        if not any(isinstance(phase, Phase) for phase in phases.values()):
            raise DeclarationError("it needs at least one Phase in which somebody acts")
        for house_rule in self.declared.house_rules:
            for name in (*house_rule.actions, *house_rule.before):
                _require(name, phases, "phase or step", f"house rule {house_rule.name!r}")
        names, rules = list(phases), self._rules()
        stages = {}
        for phase, following in zip(phases.values(), [*names[1:], names[-1]], strict=True):
            then = phase.then or following
            if not callable(then):
                _require(then, names, "phase or step", f"after {phase.name!r}")
                then = _always(then)
            stages[phase.name] = self._stage(phase, then, rules)
        return stages

    def _rules(self) -> list[Rule]:
        rules = _by_name("rules", self.declared.rules)
        for house_rule in self.declared.house_rules:
            for name in house_rule.drops:
                _require(name, rules, "rule", f"house rule {house_rule.name!r}")
        dropped = {name for house_rule in self.declared.house_rules for name in house_rule.drops}
        phases = [phase for phase in self.declared.phases if isinstance(phase, Phase)]
        actions = {action.name for phase in phases for action in self._actions(phase)}
        for rule in rules.values():
            for name in rule.actions:
                _require(name, sorted(actions), "action in any phase called", f"rule {rule.name!r}")
            for name in rule.during:
                _require(name, [phase.name for phase in phases], "phase", f"rule {rule.name!r}")
        return [rule for rule in rules.values() if rule.name not in dropped]

    def _actions(self, phase: Phase) -> list[Action]:
        added = [house_rule.actions.get(phase.name, ()) for house_rule in self.declared.house_rules]
        listed = phase.actions if isinstance(phase.actions, Sequence) else ()
        actions = [action for each in (listed, *added) for action in each]
        if not actions or not all(isinstance(action, Action) for action in actions):
            raise DeclarationError(f"phase {phase.name!r} needs a list of @action() functions")
        return actions

    def _stage(self, phase: Phase | Step, then: Any, rules: Sequence[Rule]) -> Stage:
        befores = [house_rule.before.get(phase.name) for house_rule in self.declared.house_rules]
        runs = tuple(filter(None, befores))
        if isinstance(phase, Step):
            return Stage(phase.name, then, (*runs, phase.run))
        who = attrgetter("playing") if phase.who is EVERYONE else phase.who
        if isinstance(who, Who) or not (who is None or callable(who)):
            raise DeclarationError(f"phase {phase.name!r}: who must be EVERYONE or a function")
        actions = _by_name("actions", self._actions(phase)).values()
        in_force = [rule for rule in rules if not rule.during or phase.name in rule.during]
        offers = tuple(self._offer(action, in_force) for action in actions)
        return Stage(phase.name, then, runs, offers, who, phase.until, phase.prompt)

    def _offer(self, action: Action, rules: Sequence[Rule]) -> Offer:
        if action.name in self.offers and self.offers[action.name].action is not action:
            raise DeclarationError(f"there are two actions called {action.name!r}")
        _check_action(action)
        choices = tuple(self._choice(action, name) for name in action.arguments)
        gates: list[Rule] = []
        sieves: list[list[tuple[Rule, Sieve]]] = [[] for _ in choices]
        for rule in rules:
            if action.name in rule.actions:
                if depth := self._depth(rule, action):
                    sieves[depth - 1].append((rule, sieve_of(rule)))
                else:
                    gates.append(rule)
        offer = self.offers[action.name] = Offer(
            action,
            choices,
            tuple(gates),
            tuple(map(tuple, sieves)),
            self.faces,
            self._hands(action),
        )
        return offer

    def _depth(self, rule: Rule, action: Action) -> int:
        """How many of an action's arguments a rule looks at."""
        where, names = f"rule {rule.name!r}", list(action.arguments)
        depth = _check_parameters(where, rule.test, names, fewest=int(rule.narrows))
        first = action.arguments[names[0]] if depth == 1 else None
        one_zone = isinstance(first, CardIn) and len(first.zones) == 1
        if rule.deduce and not (one_zone and self._zone(first.zones[0], where).per):  # type: ignore[union-attr]
            raise DeclarationError(f"{where} can deduce only from one card of a seat's own zone")
        return depth

    def _choice(self, action: Action, name: str) -> Choice:
        argument, where = action.arguments[name], f"action {action.name!r}, argument {name!r}"
        earlier = list(action.arguments)[: list(action.arguments).index(name)]
        after = None
        if isinstance(argument, CardIn | PositionIn) and argument.of is not None:
            _require(argument.of, earlier, "earlier argument", where)
            after = earlier.index(argument.of)
        return Choice(name, argument, self._domain(argument, where), after)

    def _domain(self, argument: Argument, where: str) -> Sequence[Any]:
        def settled(value: Any) -> Any:
            return value(self.declared.options) if callable(value) else value

        match argument:
            case CardIn(zones) if zones:
                for name in zones:
                    self._zone(name, where)
                return tuple(dict.fromkeys(self.faces.values()))
            case PositionIn(name):
                zone = self._zone(name, where)
                if zone.layout is FAN:
                    raise DeclarationError(f"{where}: for positions, give {name!r} layout=ROW")
                if zone.slots and argument.of is None:
                    raise DeclarationError(f"{where}: say which slot, with of=")
                return range(1, len(self.faces) + 1)
            case SlotOf(name):
                if not (slots := self._zone(name, where).slots):
                    raise DeclarationError(f"{where}: zone {name!r} has no slots")
                return range(1, slots + 1)
            case OtherSeat():
                return self.seating.seats
            case OneOf(values):
                return tuple(dict.fromkeys(settled(values)))
            case Number(low, high):
                return range(settled(low), settled(high) + 1)
        raise DeclarationError(
            f"{where} must be CardIn(zone), PositionIn, SlotOf, OtherSeat, OneOf or Number"
        )

    def _hands(self, action: Action) -> tuple[int, ...]:
        """See `Offer.hands`."""
        match list(action.arguments.values()):
            case [CardIn(zones=[name], top=False)] if len(set(self.faces.values())) == len(
                self.faces
            ):
                places = [place for place in self.places if place.zone.name == name]
                if all(p.zone.per is SEAT and p.seen & eye(p.owner) for p in places):
                    return tuple(place.index for place in places)
        return ()

    def _zone(self, name: str, where: str) -> Zone:
        zones = {place.zone.name: place.zone for place in self.places}
        _require(name, zones, "zone", where)
        return zones[name]


def _always(name: str) -> Callable[[object], str]:
    return lambda _: name


def _check_action(action: Action) -> None:
    where, names = f"action {action.name!r}", list(action.arguments)
    if action.name in RESERVED or action.name.split() != [action.name.lower()]:
        raise DeclarationError(f"{where} needs a lower-case word other than {', '.join(RESERVED)}")
    if "seat" in names:
        raise DeclarationError(f"{where}: `seat` is the actor, so call the argument `other`")
    _check_parameters(where, action.effect, names, fewest=len(names))
    for _, field, _, _ in Formatter().parse(action.says):
        if field is not None:
            _require(field, ["seat", *names], "argument", f"what {where} says")


def _check_parameters(
    where: str, function: Callable[..., Any], names: list[str], fewest: int
) -> int:
    """The number of an action's arguments that a function takes after the table and the seat."""
    parameters = signature(function).parameters.values()
    taken = [each.name for each in parameters if each.default is Parameter.empty]
    swapped = any(name in names and names.index(name) != at for at, name in enumerate(taken[2:]))
    if swapped or not fewest <= len(taken) - 2 <= len(names):
        expected = ", ".join(["table", "seat", *names])
        raise DeclarationError(f"{where} takes ({', '.join(taken)}), but is given ({expected})")
    return len(taken) - 2


def _by_name(what: str, declared: Iterable[Any]) -> dict[str, Any]:
    named: dict[str, Any] = {}
    for each in declared:
        if named.setdefault(each.name, each) is not each:
            raise DeclarationError(f"there are two {what} called {each.name!r}")
    return named


def _require(name: str, known: Iterable[str], what: str, where: str) -> None:
    if name not in known:
        raise DeclarationError(f"{where}: {unknown(what, name, known)}")
