"""The user's data directory, where matches are saved unless they say otherwise."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from zlib import crc32

from tablekit import BadInput, Game
from tablekit.core.internal import files_of
from tablekit.files.disk import kept
from tablekit.files.paths import data_directory
from tablekit.loading.installing import tablekit_command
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
    path, content = data_directory() / folder / name, text.encode()
    with suppress(OSError):
        if path.read_bytes() != content:  # Another match had the same seed.
            path = path.with_stem(f"{path.stem}-{crc32(content):08x}")
    return kept(path, content)


def how_to_open(path: Path, game: Game, command: str = "resume") -> str:
    """The command that opens a save of this game."""
    words = [command, str(path)]
    for name, file in files_of(game).items():
        words += ["--game" if name == game.name else "--with", file]
    return tablekit_command(*words)


def unfinished() -> Iterator[tuple[Path, Save]]:
    """The saves that can be read and are not over, the latest played first."""
    for path in latest():
        with suppress(BadInput):
            if not (saved := read(path)).over:
                yield path, saved


def latest() -> list[Path]:
    """The saves made on this computer, damaged or not, the latest played first."""
    changed = {}
    for found in (data_directory() / "saves").glob("[!.]*"):
        with suppress(OSError, ValueError):
            path = Path(os.fsdecode(found.read_bytes())) if found.suffix == _NOTE else found
            if found.suffix in (_NOTE, ".jsonl") and path.is_file() and path.stat().st_size:
                changed[path] = path.stat().st_mtime_ns
    return sorted(changed, key=changed.__getitem__, reverse=True)
