"""People's own pictures: a folder of photos, each named for its card."""

import re
import sys
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from tablekit import Pack
from tablekit_compatibility.packs.words import check_words, folded, quoted, refusal, tidy

FEWEST_PICTURES = 5
MOST_PICTURES = 500
LONGEST_NAME = 100
MOST_FILES = 20_000

_KINDS = "PNG, JPEG or WebP"
_USABLE = (".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".webp")
_UNUSABLE = (
    ".heic", ".heif", ".avif", ".gif", ".bmp", ".tif", ".tiff", ".svg", ".jxl", ".psd",
    ".dng", ".cr2", ".cr3", ".nef", ".arw",
)  # fmt: skip
_SIGNATURE = rb"(?s)\x89PNG|\xff\xd8\xff|RIFF....WEBP"
_MOST_NAMED = 10


def read_pictures(folder: str) -> Pack:
    """The names of a folder's photos, with the files. Those we cannot use are named on stderr."""
    files = _files(folder)
    photos = [file for file in files if file.suffix.lower() in _USABLE]
    unusable = [file for file in files if file.suffix.lower() in _UNUSABLE]
    left_out = f"cannot use {_named(unusable)}; save photos as {_KINDS}"
    if unusable and len(photos) < FEWEST_PICTURES:
        raise refusal(folder, f"{_too_few(len(photos))}, and we {left_out}")
    names = [tidy(photo.stem) for photo in photos]
    check_pictures(names, folder, [photo.name for photo in photos])
    if unusable:
        print(refusal(folder, f"we {left_out}"), file=sys.stderr)
    if damaged := [photo for photo in photos if not _is_image(photo)]:
        cause = f"not {_KINDS} inside, so shown by name alone: {_named(damaged)}"
        print(refusal(folder, cause), file=sys.stderr)
    pairs = zip(names, photos, strict=True)
    return Pack(names, {name: photo.absolute() for name, photo in pairs if photo not in damaged})


def check_pictures(names: Sequence[str], source: str, files: Sequence[str] = ()) -> None:
    """Raise BadInput unless these names make a deck. Messages name the `files`, if given."""
    if len(names) > MOST_PICTURES:
        raise refusal(source, f"there are {len(names):,} pictures; the limit is {MOST_PICTURES}")
    check_words(names, source, "picture name", LONGEST_NAME)
    taken: dict[str, str] = {}
    for name, file in zip(names, files or names, strict=True):
        typed = "".join(folded(name).split())  # All that tells one typed name from another.
        if not typed:
            raise refusal(source, f"the picture {quoted(file)} needs a name")
        if typed in taken:
            pair = f"{quoted(taken[typed])} and {quoted(file)}"
            raise refusal(source, f"two pictures have the same name, {pair}; rename one")
        taken[typed] = file
    if len(names) < FEWEST_PICTURES:
        raise refusal(source, _too_few(len(names)) + ("" if names else f" ({_KINDS} files)"))


def _files(folder: str) -> list[Path]:
    """What a folder shows, in an order that is the same on every system."""
    try:
        entries = list(islice(Path(folder).iterdir(), MOST_FILES + 1))
    except NotADirectoryError:
        raise refusal(folder, f"this is a file; name a folder of {_KINDS} files") from None
    except (FileNotFoundError, ValueError):
        raise refusal(folder, "there is no such folder") from None
    except OSError as error:
        raise refusal(folder, f"the folder cannot be read ({error.strerror})") from None
    if len(entries) > MOST_FILES:
        raise refusal(folder, f"there are more than {MOST_FILES:,} files, which is the limit")
    # macOS leaves a hidden "._dog.jpg" beside each photo on a memory stick.
    shown = (entry for entry in entries if not entry.name.startswith(".") and not entry.is_dir())
    return sorted(shown, key=lambda file: (folded(file.stem), file.name))


def _is_image(photo: Path) -> bool:
    try:
        if not photo.is_file():
            return False
        with photo.open("rb") as file:
            return bool(re.match(_SIGNATURE, file.read(12)))
    except OSError:
        return False


def _too_few(count: int) -> str:
    return f"too few pictures: it has {count}, and a game needs at least {FEWEST_PICTURES}"


def _named(files: Sequence[Path]) -> str:
    more = f" and {len(files) - _MOST_NAMED:,} more" if files[_MOST_NAMED:] else ""
    return ", ".join(quoted(file.name) for file in files[:_MOST_NAMED]) + more
