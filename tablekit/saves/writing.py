"""Writing saves: whole, or a line at a time as a match goes."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Self

import attrs
from msgspec.structs import replace

from tablekit.core.errors import BadInput
from tablekit.core.play.match import Match
from tablekit.core.players import Player
from tablekit.files.paths import typed_path
from tablekit.saves.format import Entry, Header, line_of
from tablekit.saves.notes import MoveNote
from tablekit.saves.reading import Save, SaveFile, read
from tablekit.saves.summary import quick_summary


def save(match: Match, file: SaveFile) -> None:
    """Write a match to a path, replacing what is there in one step, or to an open text file."""
    text = text_of(match)
    if isinstance(file, str | os.PathLike):
        _replace(typed_path(file), text.encode())
    else:
        file.write(text)


def text_of(match: Match, players: Sequence[Player] = ()) -> str:
    """A match as a whole save."""
    if match.seed is None:
        raise BadInput("a sample or a scenario starts from a position, so it cannot be saved")
    history = match.history
    last = len(history) - 1 if match.result else None
    entries = [Entry.of(seat, move, at == last) for at, (seat, move) in enumerate(history)]
    if entries and (summary := quick_summary(match)):
        entries[-1] = replace(entries[-1], note=MoveNote(summary=summary))
    return joined(Header.of(match.game, match.seed, players), entries)


@attrs.define
class Journal:
    """A save that grows by a line a move, each flushed before the match goes on."""

    path: Path
    _size: int

    @classmethod
    def create(cls, path: Path, header: Header) -> Self:
        """Start a new save, and never on top of anything but an empty file."""
        line = line_of(header).encode()
        with _writing(path):
            if path.is_file() and path.stat().st_size:
                advice = "choose another name"
                with suppress(BadInput):
                    advice += "" if read(path).over else ", or go on with `tablekit resume`"
                raise BadInput(f"{path} already exists; {advice}")
            if not path.is_file():
                path.touch(exist_ok=False)
        _replace(path, line)  # In one step: half a header could be neither resumed nor replaced.
        return cls(path, len(line))

    @classmethod
    def reopen(cls, path: Path, saved: Save) -> Self:
        """Go on with a save, first mending a line cut short or an editor's encoding."""
        clean = saved.text.encode()
        with _writing(path):
            with path.open("r+b") as file:
                found = file.read()
            if found != clean:
                _replace(path, clean)
        return cls(path, len(clean))

    def append(self, entry: Entry) -> None:
        """Add a line."""
        line = line_of(entry).encode()
        with _writing(self.path), self.path.open("r+b") as file:
            if file.seek(0, os.SEEK_END) != self._size:
                raise BadInput(f"{self.path} has changed under us; is it open in another window?")
            file.write(line)
        self._size += len(line)


def joined(header: Header, entries: Iterable[Entry]) -> str:
    """The whole text of a save."""
    return line_of(header) + "".join(map(line_of, entries))


def _replace(path: Path, content: bytes) -> None:
    with _writing(path):
        target = path.resolve()
        if target.exists() and not target.is_file():  # Such as a pipe, which must stay one.
            target.write_bytes(content)
            return
        draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("wb") as file:
                _write_through(file, content)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
            _settle(target.parent)
        finally:
            draft.unlink(missing_ok=True)


def _write_through(file: BinaryIO, content: bytes) -> None:
    file.write(content)
    file.flush()
    os.fsync(file.fileno())


def _settle(folder: Path) -> None:
    """Have a new name survive a power cut, where the system lets a folder be flushed."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInput(f"cannot write the save {path}: {cause}") from None
