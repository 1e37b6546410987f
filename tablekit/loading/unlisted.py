"""The rules, questions and triggers that a module defines, and that no hook of its lists."""

from collections.abc import Iterable, Iterator, Sequence
from inspect import iscoroutinefunction
from itertools import chain
from types import CodeType, FunctionType, ModuleType
from typing import Any

from attrs import evolve

from tablekit import Action, HouseRule, Phase, Rule, Trigger
from tablekit.core.blame import where
from tablekit.core.internal import Declaration, name_of

Listable = Rule | Action | Trigger
_HOOKS = {Rule: "tablekit_rules", Action: "tablekit_questions", Trigger: "tablekit_triggers"}


def hookless(module: object, kind: type[Listable]) -> list[Any]:
    """Those of a kind that a module defines, in order, unless it has the hook that lists them."""
    if not isinstance(module, ModuleType) or hasattr(module, _HOOKS[kind]):
        return []
    parts = [part for part in _parts(module) if isinstance(part, kind) and _is_from(module, part)]
    if kind is not Action:
        return parts
    # An action that no async function names belongs to a phase, if only under other options.
    asked = _reached(filter(iscoroutinefunction, map(_function, vars(module).values())))
    return [action for action in parts if id(action) in asked]


def label(part: Rule | Trigger) -> str:
    """How a save names it."""
    return f"rule {part.name}" if isinstance(part, Rule) else f"trigger {name_of(part.run)}"


def fitted(declared: Declaration, modules: Sequence[object]) -> Declaration:
    """With the hookless questions, and without what is for parts that the options leave out."""
    names = _actions_in(declared)
    questions = [a for module in modules for a in hookless(module, Action) if a.name not in names]
    names.update(action.name for action in questions)
    absent = {p.name for module in modules for p in _parts(module) if isinstance(p, Action)} - names
    loose = [rule for module in modules for rule in hookless(module, Rule)]
    rules = [
        evolve(rule, actions=tuple(name for name in rule.actions if name not in absent))
        if rule in loose and absent.intersection(rule.actions)
        else rule
        for rule in declared.rules
    ]
    return evolve(declared, questions=[*declared.questions, *questions], rules=rules)


def left_out(declared: Declaration, module: object) -> Iterator[str]:
    """A sentence for each part of a module that is not in the game, under any options."""
    used = {*map(_function, [*declared.rules, *declared.triggers])}
    actions = _actions_in(declared)
    for part in _parts(module):
        function, hook = _function(part), _HOOKS[type(part)]
        if isinstance(part, Action):
            if part.name in actions or not _is_from(module, part):
                continue
            listers = [hook, "tablekit_phases", "tablekit_house_rule"]
            problem = f"the action {part.name} cannot be played; add it to a Phase"
            problem += f", or to {hook}" * hasattr(module, hook)
        elif function in used or (isinstance(part, Rule) and actions.isdisjoint(part.actions)):
            continue
        else:
            listers, problem = [hook], f"the {label(part)} is not in force; list it in {hook}"
        if id(part) not in _reached(getattr(module, name, None) for name in listers):
            yield f"{where(function)}: {problem}"


def _reached(starts: Iterable[object]) -> set[int]:
    """The ids of all that some functions name, and of all that those name or hold."""
    reached, waiting = set(), list(starts)
    while waiting:
        if id(value := waiting.pop()) in reached:
            continue
        reached.add(id(value))
        match value:
            case FunctionType() if not str(value.__module__).startswith("tablekit."):
                names = [*_names_in(value.__code__)]
                waiting += (named := [*map(value.__globals__.get, names)])
                spaces = [vars(each) for each in named if isinstance(each, ModuleType | type)]
                waiting += [each.get(name) for each in spaces for name in names]
            case dict():
                waiting += value.values()
            case list() | tuple() | set() | frozenset():
                waiting += value
            case Phase(actions=actions) | HouseRule(actions=actions):
                waiting.append(actions)
    return reached


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)


def _actions_in(declared: Declaration) -> set[str]:
    lists = [getattr(phase, "actions", ()) for phase in declared.phases]
    lists += [added for each in declared.house_rules for added in each.actions.values()]
    # Anything else is a mistake, which is reported when the phases are built.
    actions = chain(declared.questions, *(each for each in lists if isinstance(each, Sequence)))
    return {action.name for action in actions if isinstance(action, Action)}


def _parts(module: object) -> list[Listable]:
    values = vars(module).values() if isinstance(module, ModuleType) else ()
    return [*dict.fromkeys(each for each in values if isinstance(each, Listable))]


def _function(part: object) -> object:
    match part:
        case Rule(test=function) | Action(effect=function) | Trigger(run=function):
            return function
    return part


def _is_from(module: object, part: Listable) -> bool:
    return getattr(_function(part), "__module__", None) == getattr(module, "__name__", "")
