"""The picture that a cell names. It is looked for inside one folder, and nowhere else."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from tablekit.core.text import folded
from tablekit.files.disk import kept
from tablekit.files.paths import data_directory

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg")

_USUAL_FOLDERS = ("art", "images", "img", "pictures", "pics", "photos", "artwork", "assets")
_DEEPEST = 8


def kept_picture(name: str, content: bytes) -> Path | None:
    """A picture from inside a workbook, as a file of its own. None if that cannot be written."""
    path = data_directory() / "pictures" / (sha256(content).hexdigest()[:20] + Path(name).suffix)
    return path if os.path.exists(path) else kept(path, content)  # noqa: PTH110 (it cannot raise)


def art_finder(folder: Path) -> Callable[[str], Path | None]:
    """A function for the picture that a cell names, if it is in the folder or below it.

    A cell may have either kind of slash, any case and no suffix. It may begin with where the
    folder was on its author's computer, or leave out a folder such as `art`.
    """
    root = Path(os.path.realpath(folder))

    @cache
    def listing(place: Path) -> dict[str, Path]:
        with suppress(OSError):
            entries = sorted(place.iterdir())
            return {folded(e.name): e for e in entries} | {e.name: e for e in entries}
        return {}

    def follow(parts: list[str]) -> Path | None:
        place = root
        for part in parts:  # Only what a folder lists is followed, so never "..".
            if not (entry := listing(place).get(part) or listing(place).get(folded(part))):
                return None
            place = entry
        is_inside = Path(os.path.realpath(place)).is_relative_to(root)
        return place if is_inside and os.path.isfile(place) else None  # noqa: PTH113

    def find(cell: str) -> Path | None:
        *folders, name = re.split(r"[/\\]+", cell.strip())[-_DEEPEST:]
        names = [name] if name.lower().endswith(SUFFIXES) else [name + end for end in SUFFIXES]
        starts = [folders[skip:] for skip in range(len(folders) + 1)]
        starts += [[usual, *rest] for rest in (folders, []) for usual in _USUAL_FOLDERS]
        found = (follow([*start, each]) for start in starts for each in names)
        return next(filter(None, found), None) if name else None

    return find
