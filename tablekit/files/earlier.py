"""The way that version 0.1 read files, for a save whose deck came from that reading.

That version flattened line breaks, kept "25%" and "$2" as text, lost a repeated JSON key, knew
fewer headings, was quicker to drop a total, and missed merged cells in ods and errors in xls. A
CSV file with a column "Name", read with no other argument, took copies from "Count" alone.
Each such place in the reader asks for `reading()`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import attrs

CODE_PAGES = ("cp1252", "cp1250", "mac_roman", "cp1251", "cp1253", "cp932", "cp949", "gbk", "big5")
"""Those among which it guessed."""


@attrs.define
class EarlierReading:
    """One try at reading files as that version did."""

    code_page: str
    has_used_page: bool = False


_current: ContextVar[EarlierReading | None] = ContextVar("reading", default=None)
reading = _current.get


@contextmanager
def read_with(way: EarlierReading | None) -> Iterator[None]:
    """Have files read in that way meanwhile."""
    before = _current.set(way)
    try:
        yield
    finally:
        _current.reset(before)
