"""A saved match's game, if its card file now reads otherwise than when the match was played."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from types import ModuleType

import attrs

from tablekit import BadInput, DeclarationError, Game
from tablekit.core.internal import rulebook
from tablekit.files.earlier import CODE_PAGES, EarlierReading, read_with
from tablekit.loading.discovery import Plugin, find, introduce, reporting

Renew = Callable[[Plugin], Plugin]


def with_cards(fingerprint: str, load: Callable[[Renew], Game]) -> Game | None:
    """The game, by today's reading of its files or else by the earlier. None if neither fits.

    `load` passes each plugin through the function that it is given, before it assembles them.
    """
    refusal = None
    try:
        if rulebook(game := load(lambda plugin: plugin)).fingerprint() == fingerprint:
            return game
    except (BadInput, DeclarationError) as error:
        refusal = error
    for way in map(EarlierReading, CODE_PAGES):
        with suppress(BadInput, DeclarationError), read_with(way), _imports_apart() as renew:
            if rulebook(game := load(renew)).fingerprint() == fingerprint:
                return game
        if not way.has_used_page:
            break
    if refusal:
        raise refusal
    return None


@contextmanager
def _imports_apart() -> Iterator[Renew]:
    """Plugins are run again, since a module may read cards as it is imported, and then put back."""
    before, packages = dict(sys.modules), set[str]()

    def forget(package: str) -> None:
        for name in [name for name in list(sys.modules) if name.partition(".")[0] == package]:
            del sys.modules[name]

    def renew(plugin: Plugin) -> Plugin:
        hooks, about = plugin.hooks, plugin.about
        if not isinstance(hooks, ModuleType) or hooks.__name__ == "__main__":
            return plugin
        if not plugin.file and hooks.__name__ not in sys.modules | before:
            return plugin
        if (package := hooks.__name__.partition(".")[0]) not in packages:
            packages.add(package)
            forget(package)
        with reporting(about.name):
            if plugin.file:
                fresh = introduce(plugin.file.run(), plugin.file)
            elif hasattr(hooks, "tablekit_game") or hasattr(hooks, "tablekit_house_rule"):
                fresh = introduce(import_module(hooks.__name__))
            else:
                fresh = find(about.name)
        return attrs.evolve(fresh, path=plugin.path)

    try:
        yield renew
    finally:
        for package in packages:
            forget(package)
        sys.modules.update({n: m for n, m in before.items() if n.partition(".")[0] in packages})
