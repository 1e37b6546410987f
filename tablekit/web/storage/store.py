"""Tables and their matches, in the database. A change that has returned is on the disk."""

import json
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import time
from typing import Any, NamedTuple, Self, TypeVar

import attrs
import msgspec

from tablekit import BadInput
from tablekit.saves.format import Header, line_of
from tablekit.saves.notes import MoveNote
from tablekit.web.storage.database import Database, Statement
from tablekit.web.storage.record import TableRecord

T = TypeVar("T")
_WHICH = "WHERE code = ? AND number = ?"
_REOPENING = f"UPDATE matches SET finished = 0, outcome = NULL {_WHICH} AND finished"


class StoredStep(NamedTuple):
    """A move, or with None a take-back."""

    seat: int
    move: str | None
    request: str
    """What the seat asked for, by which the same request is known if it comes again."""
    note: str | None = None

    @property
    def decoded_note(self) -> MoveNote | None:
        """Its note for reports, unless that is damaged."""
        with suppress(ValueError):
            return msgspec.json.decode(self.note, type=MoveNote) if self.note else None
        return None


class Remark(NamedTuple):
    """A line of the log that is the table's and not the game's, and who has a seat after it."""

    revision: int
    text: str
    seat: int
    name: str
    bot: str | None


class Outcome(msgspec.Struct, frozen=True):
    """How a match ended, and who was sitting there by then."""

    title: str
    names: tuple[str, ...]
    winners: tuple[int, ...]
    scores: tuple[int | float, ...]
    draw: bool
    ends_series: bool
    take_backs: int = 0
    """In solitaire, how many moves were taken back."""


class PastMatch(NamedTuple):
    """A match that is over. Those that schema 1 stored have no outcome until one is put in."""

    number: int
    first: int
    outcome: Outcome | None


class StoredMatch(NamedTuple):
    """A match, with the header of its save."""

    number: int
    first: int
    """The number of the first match of its series, whose seed its header has."""
    header: Header
    finished: bool
    steps: list[StoredStep]
    remarks: list[Remark]
    held_at: int | None = None
    """As in its table's record, for the match that is on the table."""


@attrs.frozen
class Store:
    """What a server keeps under `--data`."""

    database: Database

    @classmethod
    def open(cls, folder: Path) -> Self:
        """The store in a folder, or BadInput."""
        return cls(Database.open(folder))

    def close(self) -> None:
        """Let another server have it."""
        self.database.close()

    async def record(self, code: str) -> TableRecord | None:
        """The table of a code."""
        rows = await self.database.read("SELECT record FROM tables WHERE code = ?", code)
        return _decoded(partial(msgspec.convert, type=TableRecord), rows[0][0]) if rows else None

    async def opened_by(self, command: str, within: float) -> str | None:
        """The code of the latest table that a command opened, if it was in use lately."""
        query = "SELECT code FROM tables WHERE command = ? AND touched > ? ORDER BY rowid DESC"
        rows = await self.database.read(query, command, time() - within)
        return rows[0][0] if rows else None

    async def match(self, code: str, number: int) -> StoredMatch | None:
        """One match of a table."""
        read = self.database.read
        rows = await read(f"SELECT first, header, finished FROM matches {_WHICH}", code, number)
        if not rows:
            return None
        first, header, finished = rows[0]
        query = f"SELECT seat, move, request, note FROM steps {_WHICH} ORDER BY revision"
        steps = [StoredStep(*row) for row in await read(query, code, number)]
        query = f"SELECT revision, text, seat, name, bot FROM remarks {_WHICH} ORDER BY rowid"
        remarks = [Remark(*row) for row in await read(query, code, number)]
        header = _decoded(Header.from_json, header)
        return StoredMatch(number, first, header, bool(finished), steps, remarks)

    async def finished(self, code: str) -> list[PastMatch]:
        """A table's matches that are over, in order."""
        query = "SELECT number, first, outcome FROM matches WHERE code = ? AND finished ORDER BY 1"
        decode = partial(msgspec.convert, type=Outcome)
        return [
            PastMatch(number, first, outcome and _decoded(decode, outcome))
            for number, first, outcome in await self.database.read(query, code)
        ]

    async def headers(self, code: str) -> dict[int, Header]:
        """Those of a table's finished matches, by number."""
        query = "SELECT number, header FROM matches WHERE code = ? AND finished"
        rows = await self.database.read(query, code)
        return {number: _decoded(Header.from_json, header) for number, header in rows}

    async def add(self, record: TableRecord, command: str | None) -> None:
        """Keep a new table, and the command that opened it if no person did."""
        row = (record.code, record.to_json(), command, time())
        await self.database.write(("INSERT INTO tables VALUES (?, ?, ?, ?)", row))

    async def update(self, record: TableRecord, remarks: Sequence[Remark] = ()) -> None:
        """Keep a change to a table, and what its latest match's log says of that."""
        await self.database.write(_updating(record), *_remarking(record, remarks))

    async def begin(
        self, record: TableRecord, first: int, header: Header, outcome: Outcome | None
    ) -> None:
        """Keep the start of a match, together with the table that now has it."""
        row = (record.code, record.matches, line_of(header), first)
        await self.database.write(
            _updating(record),
            ("INSERT INTO matches VALUES (?, ?, ?, 0, ?, NULL)", row),
            *_ending(record.code, record.matches, outcome),
        )

    async def extend(
        self,
        record: TableRecord,
        since: int,
        steps: Sequence[StoredStep],
        remarks: Sequence[Remark],
        outcome: Outcome | None,
        has_changed: bool,
    ) -> None:
        """Keep the latest match's steps after so many, and the table if it `has_changed`."""
        insert = "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)"
        key = record.code, record.matches
        await self.database.write(
            *((insert, (*key, revision, *step)) for revision, step in enumerate(steps, since + 1)),
            *_remarking(record, remarks),
            *([(_REOPENING, key)] if any(step.move is None for step in steps) else []),
            *_ending(*key, outcome),
            *([_updating(record)] if has_changed else []),
        )

    async def conclude(self, code: str, number: int, outcome: Outcome) -> None:
        """Put in the outcome of a match that was stored without one."""
        await self.database.write(*_ending(code, number, outcome))

    async def annotate(self, code: str, number: int, revision: int, note: MoveNote) -> None:
        """Replace the note of one step."""
        values = (msgspec.json.encode(note).decode(), code, number, revision)
        await self.database.write((f"UPDATE steps SET note = ? {_WHICH} AND revision = ?", values))

    async def expire(self, age: float, apart_from: Collection[str]) -> None:
        """Delete the tables at which nothing has happened for so many seconds."""
        await self._delete("WHERE touched < ?", time() - age, apart_from)

    async def thin_out(self, most: int, apart_from: Collection[str]) -> None:
        """Of the tables that visitors opened and never played at, keep the latest so many."""
        unplayed = "WHERE command IS NULL AND code NOT IN (SELECT code FROM matches)"
        await self._delete(f"{unplayed} ORDER BY touched DESC LIMIT -1 OFFSET ?", most, apart_from)

    async def _delete(self, which: str, value: float, apart_from: Collection[str]) -> None:
        rows = await self.database.read(f"SELECT code FROM tables {which}", value)
        if old := [row for row in rows if row[0] not in apart_from]:
            await self.database.write(*(("DELETE FROM tables WHERE code = ?", row) for row in old))


def _decoded(decode: Callable[[Any], T], text: str) -> T:
    try:
        return decode(json.loads(text))
    except (ValueError, BadInput):
        raise BadInput("this table is damaged in the server's database; open another") from None


def _updating(record: TableRecord) -> Statement:
    values = (record.to_json(), time(), record.code)
    return "UPDATE tables SET record = ?, touched = ? WHERE code = ?", values


def _remarking(record: TableRecord, remarks: Sequence[Remark]) -> list[Statement]:
    insert = "INSERT INTO remarks VALUES (?, ?, ?, ?, ?, ?, ?)"
    return [(insert, (record.code, record.matches, *remark)) for remark in remarks]


def _ending(code: str, number: int, outcome: Outcome | None) -> list[Statement]:
    if outcome is None:
        return []
    values = (msgspec.json.encode(outcome).decode(), code, number)
    return [(f"UPDATE matches SET finished = 1, outcome = ? {_WHICH}", values)]
