"""Calling the hooks of a game and its house rules, and checking what they give."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from inspect import signature
from itertools import chain
from pathlib import Path
from types import FunctionType, UnionType
from typing import Any

from attrs import evolve
from pluggy import HookRelay

from tablekit.core.blame import where
from tablekit.core.declare.about import About, Bots, HouseRule
from tablekit.core.declare.actions import Action, Rule
from tablekit.core.declare.cards import Deck
from tablekit.core.declare.looks import Face, Looks, PluginLooks, is_art, shade, texts_of
from tablekit.core.declare.phases import Phase, Step
from tablekit.core.declare.triggers import Trigger
from tablekit.core.declare.zones import Counter, Zone
from tablekit.core.errors import DeclarationError
from tablekit.core.internal import Declaration, Rulebook
from tablekit.core.text import unknown
from tablekit.loading.discovery import Plugin
from tablekit.loading.unlisted import fitted, hookless, label

_LISTS: dict[str, tuple[type | UnionType, str]] = {
    "decks": (Deck, "Deck"),
    "zones": (Zone | Counter, "Zone and Counter"),
    "phases": (Phase | Step, "Phase(...) and Step(...)"),
    "rules": (Rule, "@rule functions"),
    "questions": (Action, "@action functions"),
    "triggers": (Trigger, "@on_enter and @on_leave"),
}


def declaration(
    about: About,
    house_rules: Sequence[HouseRule],
    modules: Sequence[object],
    relay: HookRelay,
    given: Mapping[str, Any],
    ignores: tuple[str, ...],
) -> Declaration:
    """All that some modules declare, with or without hooks. The game's is the first."""
    lists = {name: _answers(relay, name, given) for name in _LISTS}
    for name, kind in ("rules", Rule), ("triggers", Trigger):
        first, *later = ([p for p in hookless(m, kind) if label(p) not in ignores] for m in modules)
        lists[name] = [first, *lists[name], *later]
    win_condition, bots = relay.tablekit_win_condition(**given), relay.tablekit_bots(**given)
    if not callable(win_condition):
        raise _wrong(relay, "win_condition", "a function of the table")
    if not all(isinstance(each, Bots) for each in bots):
        raise _wrong(relay, "bots", "Bots(...)")
    for name in ("phases", "zones") if any(lists["decks"]) else ("phases",):
        if not any(lists[name]):
            raise _wrong(relay, name)
    declared = Declaration(
        about=about,
        house_rules=house_rules,
        phases=_overlaid(lists.pop("phases")),
        win_condition=win_condition,
        bots=reduce(_with_bots, reversed(bots), Bots()),
        options=given["options"],
        seats=given["seats"],
        **{name: [*chain(*answers)] for name, answers in lists.items()},
    )
    _check_calls(declared)
    played = [phase.name for phase in declared.phases]
    for name in (name for name in declared.bots.phases if name not in played):
        raise DeclarationError(f"Bots(phases=...): {unknown('phase', name, played)}")
    return fitted(declared, modules)


def declared_looks(
    plugins: Sequence[Plugin], given: Mapping[str, Any], book: Rulebook, hook: Any
) -> tuple[PluginLooks, ...]:
    """The looks of each plugin that has any: house rules' first, so that they win."""
    found = []
    for each in reversed(hook.get_hookimpls()):
        looks = each.function(*(given[name] for name in each.argnames))
        if not isinstance(looks, Looks):
            raise DeclarationError("tablekit_looks must return Looks(...)")
        _check_looks(looks, book)
        plugin = next(plugin for plugin in plugins if plugin.hooks is each.plugin)
        file = getattr(plugin.hooks, "__file__", None)
        found.append(PluginLooks(looks, str(Path(file).absolute().parent) if file else None))
    return tuple(found)


def _check_looks(looks: Looks, book: Rulebook) -> None:
    counters = {cell.counter.name: cell.counter for cell in book.cells.values()}
    for name, look in looks.zones.items():
        if name not in book.zones and name not in counters:
            raise DeclarationError(unknown("zone or counter", name, [*book.zones, *counters]))
        spaces = len(counters[name].track) if name in counters else 0
        if look.points and not (spaces and look.backdrop and len(look.points) == spaces + 1):
            raise DeclarationError(
                f"the points of {name!r} need a track and a backdrop: "
                "give one for each space, and one for the finish"
            )
        if look.slots and len(look.slots) != getattr(book.zones.get(name), "slots", 0):
            raise DeclarationError(f"the look of {name!r} must name each of its slots, or none")
    for name in {*looks.buttons, *looks.confirm} - book.offers.keys():
        raise DeclarationError(unknown("action", str(name), book.offers))
    if named := [trait for face in looks.faces for trait in _traits_named(face)]:
        traits = dict.fromkeys(trait for card in book.cards for trait in card.to_dict())
        for trait in named:
            if trait not in traits:
                raise DeclarationError(f"a Face: {unknown('trait', trait, traits)}")


def _traits_named(face: Face) -> Iterator[str]:
    parts = [face.title, *texts_of(face), face.flavour, face.paths]
    parts += [*face.corners.values(), *(face.stats or {}).values()]
    yield from (part for part in (*parts, *face.hidden) if isinstance(part, str))
    for part in (face.colour, face.back, face.art, face.emoji, face.template):
        if isinstance(part, str) and part.isidentifier() and not (shade(part) or is_art(part)):
            yield part


def _answers(relay: HookRelay, name: str, given: Mapping[str, Any]) -> list[Any]:
    """Each plugin's list, the game's first: pluggy asks the latest first."""
    answers: list[Any] = getattr(relay, f"tablekit_{name}")(**given)[::-1]
    kind, _ = _LISTS[name]
    for answer in answers:
        if not (isinstance(answer, Sequence) and all(isinstance(each, kind) for each in answer)):
            raise _wrong(relay, name)
    return answers


def _wrong(relay: HookRelay, name: str, wanted: str = "") -> DeclarationError:
    """The error for a hook that is missing, or that gives something else."""
    hook, wanted = f"tablekit_{name}", wanted or f"a list of {_LISTS[name][1]}"
    if places := [where(each.function) for each in getattr(relay, hook).get_hookimpls()]:
        return DeclarationError(f"{' or '.join(places)}: {hook} must return {wanted}")
    return DeclarationError(f"it needs a {hook} hook, which must return {wanted}")


def _check_calls(declared: Declaration) -> None:
    """Refuse a function that cannot take what it will be given."""
    calls: list[tuple[object, str]] = [(declared.win_condition, "table")]
    calls += [(declared.bots.score, "table, seat"), (declared.about.resigning, "table, seat")]
    calls += [(bot, "turn") for bot in declared.bots.phases.values()]
    for phase in declared.phases:
        calls += [(getattr(phase, name, None), "table") for name in ("run", "then", "who")]
        calls += [(getattr(phase, "until", None), "table, seat")]
        calls += [(getattr(phase, "prompt", None), "view")]
    for function, given in calls:
        try:
            if isinstance(function, FunctionType):
                signature(function, follow_wrapped=False).bind(*given.split(", "))
        except TypeError:
            raise DeclarationError(f"{where(function)}: it must take ({given})") from None


def _with_bots(bots: Bots, change: Bots) -> Bots:
    """What a house rule leaves unsaid stays as it was."""
    both = [each for each in (bots.prepare, change.prepare) if each]
    return Bots(
        score=change.score or bots.score,
        own={**bots.own, **change.own},
        default=change.default or bots.default,
        prepare=(lambda: [prepare() for prepare in both]) if both else None,
        phases={**bots.phases, **change.phases},
    )


def _overlaid(answers: Sequence[Sequence[Phase | Step]]) -> list[Phase | Step]:
    """The game's phases, where a house rule's replace those of their name, or else follow."""
    phases = list(answers[0])
    for change in chain(*answers[1:]):
        names = [phase.name for phase in phases]
        if change.name in names:
            phases[names.index(change.name)] = change
        else:
            # What was last repeated itself; it must not run on into the new phase.
            phases[-1:] = [evolve(last, then=last.then or last.name) for last in phases[-1:]]
            phases.append(change)
    return phases
