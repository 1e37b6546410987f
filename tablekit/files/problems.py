"""What a reader says of a file: why it cannot be used, or what had to be guessed."""

import warnings
from os import PathLike
from pathlib import Path

from tablekit import BadInput
from tablekit.files import earlier

File = str | PathLike[str]


def bad_file(path: File, cause: str, row: int | None = None) -> BadInput:
    """The error for a file that cannot be used: one line with its name and the cause."""
    return BadInput(f"{shown(path)}, row {row}: {cause}" if row else f"{shown(path)}: {cause}")


def shown(path: File) -> str:
    """A file's name, safe to print."""
    return "".join(char if char.isprintable() else "?" for char in str(Path(path)))


def warn(place: str, doubt: str) -> None:
    """Say what was guessed. All such warnings come from this module, so one filter finds them."""
    if not earlier.reading():
        warnings.warn(f"{place}: {doubt}", stacklevel=1)
