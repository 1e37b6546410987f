"""The games and house rules that a site is to have."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

import attrs

from tablekit.core.declare.about import HouseRule
from tablekit.core.errors import BadInput
from tablekit.loading.discovery import Plugin, installed, plugin_of
from tablekit.loading.source_files import files_read
from tablekit.web.rooms.catalogue import Catalogue


@attrs.frozen
class SiteGames:
    """Finding a plugin runs some of its code, so what that read is noted here."""

    catalogue: Catalogue
    in_force: list[str]
    """The house rules that were asked for. Other installed ones can be switched on."""
    read_by: dict[str, set[Path]]
    """By the plugin's name."""
    read_by_installed: set[Path]

    @classmethod
    def of(cls, games: Sequence[str], rules: Sequence[str], say: Callable[[str], None]) -> Self:
        """From names and files. With no games, it has all that are installed."""
        named, read_by, read_by_installed = dict[str, Plugin](), {}, set[Path]()
        with files_read(read_by_installed, libraries=True):
            found = installed()
        for source in dict.fromkeys([*games, *rules]):
            with files_read(read := set[Path](), libraries=True):
                plugin = plugin_of(source)
            if named.setdefault(name := plugin.about.name, plugin).path != plugin.path:
                raise BadInput(f"two of these are called {name}; publish them apart")
            read_by[name] = read if plugin.file else set()
        for problem in () if games else found.broken.values():
            say(problem)
        plugins = named if games else found.plugins | named
        changes = [each.about for each in named.values() if isinstance(each.about, HouseRule)]
        for change in changes:
            if change.game not in plugins:
                raise BadInput(f"{change.name} is a house rule for {change.game}; name that too")
        fitting = {
            n: p for n, p in found.plugins.items() if getattr(p.about, "game", "") in plugins
        }
        in_force = [each.name for each in changes]
        return cls(Catalogue(fitting | plugins), in_force, read_by, read_by_installed)
