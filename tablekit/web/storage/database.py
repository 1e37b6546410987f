"""The SQLite file. tests/web/schemas has one of each version, which every release must open."""

import asyncio
import os
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple, Self

import attrs

from tablekit import BadInput, TablekitError

FILE = "tables.sqlite3"
_APPLICATION = int.from_bytes(b"TKIT")
_FIRST = f"""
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
CREATE TRIGGER touch AFTER INSERT ON steps BEGIN
    UPDATE tables SET touched = strftime('%s', 'now') WHERE code = new.code;
END;
PRAGMA application_id = {_APPLICATION};
"""
_SECOND = """
ALTER TABLE matches ADD COLUMN first INTEGER;
UPDATE matches SET first = number;
ALTER TABLE matches ADD COLUMN outcome TEXT;
ALTER TABLE steps ADD COLUMN note TEXT;
CREATE TABLE remarks (
    code TEXT NOT NULL,
    number INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    text TEXT NOT NULL,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    bot TEXT,
    FOREIGN KEY (code, number) REFERENCES matches ON DELETE CASCADE
);
CREATE INDEX remarks_of_a_match ON remarks (code, number);
DROP TRIGGER touch;
CREATE TRIGGER touch AFTER INSERT ON steps BEGIN
    UPDATE tables SET touched = strftime('%s', 'now')
    WHERE code = new.code AND touched < strftime('%s', 'now') - 60;
END;
"""
_MIGRATIONS = (_FIRST, _SECOND)
"""Each makes a schema from the one before. Those that have been released never change."""
SCHEMA = len(_MIGRATIONS)
Statement = tuple[str, Sequence[Any]]


class StoreError(TablekitError):
    """The database failed while in use, as when the disk is full. Nothing has changed."""


class _Request(NamedTuple):
    statements: Sequence[Statement]
    rows: asyncio.Future[list[Any]]
    """Those of the last statement."""


@attrs.define(eq=False)
class Database:
    """One thread does all the reading and writing, so that the server never waits for the disk."""

    _connection: sqlite3.Connection
    _waiting: SimpleQueue[_Request] = attrs.field(factory=SimpleQueue)
    _thread: ThreadPoolExecutor = attrs.field(factory=lambda: ThreadPoolExecutor(1, "database"))

    @classmethod
    def open(cls, folder: Path) -> Self:
        """Open or create the database in a folder. One that is refused is left as it was."""
        path = folder / FILE
        with ExitStack() as on_failure:
            try:
                folder.mkdir(0o700, parents=True, exist_ok=True)
                if not path.exists():
                    path.touch(0o600)  # It holds the seeds.
                if not (os.access(folder, os.W_OK) and os.access(path, os.W_OK)):
                    raise ValueError("it is read-only; name another folder with --data")
                db = sqlite3.connect(path, timeout=1, check_same_thread=False)
                on_failure.callback(db.close)
                prepare(db)
            except (OSError, ValueError, sqlite3.Error) as error:
                raise BadInput(f"cannot keep tables in {path}: {_cause(error)}") from None
            on_failure.pop_all()
        return cls(db)

    def close(self) -> None:
        """Finish what is being written, and let go of the file."""
        self._thread.shutdown()
        self._connection.close()

    async def read(self, query: str, *values: Any) -> list[Any]:
        """The rows of a query."""
        return await self._asked([(query, values)])

    async def write(self, *statements: Statement) -> None:
        """Do all of these or none. When it returns, they are on the disk."""
        await self._asked(statements)

    def _asked(self, statements: Sequence[Statement]) -> asyncio.Future[list[Any]]:
        loop = asyncio.get_running_loop()
        self._waiting.put(request := _Request(statements, loop.create_future()))
        if self._waiting.qsize() == 1:  # It waits for the rest of this turn of the event loop.
            loop.call_soon(self._thread.submit, self._serve)
        return request.rows

    def _serve(self) -> None:
        """All that came during one flush share the next, so a slow disk serves many tables."""
        while batch := [self._waiting.get() for _ in range(self._waiting.qsize())]:
            self._carry_out(batch)

    def _carry_out(self, batch: Sequence[_Request]) -> None:
        outcomes: Sequence[list[Any] | Exception]
        try:
            with self._connection:
                outcomes = [self._rows_of(each.statements) for each in batch]
        except Exception as error:
            if len(batch) > 1:  # One table's failure must not be another's.
                for each in batch:
                    self._carry_out([each])
                return
            failure = StoreError(f"the server's database failed ({error}); nothing changed")
            outcomes = [failure if isinstance(error, sqlite3.Error) else error]
        with suppress(RuntimeError):  # The server has stopped.
            batch[0].rows.get_loop().call_soon_threadsafe(_answer, batch, outcomes)

    def _rows_of(self, statements: Sequence[Statement]) -> list[Any]:
        rows = []
        for statement in statements:
            rows = self._connection.execute(*statement).fetchall()
        return rows


def _answer(batch: Sequence[_Request], outcomes: Sequence[list[Any] | Exception]) -> None:
    for (_, rows), outcome in zip(batch, outcomes, strict=True):
        if rows.cancelled():
            continue
        if isinstance(outcome, Exception):
            rows.set_exception(outcome)
        else:
            rows.set_result(outcome)


def prepare(db: sqlite3.Connection) -> None:
    """Check a database and bring it up to the latest schema, or raise the reason why not."""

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
    db.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync stops at the drive's cache.
    # Writing at once takes the lock, and finds a file that can only be read.
    changes = "".join(_MIGRATIONS[0 if is_new else version :])
    db.executescript(f"BEGIN; {changes} PRAGMA user_version = {SCHEMA}; COMMIT;")


def _cause(error: Exception) -> str:
    if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
        return "another server is using it; stop that one, or name another folder with --data"
    if type(error) is sqlite3.DatabaseError:
        return "the file is damaged; move it away, or name another folder with --data"
    if isinstance(error, FileExistsError):
        return "--data takes a folder, and that is a file"
    return str(getattr(error, "strerror", None) or error)
