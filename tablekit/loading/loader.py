"""Making a `Game` from a plugin's hooks."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from functools import cache
from typing import Any

from tablekit import BadInput, Game, HouseRule, Rule, Trigger
from tablekit.core.declare.options import fill
from tablekit.core.internal import Unlisted, build
from tablekit.loading import travel
from tablekit.loading.declaration import declaration, declared_looks
from tablekit.loading.discovery import Plugin, Source, add_hooks_beside, find, manager_of, reporting
from tablekit.loading.unlisted import hookless, label, left_out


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
    about = plugin.game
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
        declared = declaration(about, house_rules, modules, relay, given, ignores)
        book = build(declared)
        looks = declared_looks([*plugins.values()], given, book, relay.tablekit_looks)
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
