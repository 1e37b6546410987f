"""The database. tests/web/schemas has a file of each version, which every release must open."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from time import time
from typing import Any, NamedTuple, Self, TypeVar

import attrs

from tablekit.core.errors import BadInput, TablekitError
from tablekit.web.play import Play
from tablekit.web.record import Record

FILE = "tables.sqlite3"
SCHEMA = 1
_APPLICATION = int.from_bytes(b"TKIT")
_CREATE = f"""
BEGIN;
CREATE TABLE tables (
    code TEXT PRIMARY KEY,
    record TEXT NOT NULL,
    command TEXT,
    touched REAL NOT NULL
);
CREATE TABLE matches (
    code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    header TEXT NOT NULL,
    finished INTEGER NOT NULL,
    PRIMARY KEY (code, number)
);
CREATE TABLE steps (
    code TEXT NOT NULL,
    number INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    move TEXT,
    request TEXT NOT NULL,
    PRIMARY KEY (code, number, revision),
    FOREIGN KEY (code, number) REFERENCES matches ON DELETE CASCADE
) WITHOUT ROWID;
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {SCHEMA};
COMMIT;
"""
T = TypeVar("T")
_Statement = tuple[str, Sequence[Any]]


class StoreError(TablekitError):
    """The database failed while in use, as when the disk is full. Nothing has changed."""


class StoredMatch(NamedTuple):
    """A match, with the first line of its save, and the seat, move and request of each step."""

    header: str
    finished: bool
    steps: list[tuple[int, str | None, str]]


@attrs.frozen
class Store:
    """One thread does all the reading and writing. A write that has returned is on the disk."""

    _db: sqlite3.Connection
    _thread: ThreadPoolExecutor = attrs.field(factory=lambda: ThreadPoolExecutor(1, "store"))

    @classmethod
    def open(cls, folder: Path) -> Self:
        """Open or create the database in a folder. One that is refused is left as it was."""
        path = folder / FILE
        with ExitStack() as on_failure:
            try:
                folder.mkdir(0o700, parents=True, exist_ok=True)
                if not path.exists():
                    path.touch(0o600)  # It holds the seeds.
                db = sqlite3.connect(path, timeout=1, check_same_thread=False)
                on_failure.callback(db.close)
                _prepare(db)
            except (OSError, ValueError, sqlite3.Error) as error:
                raise BadInput(f"cannot keep tables in {path}: {_cause(error)}") from None
            on_failure.pop_all()
        return cls(db)

    def close(self) -> None:
        """Finish what is being written, and let go of the file."""
        self._thread.shutdown()
        self._db.close()

    async def record(self, code: str) -> Record | None:
        """The table of a code."""
        rows = await self._read("SELECT record FROM tables WHERE code = ?", code)
        return Record.from_json(rows[0][0]) if rows else None

    async def opened_by(self, command: str, within: float) -> str | None:
        """The code of the latest table that a command opened, if it was in use lately."""
        query = "SELECT code FROM tables WHERE command = ? AND touched > ? ORDER BY rowid DESC"
        rows = await self._read(query, command, time() - within)
        return rows[0][0] if rows else None

    async def count(self) -> int:
        """How many tables there are."""
        return int((await self._read("SELECT count(*) FROM tables"))[0][0])

    async def match(self, code: str, number: int) -> StoredMatch | None:
        """One match of a table."""
        which = "WHERE code = ? AND number = ?"
        rows = await self._read(f"SELECT header, finished FROM matches {which}", code, number)
        query = f"SELECT seat, move, request FROM steps {which} ORDER BY revision"
        steps = await self._read(query, code, number)
        return StoredMatch(rows[0][0], bool(rows[0][1]), steps) if rows else None

    async def add(self, record: Record, command: str | None) -> None:
        """Keep a new table, and the command that opened it if no person did."""
        row = (record.code, record.to_json(), command, time())
        await self._write(("INSERT INTO tables VALUES (?, ?, ?, ?)", row))

    async def update(self, record: Record) -> None:
        """Keep a change to a table."""
        await self._write(_updating(record))

    async def begin(self, record: Record, header: str, play: Play) -> None:
        """Keep the start of a match, together with the table that now has it."""
        row = (record.code, play.number, header, bool(play.match.result))
        await self._write(_updating(record), ("INSERT INTO matches VALUES (?, ?, ?, ?)", row))

    async def extend(self, code: str, play: Play, since: int) -> None:
        """Keep all the steps after a revision, or none of them."""
        insert, key = "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)", (code, play.number)
        statements: list[_Statement] = [
            (insert, (*key, revision, step.seat, step.move, step.request))
            for revision, step in enumerate(play.steps[since:], since + 1)
        ]
        if play.match.result:
            statements += [("UPDATE matches SET finished = 1 WHERE code = ? AND number = ?", key)]
        touch = ("UPDATE tables SET touched = ? WHERE code = ?", (time(), code))
        await self._write(*statements, touch)

    async def expire(self, age: float, apart_from: Sequence[str]) -> None:
        """Delete the tables at which nothing has happened for so many seconds."""
        rows = await self._read("SELECT code FROM tables WHERE touched < ?", time() - age)
        old = [row for row in rows if row[0] not in apart_from]
        await self._write(*(("DELETE FROM tables WHERE code = ?", row) for row in old))

    async def _read(self, query: str, *values: Any) -> list[Any]:
        return await self._run(lambda: self._db.execute(query, values).fetchall())

    async def _write(self, *statements: _Statement) -> None:
        def transaction() -> None:
            with self._db:
                for statement in statements:
                    self._db.execute(*statement)

        await self._run(transaction)

    async def _run(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.wrap_future(self._thread.submit(work))
        except sqlite3.Error as error:
            raise StoreError(f"the server's database failed ({error}); nothing changed") from None


def _updating(record: Record) -> _Statement:
    values = (record.to_json(), time(), record.code)
    return "UPDATE tables SET record = ?, touched = ? WHERE code = ?", values


def _prepare(db: sqlite3.Connection) -> None:
    def pragma(text: str) -> Any:
        return db.execute(f"PRAGMA {text}").fetchall()[0][0]

    pragma("locking_mode = EXCLUSIVE")  # Two servers would each think that they held a match.
    is_new, version = pragma("schema_version") == 0, pragma("user_version")
    if not is_new and pragma("application_id") != _APPLICATION:
        raise ValueError("that is some other program's database; name another folder with --data")
    if version > SCHEMA:
        raise ValueError(f"it is from a newer tablekit (schema {version}); upgrade to open it")
    if pragma("quick_check(1)") != "ok":
        raise sqlite3.DatabaseError
    pragma("journal_mode = WAL")
    db.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
    # Writing at once takes the lock, and finds a file that can only be read.
    db.executescript(_CREATE if is_new else f"PRAGMA user_version = {SCHEMA}")


def _cause(error: Exception) -> str:
    if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
        return "another server is using it; stop that one, or name another folder with --data"
    if type(error) is sqlite3.DatabaseError:
        return "the file is damaged; move it away, or name another folder with --data"
    if isinstance(error, FileExistsError):
        return "--data takes a folder, and that is a file"
    return str(getattr(error, "strerror", None) or error)
