"""A loaded game as bytes, from which another process or machine loads the same game."""

import pickle
import sys
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from types import ModuleType

import attrs

from tablekit import BadInput, Game
from tablekit.core.internal import rulebook, unlisted_of
from tablekit.loading.discovery import Plugin, Source, find
from tablekit.loading.earlier_decks import Renew, with_cards
from tablekit.loading.source_files import is_unchanged
from tablekit.loading.spec import GameSpec

MOST_GAMES = 100
"""How many unpickled games a process keeps loaded."""

_loading = Lock()


def packed(game: Game, plugins: Sequence[Plugin], needs: Sequence[dict[Path, bytes]]) -> bytes:
    """The game's spec and edition, and the way to each plugin. A file travels as its text."""
    ways = [(each.path, _way_to(each, files)) for each, files in zip(plugins, needs, strict=True)]
    return pickle.dumps((GameSpec.of(game), _edition(game), unlisted_of(game).ignores, ways))


def unpacked(assemble: Callable[..., Game], content: bytes) -> Game:
    """The game, which is loaded once in each process."""
    with _loading:
        return _loaded(assemble, content)


@lru_cache(maxsize=MOST_GAMES)
def _loaded(assemble: Callable[..., Game], content: bytes) -> Game:
    spec, edition, ignores, ways = pickle.loads(content)

    def load(renew: Renew) -> Game:
        plugins: list[Plugin] = []
        for path, way in ways:
            source = way() if isinstance(way, partial) else way
            found = find(source, house_rule_for=spec.game if plugins else None)
            plugins.append(renew(attrs.evolve(found, path=path)))
        return assemble(plugins[0], spec.seats, spec.options, plugins[1:], ignores=ignores)

    game = with_cards(edition[-1], load)
    if game is None or _edition(game) != edition:
        raise BadInput(f"its {spec.game} has other cards or another version of the rules")
    return game


def _way_to(plugin: Plugin, files: dict[Path, bytes]) -> Source:
    """What has the hooks, or a partial that gives their source in the other process."""
    hooks = plugin.hooks
    if plugin.file:
        folder = plugin.file.path.parent
        named = {path.relative_to(folder).as_posix(): content for path, content in files.items()}
        return partial(_put_down, str(folder), plugin.file.path.name, tuple(named.items()))
    if not isinstance(hooks, ModuleType):
        return hooks
    # Not `is`: a game that has its earlier deck has a module of its own, from the same file.
    usual = sys.modules.get(hooks.__name__)
    if usual and getattr(usual, "__file__", None) == getattr(hooks, "__file__", None):
        return partial(import_module, hooks.__name__)
    return partial(Path, str(hooks.__file__))


def _put_down(folder: str, name: str, files: Sequence[tuple[str, bytes]]) -> Path:
    """The file where it was, if all is the same there, or else a copy with what it needs."""
    if not is_unchanged({Path(folder, each): content for each, content in files}):
        folder = _copied(files).name
    return Path(folder, name)


@cache
def _copied(files: Sequence[tuple[str, bytes]]) -> TemporaryDirectory[str]:
    folder = TemporaryDirectory(prefix="tablekit-")
    for name, content in files:
        Path(folder.name, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder.name, name).write_bytes(content)
    return folder


def _edition(game: Game) -> tuple[object, ...]:
    versions = [each.version for each in game.house_rules]
    return (game.about.version, *versions, rulebook(game).fingerprint())
