"""A server's matches as saves. They are read from a copy, since a running server holds a lock."""

import json
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from tablekit import BadInput
from tablekit.saves.format import Entry, Header, line_of
from tablekit.saves.reading import Save
from tablekit.web.storage.database import FILE, SCHEMA
from tablekit.web.storage.store import StoredStep


def stored_saves(folder: Path) -> list[Save]:
    """Every series of the servers that keep their data in a folder or below it, oldest first."""
    return [save for path in sorted(folder.rglob(FILE)) for save in _saves(path)]


def _saves(path: Path) -> Iterator[Save]:
    try:
        with TemporaryDirectory(prefix="tablekit-") as scratch:
            copy = shutil.copyfile(path, Path(scratch, FILE))
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{path}-wal", f"{copy}-wal")
            with closing(sqlite3.connect(copy)) as db:
                db.row_factory = sqlite3.Row
                if db.execute("PRAGMA user_version").fetchone()[0] > SCHEMA:
                    raise BadInput(f"{path} is from a newer tablekit; upgrade to read it")
                yield from _series(db)
    except (OSError, ValueError, sqlite3.Error) as error:
        raise BadInput(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None


def _series(db: sqlite3.Connection) -> Iterator[Save]:
    lines: dict[tuple[str, int], list[str]] = {}
    for match in map(dict, db.execute("SELECT * FROM matches ORDER BY rowid").fetchall()):
        code, number = match["code"], match["number"]
        series = lines.setdefault((code, match.get("first") or number), [match["header"]])
        query = "SELECT * FROM steps WHERE code = ? AND number = ? ORDER BY revision"
        steps = [dict(step) for step in db.execute(query, (code, number))]
        for step in steps:
            is_last = bool(match["finished"]) and step is steps[-1]
            stored = StoredStep(step["seat"], step["move"], "", step.get("note"))
            entry = Entry.of(stored.seat, stored.move, is_last)
            series.append(line_of(replace(entry, note=stored.decoded_note)))
    for (code, number), series in lines.items():
        header = Header.from_json(json.loads(series[0]))
        yield Save(f"table {code}, match {number}", header, "".join(series))
