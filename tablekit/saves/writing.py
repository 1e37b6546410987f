"""Writing saves: whole, or a line at a time as a match goes."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import attrs
from msgspec.structs import replace

from tablekit import BadInput, Match
from tablekit.core.players import Player
from tablekit.files.disk import trying_to, write_whole
from tablekit.files.paths import typed_path
from tablekit.saves.format import Entry, Header, line_of
from tablekit.saves.notes import MoveNote
from tablekit.saves.reading import Save, SaveFile, read
from tablekit.saves.summary import quick_summary


def save(match: Match, file: SaveFile) -> None:
    """Write a match to a path, replacing what is there in one step, or to an open text file."""
    text = text_of(match)
    if isinstance(file, str | os.PathLike):
        with trying_to(f"write the save {file}"):
            write_whole(typed_path(file), text.encode())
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
        with trying_to(f"write the save {path}"):
            if path.is_file() and path.stat().st_size:
                advice = "choose another name"
                with suppress(BadInput):
                    advice += "" if read(path).over else ", or go on with `tablekit resume`"
                raise BadInput(f"{path} already exists; {advice}")
            if not path.is_file():
                path.touch(exist_ok=False)
            write_whole(path, line)  # Half a header could be neither resumed nor replaced.
        return cls(path, len(line))

    @classmethod
    def reopen(cls, path: Path, saved: Save) -> Self:
        """Go on with a save, first mending a line cut short or an editor's encoding."""
        clean = saved.text.encode()
        with trying_to(f"write the save {path}"):
            with path.open("r+b") as file:
                found = file.read()
            if found != clean:
                write_whole(path, clean)
        return cls(path, len(clean))

    def append(self, entry: Entry) -> None:
        """Add a line."""
        line = line_of(entry).encode()
        with trying_to(f"write the save {self.path}"), self.path.open("r+b") as file:
            if file.seek(0, os.SEEK_END) != self._size:
                raise BadInput(f"{self.path} has changed under us; is it open in another window?")
            file.write(line)
        self._size += len(line)


def joined(header: Header, entries: Iterable[Entry]) -> str:
    """The whole text of a save."""
    return line_of(header) + "".join(map(line_of, entries))
