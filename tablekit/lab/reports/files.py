"""The files that a run writes. They are checked before it starts, and not touched until needed."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from tablekit.core.errors import BadInput
from tablekit.files.paths import typed_path


def check_outputs(outputs: Mapping[str, Path], inputs: Iterable[str]) -> None:
    """Refuse a flag's path if it cannot be written, or would replace a file that the run uses."""
    taken = {}
    for name in inputs:
        with suppress(OSError, ValueError):
            if os.path.isfile(found := typed_path(name)):  # noqa: PTH113
                taken[os.path.realpath(found)] = "the game reads it"
    for flag, path in outputs.items():
        with writing(flag, path):
            real = os.path.realpath(path)
            if real in taken:
                raise BadInput(f"cannot write {flag} {path}: {taken[real]}")
            taken[real] = f"{flag} goes there"
            if not path.exists():
                Path(real).touch(exist_ok=False)
                Path(real).unlink()
            elif path.is_file() or path.is_dir():  # To open a pipe would be to end it.
                path.open("ab").close()


@contextmanager
def writing(flag: str, path: Path) -> Iterator[None]:
    """Report a failure to write under the flag that named the file."""
    try:
        yield
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInput(f"cannot write {flag} {path}: {cause}") from None
