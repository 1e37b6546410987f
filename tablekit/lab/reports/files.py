"""The files that a run writes. They are checked before it starts, and not touched until needed."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from tablekit.core.errors import BadInput
from tablekit.files.disk import trying_to


def check_outputs(outputs: Mapping[str, Path | None], inputs: Iterable[Path | str] = ()) -> None:
    """Refuse a flag's path if it cannot be written, or would replace a file that the run uses."""
    taken = {os.path.realpath(each): "this run reads it" for each in inputs}
    for flag, path in outputs.items():
        if path is None:
            continue
        with trying_to(f"write {flag} {path}"):
            real = os.path.realpath(path)
            if real in taken:
                raise BadInput(f"cannot write {flag} {path}: {taken[real]}")
            taken[real] = f"{flag} goes there"
            if not path.exists():
                Path(real).touch(exist_ok=False)
                Path(real).unlink()
            elif path.is_file() or path.is_dir():  # To open a pipe would be to end it.
                path.open("ab").close()
