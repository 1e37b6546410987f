"""Tables and their matches, in the database. A change that has returned is on the disk."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from time import time
from typing import Any, NamedTuple, Self, TypeVar

import attrs
import msgspec

from tablekit.core.errors import BadInput
from tablekit.saves.format import Header, line_of
from tablekit.web.storage.database import Database, Statement
from tablekit.web.storage.record import TableRecord

T = TypeVar("T")
StoredStep = tuple[int, str | None, str]
"""A seat, its move or None for a take-back, and the request that asked for it."""


class StoredMatch(NamedTuple):
    """A match, with the header of its save."""

    header: Header
    finished: bool
    steps: list[StoredStep]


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

    async def count(self) -> int:
        """How many tables there are."""
        return int((await self.database.read("SELECT count(*) FROM tables"))[0][0])

    async def match(self, code: str, number: int) -> StoredMatch | None:
        """One match of a table."""
        which = "WHERE code = ? AND number = ?"
        rows = await self.database.read(
            f"SELECT header, finished FROM matches {which}", code, number
        )
        query = f"SELECT seat, move, request FROM steps {which} ORDER BY revision"
        steps = await self.database.read(query, code, number)
        if not rows:
            return None
        header = _decoded(Header.from_json, rows[0][0])
        return StoredMatch(header, bool(rows[0][1]), steps)

    async def add(self, record: TableRecord, command: str | None) -> None:
        """Keep a new table, and the command that opened it if no person did."""
        row = (record.code, record.to_json(), command, time())
        await self.database.write(("INSERT INTO tables VALUES (?, ?, ?, ?)", row))

    async def update(self, record: TableRecord) -> None:
        """Keep a change to a table."""
        await self.database.write(_updating(record))

    async def begin(self, record: TableRecord, header: Header, finished: bool) -> None:
        """Keep the start of a match, together with the table that now has it."""
        row = (record.code, record.matches, line_of(header), finished)
        await self.database.write(
            _updating(record), ("INSERT INTO matches VALUES (?, ?, ?, ?)", row)
        )

    async def extend(
        self, record: TableRecord, since: int, steps: Sequence[StoredStep], finished: bool
    ) -> None:
        """Keep all the steps of the latest match that follow a revision, or none of them."""
        insert, key = "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)", (record.code, record.matches)
        statements: list[Statement] = [
            (insert, (*key, revision, *step)) for revision, step in enumerate(steps, since + 1)
        ]
        if finished:
            statements += [("UPDATE matches SET finished = 1 WHERE code = ? AND number = ?", key)]
        await self.database.write(*statements)

    async def expire(self, age: float, apart_from: Sequence[str]) -> None:
        """Delete the tables at which nothing has happened for so many seconds."""
        rows = await self.database.read("SELECT code FROM tables WHERE touched < ?", time() - age)
        old = [row for row in rows if row[0] not in apart_from]
        await self.database.write(*(("DELETE FROM tables WHERE code = ?", row) for row in old))


def _decoded(decode: Callable[[Any], T], text: str) -> T:
    try:
        return decode(json.loads(text))
    except (ValueError, BadInput):
        raise BadInput("this table is damaged in the server's database; open another") from None


def _updating(record: TableRecord) -> Statement:
    values = (record.to_json(), time(), record.code)
    return "UPDATE tables SET record = ?, touched = ? WHERE code = ?", values
