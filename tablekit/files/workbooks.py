"""The sheets of a workbook, read by a process that is stopped if it needs too much memory.

Calamine makes room for every cell up to a sheet's last, and ends its process if it cannot. So one
stray cell in a tiny file would otherwise take the game, or the server, down with it.
"""

import os
import pickle
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from subprocess import PIPE, TimeoutExpired
from tempfile import TemporaryFile

from tablekit.files import earlier
from tablekit.files.problems import File, bad_file, shown
from tablekit.files.text import MAX_CELLS, Sheet

ODS = b"application/vnd.oasis.opendocument.spreadsheet"
TOO_LARGE = f"its sheets pass the limit of {MAX_CELLS:,} cells; delete any that are far from A1"
UNSAVED_FORMULA = "#UNSAVED!"

_ZIP = b"PK\x03\x04"
_MOST_MEMORY = 500 * 2**20


def is_workbook(data: bytes) -> bool:
    """Whether a file begins as xlsx, xlsb, ods, xls or flat ods files do, whatever its name."""
    is_flat = data.startswith(b"<?xml") and ODS + b'"' in data[:8192]
    return is_flat or data.startswith((_ZIP, b"\xd0\xcf\x11\xe0"))


def workbook_sheets(data: bytes, path: File, limit: int, wanted: Sequence[str]) -> list[Sheet]:
    """The sheets, but for hidden ones that are not `wanted`.

    Each is cut off once it has more than `limit` rows, since it may not be the one that is needed.
    """
    if sys.platform == "emscripten":  # A published site has no calamine: see `prepared`.
        shown_sheets, named = pickle.loads(data.removeprefix(_ZIP))
        return named if wanted else shown_sheets
    request = (data, shown(path), limit, wanted)
    answer = pickle.loads(_answer(pickle.dumps((request, earlier.reading()))))
    if isinstance(answer, str):
        raise bad_file(path, answer)
    return list(answer)


def prepared(shown_sheets: list[Sheet], named: list[Sheet]) -> bytes:
    """What a published site has in a workbook's place. The `named` sheets include hidden ones."""
    return _ZIP + pickle.dumps((shown_sheets, named), protocol=5)


@lru_cache(maxsize=4)  # A game reads its cards again for each set of options.
def _answer(request: bytes) -> bytes:
    import psutil

    command = [sys.executable, "-P", "-m", "tablekit.files.workbook_process"]
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    with TemporaryFile() as file:
        file.write(request)
        file.seek(0)
        with psutil.Popen(command, stdin=file, stdout=PIPE, stderr=PIPE, env=env) as reader:
            while True:
                with suppress(TimeoutExpired):
                    answer, said = reader.communicate(timeout=0.02)
                    if reader.returncode == 1:  # Python's own exit, so not for want of memory.
                        raise RuntimeError(said.decode(errors="replace"))
                    return pickle.dumps(TOO_LARGE) if reader.returncode else bytes(answer)
                with suppress(psutil.Error):
                    if reader.memory_info().rss > _MOST_MEMORY:
                        reader.kill()
