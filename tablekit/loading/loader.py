"""Making a `Game` from a plugin's hooks."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from functools import cache, reduce
from inspect import signature
from types import FunctionType, UnionType
from typing import Any

from attrs import evolve

from tablekit.core.blame import where
from tablekit.core.declare.about import About, Bots, HouseRule
from tablekit.core.declare.actions import Action, Rule
from tablekit.core.declare.cards import Deck
from tablekit.core.declare.options import fill
from tablekit.core.declare.phases import Phase, Step
from tablekit.core.declare.triggers import Trigger
from tablekit.core.declare.zones import Counter, Zone
from tablekit.core.errors import BadInput, DeclarationError
from tablekit.core.internal import Declaration, build
from tablekit.core.play.game import Game, Unlisted
from tablekit.loading import travel
from tablekit.loading.discovery import Plugin, Source, add_hooks_beside, find, manager_of, reporting
from tablekit.loading.looks import gathered
from tablekit.loading.unlisted import fitted, hookless, label, left_out


def load(
    game: Source,
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    house_rules: Iterable[Source] = (),
    *,
    trusted: bool = True,
) -> Game:
    """Load a game: an installed name, the path of a .py file, or a module with the hooks.

    For input from strangers pass `trusted=False`, which refuses anything that is a path.
    """
    plugin = find(game, trusted)
    sources = [house_rules] if isinstance(house_rules, str) else house_rules or ()
    changes = [find(source, trusted, house_rule_for=plugin.about.name) for source in sources]
    return assemble(plugin, seats, options or {}, changes, trusted)


def assemble(
    plugin: Plugin,
    seats: int | None,
    options: Mapping[str, Any],
    changes: Sequence[Plugin] = (),
    trusted: bool = True,
    ignores: tuple[str, ...] = (),
) -> Game:
    """`load`, for plugins that have been found already. `ignores` is as in a save's header."""
    about = plugin.about
    assert isinstance(about, About), "find gives a game unless asked for a house rule"
    seats = about.default_seats if seats is None else seats
    if not isinstance(seats, int) or seats not in about.seats:
        raise BadInput(f"{about.title} is for {about.players}, not {seats!r}")
    plugins = {each.about.name: each for each in (plugin, *changes)}
    house_rules = tuple(p.about for p in plugins.values() if isinstance(p.about, HouseRule))
    with reporting(" with ".join(plugins)), ExitStack() as noting:
        given = {"options": fill(about.options, options, trusted), "seats": seats}
        for file in filter(None, (each.file for each in plugins.values())):
            noting.enter_context(file.noting())
        modules = [each.hooks for each in plugins.values()]
        add_hooks_beside(modules[0])
        relay = manager_of(*modules).hook

        def wrong(hook: str, wanted: str) -> DeclarationError:
            """The error for a hook that is missing, or that gives something else."""
            places = [where(each.function) for each in getattr(relay, hook).get_hookimpls()]
            if not places:
                return DeclarationError(f"it needs a {hook} hook, which must return {wanted}")
            return DeclarationError(f"{' or '.join(places)}: {hook} must return {wanted}")

        def lists(hook: str, kind: type | UnionType, noun: str) -> list[list[Any]]:
            """Each plugin's answer, the game's first: pluggy asks the latest first."""
            answers = list(reversed(getattr(relay, hook)(**given)))
            for answer in answers:
                if not isinstance(answer, Sequence) or not all(isinstance(a, kind) for a in answer):
                    raise wrong(hook, f"a list of {noun}")
            return answers

        def in_force(hook: str, kind: type[Rule | Trigger], noun: str) -> list[Any]:
            """The game's come first, whether or not it has the hook."""
            first, *later = (
                [each for each in hookless(module, kind) if label(each) not in ignores]
                for module in modules
            )
            return _joined([first, *lists(hook, kind, noun), *later])

        win_condition = relay.tablekit_win_condition(**given)
        bots = relay.tablekit_bots(**given)[::-1]
        if not callable(win_condition):
            raise wrong("tablekit_win_condition", "a function of the table")
        if not all(isinstance(each, Bots) for each in bots):
            raise wrong("tablekit_bots", "Bots(...)")
        declared = Declaration(
            about=about,
            options=given["options"],
            seats=seats,
            decks=_joined(lists("tablekit_decks", Deck, "Deck")),
            zones=_joined(lists("tablekit_zones", Zone | Counter, "Zone and Counter")),
            phases=_overlaid(lists("tablekit_phases", Phase | Step, "Phase(...) and Step(...)")),
            rules=in_force("tablekit_rules", Rule, "@rule functions"),
            questions=_joined(lists("tablekit_questions", Action, "@action functions")),
            triggers=in_force("tablekit_triggers", Trigger, "@on_enter and @on_leave"),
            win_condition=win_condition,
            bots=reduce(_with_bots, bots, Bots()),
            house_rules=house_rules,
        )
        if not declared.phases:
            raise wrong("tablekit_phases", "a list of Phase(...) and Step(...)")
        if declared.decks and not declared.zones:
            raise wrong("tablekit_zones", "a list of Zone and Counter")
        _check_calls(declared)
        book = build(declared := fitted(declared, modules))
        looks = gathered([*plugins.values()], given, book, relay.tablekit_looks)
    unlisted = Unlisted(
        rules={name: (*map(label, hookless(p.hooks, Rule)),) for name, p in plugins.items()},
        triggers={name: (*map(label, hookless(p.hooks, Trigger)),) for name, p in plugins.items()},
        ignores=ignores,
        warnings=tuple(line for each in modules for line in left_out(declared, each)),
    )
    files = {name: str(each.path) for name, each in plugins.items() if each.path}
    needs = [each.file.needs() if each.file else {} for each in plugins.values()]

    @cache
    def pickled(game: Game) -> tuple[Any, ...]:
        return travel.unpacked, (assemble, travel.packed(game, list(plugins.values()), needs))

    sources = tuple(code for each in plugins.values() for code in each.code())
    return Game(book, house_rules, files, pickled, unlisted, looks, sources)


def _check_calls(declared: Declaration) -> None:
    """Refuse a function that cannot take what it will be given."""
    calls: list[tuple[object, str]] = [(declared.win_condition, "table")]
    calls += [(declared.bots.score, "table, seat"), (declared.about.resigning, "table, seat")]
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
    )


def _joined(answers: Iterable[Iterable[Any]]) -> list[Any]:
    return [each for answer in answers for each in answer]


def _overlaid(answers: Sequence[Sequence[Phase | Step]]) -> list[Phase | Step]:
    """The game's phases, where a house rule's replace those of their name, or else follow."""

    phases = list(answers[0]) if answers else []
    for change in _joined(answers[1:]):
        names = [phase.name for phase in phases]
        if change.name in names:
            phases[names.index(change.name)] = change
        else:
            # What was last repeated itself; it must not run on into the new phase.
            phases[-1:] = [evolve(last, then=last.then or last.name) for last in phases[-1:]]
            phases.append(change)
    return phases
