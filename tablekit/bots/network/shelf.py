"""Where trained bots are kept: those trained on this machine, and those that come with a game."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from zlib import crc32

import msgspec

from tablekit import Game
from tablekit.core.declare.options import as_typed, changed_in
from tablekit.core.internal import files_of
from tablekit.files.paths import data_directory
from tablekit.loading.discovery import installed
from tablekit.loading.installing import tablekit_command
from tablekit.loading.spec import GameSpec


def shelved(game: Game) -> Path:
    """Where training keeps the bot for just these seats, options and house rules."""
    setting = crc32(msgspec.json.encode(GameSpec.of(game), order="sorted"))
    return data_directory() / "trained" / game.name / f"{game.seats}-seats-{setting:08x}.bot"


def latest(game: Game) -> Path | None:
    """The bot for this very setting, or else the newest for as many seats."""
    exact = shelved(game)
    try:
        found = exact.parent.glob(f"{game.seats}-seats-*.bot")
        return max(found, key=lambda path: (path == exact, path.stat().st_mtime), default=None)
    except OSError:
        return None


@lru_cache(maxsize=256)
def shipped(game: Game) -> Path | None:
    """The file `trained/N-seats.bot` beside an installed game's rules, or else `any-seats.bot`."""
    if game.name in files_of(game):
        return None
    plugin = installed(game.name).plugins.get(game.name)
    if plugin and plugin.about == game.about and (rules := getattr(plugin.hooks, "__file__", None)):
        folder = Path(rules).with_name("trained")
        paths = (folder / f"{seats}-seats.bot" for seats in (game.seats, "any"))
        return next(filter(Path.is_file, paths), None)
    return None


def train_command(game: Game, house_rules: Iterable[str]) -> str:
    """The command that trains a bot for a game as it is set up."""
    words = ["train", (files := files_of(game)).get(game.name, game.name)]
    if game.seats != game.about.default_seats:
        words += ["--seats", str(game.seats)]
    for name, value in changed_in(game.options).items():
        if isinstance(value, str | int | float):
            words += ["--set", f"{name}={as_typed(value)}"]
    for name in house_rules:
        words += ["--with", files.get(name, name)]
    return tablekit_command(*words)
