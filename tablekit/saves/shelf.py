"""The user's data directory, where matches are saved unless they say otherwise."""

import os
import shlex
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from subprocess import list2cmdline

from tablekit.core.errors import BadInput
from tablekit.core.internal import files_of
from tablekit.core.play.game import Game
from tablekit.files.paths import data_directory
from tablekit.saves.reading import Save, read

_NOTE = ".path"


def new_path(game: str) -> Path:
    """A path for a new save."""
    folder = data_directory() / "saves"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = f"{error.strerror}; name a file with --save"
        raise BadInput(f"cannot keep saves in {folder}: {cause}") from None
    return folder / f"{game}-{datetime.now():%Y%m%d-%H%M%S}-{os.urandom(2).hex()}.jsonl"


def remember(game: str, path: Path) -> None:
    """Note a save that is elsewhere, so that a bare `resume` finds it too, if we can."""
    with suppress(BadInput, OSError):
        new_path(game).with_suffix(_NOTE).write_bytes(os.fsencode(path.resolve()))


def set_aside(folder: str, name: str, text: str) -> Path | None:
    """Keep the save of a failure, if we can, where a bare `resume` will not take it."""
    path = data_directory() / folder / name
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path
    return None


def how_to_open(path: Path, game: Game, command: str = "resume") -> str:
    """The command that opens a save of this game."""
    words = ["tablekit", command, str(path)]
    for name, file in files_of(game).items():
        words += ["--game" if name == game.name else "--with", file]
    return list2cmdline(words) if os.name == "nt" else shlex.join(words)


def unfinished() -> Iterator[tuple[Path, Save]]:
    """The saves that can be read and are not over, the latest played first."""
    for path, saved in latest():
        with suppress(BadInput):
            if not saved.over:
                yield path, saved


def latest() -> Iterator[tuple[Path, Save]]:
    """The saves that can be read, the latest played first."""
    changed = {}
    for found in (data_directory() / "saves").glob("*"):
        with suppress(OSError, ValueError):
            path = Path(os.fsdecode(found.read_bytes())) if found.suffix == _NOTE else found
            changed[path] = path.stat().st_mtime_ns
    for path in sorted(changed, key=changed.__getitem__, reverse=True):
        with suppress(BadInput):
            yield path, read(path)
