"""From a declaration to a rulebook: the phases, actions and rules. Mistakes are reported here."""

from collections.abc import Callable, Sequence
from functools import wraps
from inspect import Parameter, isawaitable, iscoroutinefunction, signature
from itertools import chain
from string import Formatter
from typing import Any

import attrs

from tablekit.core import blame
from tablekit.core.declare.actions import Action, Rule
from tablekit.core.declare.arguments import CardIn, Text
from tablekit.core.declare.phases import Phase, Step
from tablekit.core.declare.zones import EVERYONE, SEAT, TEAM, TURN, Who
from tablekit.core.errors import DeclarationError
from tablekit.core.rulebook.book import Declaration, Stage
from tablekit.core.rulebook.checking import by_name, require, required_by
from tablekit.core.rulebook.choice_builder import ChoiceBuilder
from tablekit.core.rulebook.choices import CardChoice
from tablekit.core.rulebook.compiling import lister, performer
from tablekit.core.rulebook.framing import Framing
from tablekit.core.rulebook.moves import Offer

RESERVED = ("help", "moves", "table", "undo", "quit", "exit")
"""Words that the tables take for themselves."""


def _on_turn(table: Any, *given: Any) -> list[Any]:
    own = {SEAT: table.turn, TEAM: table.seating.team(table.turn)}
    places = ((card, table.pile_of(card)._place) for card in given[-1])
    return [card for card, place in places if own.get(place.zone.per, place.owner) == place.owner]


_ON_TURN = Rule("on_turn", (), "it is not that hand's turn", _on_turn, True, False, ())


@attrs.define
class PhaseBuilder:
    """Joins each action to its rules and each phase to its actions."""

    declared: Declaration
    arguments: ChoiceBuilder
    framing: Framing
    offers: dict[str, Offer] = attrs.field(factory=dict)
    """Every action, with no rules."""
    may_ask: bool = False
    """Whether any effect, step or trigger is async."""

    def stages(self) -> dict[str, Stage]:
        """The phases and steps by name, the opening one first."""
        phases = by_name("phases or steps", self.declared.phases)
        can_act = any(isinstance(phase, Phase) for phase in phases.values())
        if not (can_act or (phases and self.declared.questions)):
            raise DeclarationError("it needs at least one Phase in which somebody acts")
        for house_rule in self.declared.house_rules:
            for name in (*house_rule.actions, *house_rule.before):
                require(name, phases, "phase or step", f"house rule {house_rule.name!r}")
        in_phases = [self._actions(each) for each in phases.values() if isinstance(each, Phase)]
        actions = by_name("actions", chain(*in_phases, self.declared.questions))
        functions = [action.effect for action in actions.values()]
        functions += [each.run for each in phases.values() if isinstance(each, Step)]
        functions += [each.run for each in self.declared.triggers]
        functions += [run for each in self.declared.house_rules for run in each.before.values()]
        self.may_ask = any(map(iscoroutinefunction, functions))
        for name, action in actions.items():
            self.offers[name] = self._bare(action)
        names, rules = list(phases), self._rules()
        stages = {}
        for phase, following in zip(phases.values(), [*names[1:], names[-1]], strict=True):
            if not callable(then := phase.then or following):
                require(then, names, "phase or step", f"after {phase.name!r}")
            stages[phase.name] = self._stage(phase, then, rules)
        return stages

    def _rules(self) -> list[Rule]:
        rules = by_name("rules", self.declared.rules)
        for house_rule in self.declared.house_rules:
            for name in house_rule.drops:
                require(name, rules, "rule", f"house rule {house_rule.name!r}")
        dropped = {name for house_rule in self.declared.house_rules for name in house_rule.drops}
        phases, actions = self.declared.phases, self.offers
        for rule in rules.values():
            for name in rule.actions:
                require(name, sorted(actions), "action in any phase called", f"rule {rule.name!r}")
            for name in rule.during:
                require(name, [phase.name for phase in phases], "phase", f"rule {rule.name!r}")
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
        runs = [*filter(None, befores), *([phase.run] if isinstance(phase, Step) else [])]
        in_force = [rule for rule in rules if not rule.during or phase.name in rule.during]
        askable = {name: self._ruled(offer, in_force) for name, offer in self.offers.items()}
        run = _in_turn([*map(self.framing.run, runs)])
        stage = Stage(
            name=phase.name,
            then=then if callable(then) else lambda table: then,
            next=None if callable(then) else then,
            outcome=self.declared.win_condition,
            run=run,
            may_ask=iscoroutinefunction(run),
            needs_flow=self.may_ask or bool(self.declared.triggers),
            askable=askable,
        )
        if isinstance(phase, Step):
            return stage
        who = None if phase.who is EVERYONE else phase.who
        if isinstance(who, Who) or not (who is None or callable(who)):
            raise DeclarationError(f"phase {phase.name!r}: who must be EVERYONE or a function")
        offers = tuple(askable[name] for name in by_name("actions", self._actions(phase)))
        return attrs.evolve(
            stage,
            offers=offers,
            legal=lister(offers),
            who=who,
            is_for_all=phase.who is EVERYONE,
            until=phase.until,
            prompt=phase.prompt,
            is_one_turn=not (run or phase.who or phase.until),
            is_small=all(offer.is_small for offer in offers),
            unjudged=frozenset(
                choice
                for offer in offers
                for choice, own in zip(offer.choices, offer.rules, strict=True)
                if isinstance(choice, CardChoice)
                and not (own or choice.is_numbered or choice.follows_a_card)
            ),
        )

    def _bare(self, action: Action) -> Offer:
        _check_action(action)
        framed = self.framing.action(action, bool(self.declared.triggers))
        offer = Offer(framed, self.arguments.choices(action))
        offer.withheld = self.framing.withheld(action)
        offer.may_ask = iscoroutinefunction(framed.effect)
        offer.needs_flow = offer.may_ask or bool(self.declared.triggers)
        offer.perform = performer(offer)
        return offer

    def _ruled(self, offer: Offer, rules: Sequence[Rule]) -> Offer:
        by_depth: list[list[Rule]] = [[] for _ in range(len(offer.choices) + 1)]
        for depth, choice in enumerate(offer.choices, 1):
            if getattr(choice.argument, "of", None) is TURN:
                by_depth[depth].append(_ON_TURN)
        for rule in rules:
            if offer.action.name not in rule.actions:
                continue
            if _takes_the_action(rule):
                by_depth[-1].append(_given(rule, offer.action))
            else:
                by_depth[self._depth(rule, offer.action)].append(rule)
        return offer.with_rules(by_depth[0], by_depth[1:])

    def _depth(self, rule: Rule, action: Action) -> int:
        """How many of an action's arguments a rule looks at."""
        where, names = f"rule {rule.name!r}", list(action.arguments)
        depth = _check_parameters(where, rule.test, names, fewest=int(rule.narrows))
        first = action.arguments[names[0]] if depth == 1 else None
        one_zone = isinstance(first, CardIn) and len(first.zones) == 1
        if rule.deduce and not (one_zone and self.arguments.zone(first.zones[0], where).per):  # type: ignore[union-attr]
            raise DeclarationError(f"{where} can deduce only from one card of a seat's own zone")
        if rule.narrows and isinstance(action.arguments[names[depth - 1]], Text):
            raise DeclarationError(f"{where} cannot narrow free text; have it judge the words")
        return depth


def _takes_the_action(rule: Rule) -> bool:
    """Whether it is written `(table, seat, action, *arguments)`, to judge any whole move."""
    taken = [*signature(rule.test).parameters.values()][2:]
    is_open_ended = len(taken) == 2 and taken[1].kind is Parameter.VAR_POSITIONAL
    return is_open_ended and taken[0].name == "action"


def _given(rule: Rule, action: Action) -> Rule:
    """Such a rule, as one action asks it."""
    if rule.narrows or rule.deduce:
        raise DeclarationError(
            f"rule {rule.name!r} takes whole moves, so it cannot narrow or deduce"
        )

    @wraps(rule.test)
    def test(table: object, seat: int, *arguments: object) -> object:
        return rule.test(table, seat, action, *arguments)

    return attrs.evolve(rule, test=test)


def _in_turn(runs: Sequence[Callable[[Any], object]]) -> Callable[[Any], object] | None:
    """One function for several, which is async if any of them is."""

    def run(table: object) -> None:
        for each in runs:
            each(table)

    async def run_and_ask(table: object) -> None:
        for each in runs:
            if isawaitable(asking := each(table)):
                await asking

    if len(runs) > 1:
        return run_and_ask if any(map(iscoroutinefunction, runs)) else run
    return runs[0] if runs else None


def _check_action(action: Action) -> None:
    where, names = f"action {action.name!r}", list(action.arguments)
    if action.name in RESERVED or action.name.split() != [action.name.lower()]:
        raise DeclarationError(f"{where} needs a lower-case word other than {', '.join(RESERVED)}")
    if "seat" in names:
        raise DeclarationError(f"{where}: `seat` is the actor, so call the argument `other`")
    _check_parameters(where, action.effect, names, fewest=len(names))
    for _, field, _, _ in Formatter().parse(action.says):
        if field is not None:
            require(field, ["seat", *names], "argument", f"what {where} says")


def _check_parameters(
    where: str, function: Callable[..., Any], names: list[str], fewest: int
) -> int:
    """The number of an action's arguments that a function takes after the table and the seat."""
    taken = required_by(function)
    swapped = any(name in names and names.index(name) != at for at, name in enumerate(taken[2:]))
    if swapped or not fewest <= len(taken) - 2 <= len(names):
        expected = ", ".join(["table", "seat", *names])
        problem = f"{where} takes ({', '.join(taken)}), but is given ({expected})"
        raise DeclarationError(f"{blame.where(function)}: {problem}")
    return len(taken) - 2
