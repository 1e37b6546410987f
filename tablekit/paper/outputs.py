"""Writing files under names that we chose, which may be the names of somebody's own files."""

import os
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from tablekit.files.paths import data_directory


def write_into(folder: Path, files: Iterable[tuple[str, bytes]]) -> list[Path]:
    """Write each under its name, or with a number added if a file that is not ours has that.

    A file is ours if we wrote it and nobody has changed it since.
    """
    record = data_directory() / "printed" / f"{_digest(os.fsencode(folder.resolve()))}.json"
    try:
        ours = msgspec.json.decode(record.read_bytes(), type=dict[str, str])
    except (OSError, msgspec.DecodeError):
        ours = {}
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    for name, content in files:
        path, number = folder / name, 1
        while os.path.lexists(path) and not _holds(path, ours.get(path.name), _digest(content)):
            number += 1
            path = (folder / name).with_stem(f"{Path(name).stem}-{number}")
        path.write_bytes(content)
        ours[path.name] = _digest(content)
        written.append(path)
    with suppress(OSError):
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_bytes(msgspec.json.encode(ours))
    return written


def _holds(path: Path, *digests: str | None) -> bool:
    return path.is_file() and _digest(path.read_bytes()) in digests


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()
