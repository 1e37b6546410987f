"""Lines and rows of clean text, whatever the encoding, line ending or separator."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from io import StringIO
from itertools import islice
from typing import NamedTuple, TypeVar

from tablekit import BadInput
from tablekit.core.text import quoted
from tablekit.files import earlier
from tablekit.files.paths import typed_path
from tablekit.files.problems import File, bad_file, shown, warn

T = TypeVar("T")
Rows = dict[int, list[str]]
"""Non-blank rows, by the number that a spreadsheet shows beside each. None ends in empty cells."""

MAX_BYTES = 20 * 2**20
MAX_SHEETS = 100
MAX_CELLS = 2_000_000
"""In the rectangles from A1 that hold the filled cells of a file's sheets."""

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WINDOWS = (*(f"cp{page}" for page in (874, 932, 949, *range(1250, 1259))), "gb18030", "big5")
_DOCUMENTS = {
    b"PK\x03\x04": "a spreadsheet or document (xlsx, ods, numbers or docx)",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"{\\rtf": "a rich text (rtf) document",
    b"%PDF-": "a PDF",
}
_SAVE_AS_CSV = "save it as CSV or plain text, in UTF-8"
_CONTROLS = r"\x00-\x08\x0e-\x1f\x7f-\x9f"
# Soft hyphens, zero-width spaces and marks of direction. Joiners stay: emoji need them.
_INVISIBLES = r"\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"


class Sheet(NamedTuple):
    """A CSV file, a sheet of a workbook, or a list in a JSON file."""

    rows: Rows
    place: str
    """The file and the sheet, for messages."""
    name: str = ""
    has_decimal_points: bool = True
    """Whether 1.250 is surely a fraction. Where semicolons separate cells, it may be 1250."""
    is_even: bool = True
    """Whether all its rows are equally long, as they are not if a separator has split a cell."""
    is_csv: bool = False
    pictures: Mapping[str, bytes] = {}
    """Those that are placed in its cells, by the text that stands for them there."""

    def lines(self) -> list[list[str]]:
        """Its rows, with each cell on one line."""
        return [[tidy(c) if "\n" in c else c for c in cells] for cells in self.rows.values()]

    def at(self, row: int | None) -> str:
        """Where a row is, for messages."""
        return f"{self.place}, row {row}" if row else self.place

    def error(self, cause: str, row: int | None = None) -> BadInput:
        """The error for a sheet that cannot be used."""
        return BadInput(f"{self.at(row)}: {cause}")


def read_lines(path: File, *, limit: int, encoding: str | None = None) -> list[str]:
    """The non-blank lines of a text file, stripped. Refuses more than `limit` of them."""
    text, _ = text_of(read_bytes(path), path, encoding)
    return [tidy(line[0]) for line in at_most(limit, re.finditer(r"\S.*", text), "lines", path)]


def read_rows(
    path: File, *, limit: int, separator: str | None = None, encoding: str | None = None
) -> list[list[str]]:
    """The non-blank rows of a CSV file, as stripped cells with no empty ones at the end.

    Unless a `separator` is given, commas, semicolons or tabs may separate the cells. A line
    break within a quoted cell becomes a space. Refuses more than `limit` rows.
    """
    text, _ = text_of(read_bytes(path), path, encoding)
    return csv_sheet(text, path, limit, separator).lines()


def csv_sheet(text: str, path: File, limit: int, separator: str | None = None) -> Sheet:
    """What `read_rows` reads, with its line breaks and the rows' numbers."""
    if declared := re.match(r'(?i)\s*"?sep=([^\w\n"])"?[,;\t ]*$', text, re.MULTILINE):
        separator, text = declared[1], text[declared.end() + 1 :]
    check_size(text.count("\n"), path)
    separator = separator or _separator(text)
    records = enumerate(_records(text, separator, path), 1)
    filled = ((row, cells) for row, cells in records if "".join(cells).strip())
    found = at_most(limit, filled, "rows", path)
    is_even = len({len(cells) for _, cells in found}) == 1
    check_size(sum(len(trimmed(cells)) for _, cells in found), path)
    rows = {row: trimmed([_tidy_lines(cell) for cell in cells]) for row, cells in found}
    return Sheet(rows, shown(path), "", separator == ",", is_even, is_csv=True)


def check_size(cells: int, path: File) -> None:
    """Refuse a file of too many cells."""
    if cells > MAX_CELLS:
        raise bad_file(path, f"the file passes the limit of {MAX_CELLS:,} cells")


def at_most(limit: int, found: Iterable[T], what: str, path: File) -> list[T]:
    """All that was found, unless that is nothing or too much."""
    kept = list(islice(found, limit + 1))
    if not kept:
        raise bad_file(path, "the file is empty")
    if len(kept) > limit:
        raise bad_file(path, f"the file has more than {limit:,} {what}, which is the limit")
    return kept


def cell_text(value: object) -> str:
    """A cell of a workbook or a JSON file, as its CSV would have it."""
    if isinstance(value, float):
        return f"{value:.15g}"  # As a spreadsheet shows it: 0.1 + 0.2 is 0.3.
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if value in (None, "") else _tidy_lines(visible(str(value)))


def tidy(text: str) -> str:
    """Text on one line, with single spaces, and with each accent joined to its letter."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def visible(text: str) -> str:
    """Text with no control characters but white space, and with Unix line endings."""
    for ending in ("\r\n", "\r", "\x85", "\u2028", "\u2029"):
        text = text.replace(ending, "\n")
    # Colours copied from a terminal go whole, or "[31m" would stay behind.
    return re.sub(rf"\x1b\[[0-9;]*[A-Za-z]|[{_CONTROLS}{_INVISIBLES}\ud800-\udfff]", "", text)


def trimmed(cells: list[str]) -> list[str]:
    """A row without the empty cells at its end."""
    while cells and not cells[-1]:
        cells.pop()
    return cells


def text_of(data: bytes, path: File, encoding: str | None) -> tuple[str, str | None]:
    """A file's `visible` text, and its encoding if that had to be guessed.

    An `encoding` is for as long as the file is not Unicode, so that it may be saved again.
    """
    import chardet  # It takes longer to load than most games do.

    for signature, kind in _DOCUMENTS.items():
        if data.startswith(signature):
            raise bad_file(path, f"this is {kind}; {_SAVE_AS_CSV}")
    likely = ("ascii", *_UNICODE, *_WINDOWS)
    found = chardet.detect(data, max_bytes=MAX_BYTES, compat_names=False, include_encodings=likely)
    used = found["encoding"] or "utf-8"
    if encoding and used not in _UNICODE:
        used = encoding
    elif used in _WINDOWS and (way := earlier.reading()):
        used, way.has_used_page = way.code_page, True
    try:
        text = visible(data.decode(used))
    except UnicodeError:
        raise bad_file(path, f"this is not text in the encoding {used}; {_SAVE_AS_CSV}") from None
    except (LookupError, ValueError):
        raise BadInput(f"there is no encoding {quoted(used)}; try one such as cp1250") from None
    guess = used if used in _WINDOWS and not encoding else None
    if guess and (word := re.search(r"\w{0,20}[^\0-\x7f]\w*", text)):
        doubt = f"it is not UTF-8, and the encoding {guess} gives {quoted(word[0])}"
        warn(shown(path), f"{doubt}; if that is wrong, save it as UTF-8 or name its encoding")
    return re.sub(r"(?m)^```\w* *$", "", text), guess  # A table from a chat comes in a fence.


def read_bytes(path: File) -> bytes:
    """A file's content, up to the limit. Read by Python, so a game's loader sees it is needed."""
    try:
        if typed_path(path).is_dir():
            raise bad_file(path, "this is a folder; name a CSV or text file")
        with typed_path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, ValueError):
        raise bad_file(path, "there is no such file") from None
    except OSError as error:
        raise bad_file(path, f"the file cannot be read ({error.strerror})") from None
    if len(data) > MAX_BYTES:
        raise bad_file(path, f"the file is larger than {MAX_BYTES // 2**20} MB, which is the limit")
    return data


def _tidy_lines(text: str) -> str:
    if "\n" not in text or earlier.reading():
        return tidy(text)
    return "\n".join(map(tidy, text.split("\n"))).strip()


def _separator(text: str) -> str:
    """The separator that is in the most rows, then the most evenly, then least like prose."""
    unquoted = re.sub(r'(?<![^,;\s])"(?:[^"]|"")*+"', "x", text[:65536])
    lines = [line.strip() for line in unquoted.split("\n") if line.strip()]

    def fit(separator: str) -> tuple[int, int, int]:
        counts = Counter(line.count(separator) for line in lines if separator in line)
        unspaced = unquoted.count(separator) - unquoted.count(separator + " ")
        if separator != "," and not unspaced and counts.total() * 2 < len(lines):
            return -1, 0, 0  # Punctuation in a few cells of a single column.
        return counts.total(), max(counts.values(), default=0), unspaced

    best = max("\t;,", key=fit)
    return best if fit(best)[0] or fit(best)[2] else ","


def _records(text: str, separator: str, path: File) -> Iterator[list[str]]:
    # Only a strict reader notices an unclosed quote, and it allows no space after a closed one.
    text = re.sub(rf'" +(?={re.escape(separator)}|\n|\Z)', '"', text.replace("\xa0", " "))
    lines = StringIO(text).readlines()
    csv.field_size_limit(MAX_BYTES)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    row = 0
    while (start := reader.line_num) < len(lines):
        row += 1
        try:
            yield next(reader)
        except csv.Error:
            # A quotation may be only the start of a cell, as in: "Never" she said.
            cells = [cell.strip() for cell in lines[start].split(separator)]
            if reader.line_num > start + 1 or any(c.count('"') % 2 for c in cells if c[:1] == '"'):
                cause = 'a quote (") opens a cell and does not close it; close or remove it'
                raise bad_file(path, cause, row) from None
            yield [re.sub(r'^"([^"]*)"$', r"\1", cell) for cell in cells]
