"""Writing a file so that none is ever half there, and saying why one cannot be written."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from tablekit import BadInput


@contextmanager
def trying_to(what: str) -> Iterator[None]:
    """Report the system's refusal as `cannot WHAT: its cause`."""
    try:
        yield
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot {what}: {getattr(error, 'strerror', None) or error}") from None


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


def stamp_of(path: Path | str) -> list[int]:
    """When a file was last changed, its size and its inode. All are 0 if it is not there."""
    with suppress(OSError, ValueError):
        status = os.stat(path)  # noqa: PTH116 (making a Path would take longer than this)
        return [status.st_mtime_ns, status.st_size, status.st_ino]
    return [0, 0, 0]


def kept(path: Path, content: bytes) -> Path | None:
    """Write a file that we can do without, and give its path if that could be done."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content)
        return path
    return None


def write_whole(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that no reader, full disk or power cut meets half of it."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():  # Such as a pipe, which must stay one.
        target.write_bytes(content)
        return
    draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    with suppress(OSError):  # Not every system lets a folder be flushed.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
