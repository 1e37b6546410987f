"""Which bot a run goes on from, and where its own goes. No bot that was trained is ever lost."""

from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from tablekit import BadInput, Game
from tablekit.bots.network.file import Learnt, read_learnt
from tablekit.bots.network.shelf import latest, shelved, shipped
from tablekit.files.disk import check_outputs, trying_to, write_whole


class Keeper(NamedTuple):
    """The files that a run writes, the first of which is the one that was asked for."""

    homes: list[Path]
    earlier: Learnt | None
    set_aside: Path | None = None
    """A copy of the bot that a fresh one is to replace."""


def on_shelf(game: Game, fresh: bool) -> Keeper:
    """Refuses a file that cannot be written, or that holds anything but this game's bot."""
    shelf, source = _ready(shelved(game)), latest(game)
    if not fresh:
        return Keeper([shelf], _bot_in(source, game) if source else None)
    if not shelf.exists():
        return Keeper([shelf], None)
    with trying_to(f"keep a copy of {shelf}"):
        content = shelf.read_bytes()
        copy = shelf.parent / "earlier" / f"{game.seats}-seats-{crc32(content):08x}.bot"
        write_whole(_ready(copy), content)
    return Keeper([shelf], None, copy)


def in_file(game: Game, out: Path, fresh: bool) -> Keeper:
    """The same for `--out`. Plain `trained` finds it too, unless that already means another bot."""
    check_outputs({"--out": out})
    held = _bot_in(out, game)  # Even if fresh, so that a slip replaces no other kind of file.
    earlier, usual = None if fresh else held, latest(game)
    try:
        is_free = earlier and earlier == _bot_in(usual, game) if usual else not shipped(game)
        return Keeper([out, _ready(shelved(game))] if is_free else [out], earlier)
    except BadInput:
        return Keeper([out], earlier)


def _bot_in(path: Path, game: Game) -> Learnt | None:
    is_blank = not path.exists() or (path.is_file() and not path.stat().st_size)
    return None if is_blank else read_learnt(path, game)


def _ready(path: Path) -> Path:
    with trying_to(f"write the bot to {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
    check_outputs({"the bot to": path})
    return path
