"""A site's games, and the files that each needs, found by reading its source and by trying it.

Nothing is published for lying beside a game: it must be imported, read or named.
"""

import os
import sys
import warnings
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Self

import attrs
from msgspec.structs import replace

import tablekit
from tablekit import About, BadInput, Game, HouseRule, TablekitError
from tablekit.bots.network.shelf import latest, shipped
from tablekit.bots.roster import suggest
from tablekit.core.internal import rulebook
from tablekit.core.text import quoted
from tablekit.display.looks import check_looks, drawn_things
from tablekit.files.paths import data_directory
from tablekit.loading import PROJECT
from tablekit.loading.discovery import Plugin, installed, plugin_of
from tablekit.loading.source_files import files_read
from tablekit.loading.spec import GameSpec
from tablekit.web.photos import drawing
from tablekit.web.rooms.catalogue import Catalogue, open_options
from tablekit.web.site.imports import GameCode, Root

_TRIAL_MOVES = 300
_LONGEST_NAME = 200
_SYSTEM = ("/etc", "/proc", "/sys", "/usr")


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
        others = found.plugins.items()
        fitting = {name: p for name, p in others if getattr(p.about, "game", "") in plugins}
        in_force = [each.name for each in changes]
        return cls(Catalogue(fitting | plugins), in_force, read_by, read_by_installed)


@attrs.frozen
class Needs:
    """Of one game and its house rules."""

    files: dict[Path, Root]
    """Each with the folder that it is imported or read from."""
    bots: set[Path]
    """The files of its trained bots."""
    source: GameCode


def needs_of(selection: SiteGames, game: About) -> Needs:
    """What one of the games needs. BadInput says why it cannot be published."""
    catalogue = selection.catalogue
    plugins = [catalogue.plugins[name] for name in (game.name, *catalogue.house_rules(game.name))]
    roots = [Root(each.file.path.parent) for each in plugins if each.file] + _installed_roots()
    source, read, bots = GameCode(roots), set[Path](), set[Path]()
    with files_read(read, libraries=True):
        for path in [path for plugin in plugins for path in _entry_modules(plugin, source)]:
            source.follow(path)
        for loaded in _tried(catalogue, game):
            bots.update(filter(None, (latest(loaded), shipped(loaded))))
    read.update(*(selection.read_by.get(each.about.name, ()) for each in plugins))
    folders = {path.parent for path in source.modules if path.stem != "__init__"}
    read.update(p for p in selection.read_by_installed if not folders.isdisjoint(p.parents))
    imported = {getattr(module, "__file__", None) for module in [*sys.modules.values()]}
    for path in map(_source_of, read):  # A module may be imported by a name that is worked out.
        if str(path) in imported and _root_of(path, roots):
            source.follow(path, is_optional=path in source.modules)
    read = {path for path in read if path.suffix not in (".py", ".pyc")}
    files = {}
    for path in sorted({*source.modules, *_named(source), *read} - bots):
        root = _root_of(path, roots)
        if not path.is_file() or (not root and _is_installed(path)):
            continue
        if path.parent == data_directory() / "pictures":  # It came out of a workbook.
            continue
        if not root:
            raise BadInput(f"{game.name} reads {path}; to publish it, put that beside its rules")
        if _is_hidden(path.relative_to(root.folder)):
            raise BadInput(f"{game.name} reads {path}, and a hidden file is never published")
        files[path] = root
    _check_names(game, source, files)
    return Needs(files, bots, source)


def _check_names(game: About, source: GameCode, files: Collection[Path]) -> None:
    """Refuse a name that finds its file only on this computer, or from this working folder."""
    here, data = Path.cwd().resolve(), {path for path in files if path.suffix != ".py"}
    is_at_home = Root(here) in source.roots
    for word in source.words:
        is_beside = any(module.parent / word in data for module in source.modules)
        if here / word in data and (Path(word).anchor or not (is_at_home or is_beside)):
            raise BadInput(
                f"{game.name} opens {quoted(word)}, which a browser would not find; "
                "name it from the rules' own place, as in Path(__file__).with_name('cards.csv')"
            )


def _root_of(path: Path, roots: Sequence[Root]) -> Root | None:
    """Where a file of a game's is imported or read from. Installed packages come first."""
    for root in sorted(roots, key=lambda each: each.packages is None):
        if path.is_relative_to(root.folder):
            first = path.relative_to(root.folder).parts[0].removesuffix(".py")
            if first in root.packages if root.packages else not _is_installed(path, root.folder):
                return root
    return None


def _installed_roots() -> list[Root]:
    names = {entry.module.partition(".")[0] for entry in entry_points(group=PROJECT)}
    return [
        Root(Path(place).parent, frozenset([spec.name]))
        for spec in filter(None, map(find_spec, sorted(names)))
        for place in spec.submodule_search_locations or [str(spec.origin)]
    ]


def _entry_modules(plugin: Plugin, source: GameCode) -> Iterator[Path]:
    """Where its entry point leads, and where its hooks are."""
    names = [entry.module for entry in entry_points(group=PROJECT, name=plugin.about.name)]
    for name in () if plugin.file else (*names, getattr(plugin.hooks, "__name__", "")):
        yield from source.find(name) or ()
    for name in filter(lambda each: each.startswith(f"{PROJECT}_"), dir(plugin.hooks)):
        code = getattr(getattr(plugin.hooks, name), "__code__", None)
        if code and _root_of(Path(code.co_filename), source.roots):
            yield Path(code.co_filename)
    if plugin.file:
        yield plugin.file.path


def _source_of(path: Path) -> Path:
    is_compiled = path.parent.name == "__pycache__"
    return path.parents[1] / f"{path.name.partition('.')[0]}.py" if is_compiled else path


def _tried(catalogue: Catalogue, about: About) -> Iterator[Game]:
    """The game as it comes, and with each other setting that a list or a switch gives."""
    usual = GameSpec(about.name, about.default_seats)
    yield (game := catalogue.load(usual))
    check_looks(game)
    for key in drawn_things(game):  # Some need a library, which is then known to be imported.
        drawing(game, key, large=False, four_colours=False)
    _play(game)
    changes: list[dict[str, Any]] = [{"seats": count} for count in about.seats]
    changes += [{"house_rules": (name,)} for name in catalogue.house_rules(about.name)]
    for name, option in open_options(about).items():
        values = (True, False) if option.kind is bool else option.choices
        changes += [{"options": {name: value}} for value in values if value != option.default]
    for change in changes:
        with suppress(BadInput):  # The game may refuse a setting with the usual others.
            game = catalogue.load(replace(usual, **change))
            check_looks(game)
            yield game


def _play(game: Game) -> None:
    """Play at random. Its own bots may read files too, so they are asked once about each action."""
    match, met = game.start(0), set[str]()
    try:
        while match.to_act and len(match.history) < _TRIAL_MOVES:
            seat = match.to_act[0]
            move = suggest(match, seat, "random", 0)
            for bot in () if move.action in met else rulebook(game).bots.own:
                suggest(match, seat, bot, 0)
            met.add(move.action)
            match.play(seat, move)
    except TablekitError as error:
        warnings.warn(f"{game.name} failed in a trial match: {error}", stacklevel=1)


def _named(source: GameCode) -> set[Path]:
    """The files whose exact names are in the source, since a trial may never come to read them."""
    words = [word for word in source.words if 0 < len(word) < _LONGEST_NAME and word.isprintable()]
    names = [name for name in map(Path, words) if not (name.anchor or _is_hidden(name))]
    beside = {module.parent for module in source.modules}
    folders = beside | {folder / name for folder in beside for name in names if not name.suffix}
    paths = (folder / name for folder in filter(os.path.isdir, folders) for name in names)
    return set(filter(os.path.isfile, (path for path in paths if path.suffix)))


def _is_hidden(path: Path) -> bool:
    return any(part.startswith(".") for part in path.parts)


def _is_installed(path: Path, within: Path | None = None) -> bool:
    """Whether a file is the system's, Python's or tablekit's. Those may lie `within` a game's."""
    homes = map(Path, (sys.prefix, sys.base_prefix, *tablekit.__path__, *_SYSTEM))
    is_in_home = any(path.is_relative_to(h) and (not within or within in h.parents) for h in homes)
    return is_in_home or "site-packages" in path.parts
