"""The server's database, in memory. The browser keeps a copy of it after each change."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing
from typing import Any

from tablekit.web.storage.database import Database, Statement, StoreError, prepare

Keep = Callable[[bytes], Awaitable[str]]
"""Stores a database, and gives the cause if it cannot."""


class BrowserDatabase(Database):
    """It has no thread. As on a server, a write returns only once it has been kept."""

    def __init__(self, kept: bytes | None, keep: Keep) -> None:
        self._connection = sqlite3.connect(":memory:")
        if kept:
            self._restore(kept)
        prepare(self._connection)
        self._kept, self._keep, self._writing = self._connection.serialize(), keep, asyncio.Lock()

    async def read(self, query: str, *values: Any) -> list[Any]:
        async with self._writing:
            return self._rows_of([(query, values)])

    async def write(self, *statements: Statement) -> None:
        async with self._writing:
            with self._connection:
                self._rows_of(statements)
            changed = self._connection.serialize()
            if cause := await self._keep(changed):
                self._restore(self._kept)
                raise StoreError(f"this browser cannot store that ({cause}); nothing changed")
            self._kept = changed

    def _restore(self, kept: bytes) -> None:
        # Deserialized in place, it would take to a write-ahead log, which `serialize` leaves out.
        with closing(sqlite3.connect(":memory:")) as source:
            source.deserialize(kept)
            source.backup(self._connection)
