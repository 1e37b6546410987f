"""Writing saves: whole, or a line at a time as a match goes."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import attrs

from tablekit.core.errors import BadInput
from tablekit.core.match import Match
from tablekit.core.players import Player
from tablekit.files.paths import typed_path
from tablekit.saves.format import Entry, Header
from tablekit.saves.reading import File, Save


def save(match: Match, file: File) -> None:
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
    entries = (Entry(seat, move, at == last) for at, (seat, move) in enumerate(history))
    return joined(Header.of(match.game, match.seed, players), entries)


@attrs.define
class Journal:
    """A save that grows by a line a move, each flushed before the match goes on."""

    path: Path
    _size: int

    @classmethod
    def create(cls, path: Path, header: Header) -> Self:
        """Start a new save, and never on top of anything but an empty file."""
        line = header.to_line().encode()
        with _writing(path):
            if path.is_file() and path.stat().st_size:
                raise BadInput(
                    f"{path} already exists; choose another name, or go on with `tablekit resume`"
                )
            with path.open("ab" if path.is_file() else "xb") as file:
                file.write(line)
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
        line = entry.to_line().encode()
        with _writing(self.path), self.path.open("r+b") as file:
            if file.seek(0, os.SEEK_END) != self._size:
                raise BadInput(f"{self.path} has changed under us; is it open in another window?")
            file.write(line)
        self._size += len(line)


def joined(header: Header, entries: Iterable[Entry]) -> str:
    """The whole text of a save."""
    return header.to_line() + "".join(entry.to_line() for entry in entries)


def _replace(path: Path, content: bytes) -> None:
    with _writing(path):
        target = path.resolve()
        if target.exists() and not target.is_file():  # Such as a pipe, which must stay one.
            target.write_bytes(content)
            return
        draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
        try:
            draft.write_bytes(content)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInput(f"cannot write the save {path}: {cause}") from None
