"""Finding plugins: through entry points, or in a file. A broken one spoils no other."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from os import PathLike
from pathlib import Path

import attrs
import pluggy

from tablekit import About, BadInput, DeclarationError, HouseRule
from tablekit.core.blame import fault
from tablekit.core.text import listed, unknown
from tablekit.files.disk import trying_to
from tablekit.files.paths import typed_path
from tablekit.loading import PROJECT
from tablekit.loading.hooks import Hooks
from tablekit.loading.source_files import SourceFile, code_at

Source = str | PathLike[str] | object
"""An installed name, the path of a .py file, or a module or other object that has the hooks."""


@attrs.frozen
class Plugin:
    """A game or a house rule, found but not yet loaded with options."""

    about: About | HouseRule
    _hooks: object
    """What has the hooks, or the name of a module that has them."""
    path: Path | None = None
    """As saves name it."""
    file: SourceFile | None = None

    @property
    def hooks(self) -> object:
        """What has the hooks. An installed game's rules may be imported only now."""
        return import_module(self._hooks) if isinstance(self._hooks, str) else self._hooks

    @property
    def game(self) -> About:
        """Its `about`, where it is known to be a game."""
        assert isinstance(self.about, About), "find gives a game unless asked for a house rule"
        return self.about

    def code(self) -> list[bytes]:
        """Its source, if an author may be changing it: if it is a file, or installed editable."""
        if self.file:
            return [text for path, text in self.file.needs().items() if path.suffix == ".py"]
        return code_at(str(getattr(self.hooks, "__file__", "")))


@attrs.frozen
class Installed:
    """The plugins that work, and the error of each that does not, by name."""

    plugins: dict[str, Plugin]
    broken: dict[str, str]

    @property
    def games(self) -> list[About]:
        """The games, in order of name."""
        return [each.about for each in self.plugins.values() if isinstance(each.about, About)]

    def house_rules(self, game: str) -> list[HouseRule]:
        """The house rules for one game."""
        abouts = [each.about for each in self.plugins.values()]
        return [each for each in abouts if isinstance(each, HouseRule) and each.game == game]


def installed(only: str | None = None) -> Installed:
    """Import the plugins of the entry-point group, one at a time: all, or `only` one name's."""
    claims: dict[str, dict[str, Plugin]] = {}
    broken = {}
    for entry in entry_points(group=PROJECT, name=only) if only else entry_points(group=PROJECT):
        try:
            with reporting(entry.name):
                plugin = _from_entry(entry)
        except DeclarationError as error:
            broken[entry.name] = str(error)
        except BadInput as error:
            broken[entry.name] = f"plugin {entry.name}: {error}"
        else:
            claims.setdefault(plugin.about.name, {})[entry.value] = plugin
    plugins = {}
    for name, rivals in sorted(claims.items()):
        if len(rivals) == 1:
            (plugins[name],) = rivals.values()
        else:
            broken[name] = f"two plugins are called {name!r}: {listed(sorted(rivals))}; remove one"
    return Installed(plugins, broken)


def games() -> list[About]:
    """The installed games that can be imported, in order of name."""
    return installed().games


def is_path(source: Source) -> bool:
    """Whether a source names a file."""
    if isinstance(source, str):
        return source.lower().endswith(".py") or "/" in source or "\\" in source
    return isinstance(source, PathLike)


def find(source: Source, trusted: bool = True, house_rule_for: str | None = None) -> Plugin:
    """The game that a source stands for, or a house rule for the game named."""
    plugin = plugin_of(source, trusted, house_rule_for)
    about = plugin.about
    if isinstance(about, HouseRule) and about.game != house_rule_for:
        raise BadInput(f"{about.name} is a house rule for {about.game}")
    if isinstance(about, About) and house_rule_for:
        raise BadInput(f"{about.name} is a game, not a house rule")
    return plugin


def plugin_of(source: Source, trusted: bool = True, house_rule_for: str | None = None) -> Plugin:
    """`find`, for a source that may be either a game or a house rule."""
    what = "house rule" if house_rule_for else "game"
    if isinstance(source, Plugin):
        return source
    if isinstance(source, str) and not is_path(source):
        return _by_name(source, what, house_rule_for)
    if not trusted:
        raise BadInput(f"only an installed {what} can be used here, not a path")
    if isinstance(source, str | PathLike):
        return _from_file(typed_path(source))
    with reporting(getattr(source, "__name__", type(source).__name__)):
        return introduce(source)


class _GameLast(pluggy.PluginManager):
    """Asks the game after its house rules, whatever `tryfirst` and `trylast` say."""

    game: object

    def parse_hookimpl_opts(self, plugin: object, name: str) -> pluggy.HookimplOpts | None:
        marks = super().parse_hookimpl_opts(plugin, name)
        return {**marks, "trylast": True} if marks and plugin is self.game else marks


def manager_of(game: object, *house_rules: object) -> pluggy.PluginManager:
    """A plugin manager of their own for these plugins."""
    manager = _GameLast(PROJECT)
    manager.game = game
    manager.add_hookspecs(Hooks)
    known = [name for name in vars(Hooks) if name.startswith(f"{PROJECT}_")]
    for number, each in enumerate([*house_rules, game]):
        for name in dir(each):
            if name.startswith(f"{PROJECT}_") and callable(getattr(each, name)):
                if name not in known:
                    raise DeclarationError(unknown("hook", name, known))
                if manager.parse_hookimpl_opts(each, name) is None:
                    raise DeclarationError(f"{name} needs @hookimpl above it")
        try:
            manager.register(each, name=str(number))
        except pluggy.PluginValidationError as error:
            hook = next(name for name in known if name in str(error))
            takes = "nothing" if hook.endswith(("_game", "_rule")) else "only options and seats"
            raise DeclarationError(f"{hook} can take {takes}") from None
    return manager


def introduce(hooks: object, file: SourceFile | None = None) -> Plugin:
    """Ask a plugin what it is."""
    relay = manager_of(hooks).hook
    about = relay.tablekit_game() or next(iter(relay.tablekit_house_rule()), None)
    if not isinstance(about, About | HouseRule):
        raise DeclarationError("it needs a tablekit_game hook that returns About(...)")
    return Plugin(about, hooks, file.path if file else None, file)


def add_hooks_beside(game: object) -> None:
    """Give a `game.py` the hooks in the `looks.py` and `bots.py` beside it, unless it has them."""
    path = Path(getattr(game, "__file__", ""))
    for name in ("looks", "bots") if path.name == "game.py" else ():
        hook, code = f"{PROJECT}_{name}", b""
        with suppress(OSError):
            code = b"" if hasattr(game, hook) else path.with_stem(name).read_bytes()
        # Any other file of that name may be a script or a house rule, and is not ours to run.
        if f"def {hook}(".encode() in code and b"def tablekit_house_rule(" not in code:
            beside = import_module(f"{getattr(game, '__package__', '') or ''}.{name}".lstrip("."))
            setattr(game, hook, getattr(beside, hook))


@contextmanager
def reporting(name: str) -> Iterator[None]:
    """Report whatever goes wrong in a plugin's code under its name."""
    try:
        yield
    except BadInput:
        raise
    except DeclarationError as error:
        raise DeclarationError(f"plugin {name}: {error}") from None
    except (Exception, SystemExit) as error:
        raise DeclarationError(f"plugin {name}: {fault(error)}") from error


def _by_name(name: str, what: str, house_rule_for: str | None) -> Plugin:
    wanted = name.strip().lower()
    found = installed(wanted)
    if wanted not in found.plugins:  # A plugin's name need not be its entry point's.
        found = installed()
    if wanted in found.plugins:
        return found.plugins[wanted]
    if wanted in found.broken:
        raise DeclarationError(found.broken[wanted])
    abouts = found.house_rules(house_rule_for) if house_rule_for else found.games
    raise BadInput(unknown(what, name, [about.name for about in abouts]))


def _from_entry(entry: EntryPoint) -> Plugin:
    """An entry point names what has the hooks, or else an About that has a `game.py` beside it."""
    named = entry.load()
    if isinstance(named, About):
        return Plugin(named, ".".join([*entry.module.split(".")[:-1], "game"]))
    return introduce(named)


def _from_file(path: Path) -> Plugin:
    if path.suffix.lower() != ".py":
        raise BadInput(f"{path} is not a .py file")
    with trying_to(f"read {path}"):
        source = path.read_bytes()
    with reporting(path.name):
        file = SourceFile(path.resolve(), source)
        return introduce(file.run(), file)
