"""Lines and rows of clean text, whatever the encoding, line ending or separator."""

import codecs
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple, TypeVar

from tablekit.core.errors import BadInput
from tablekit.core.text import quoted
from tablekit.files.encodings import WESTERN, code_pages, decoded, telling_word, unicode_encoding
from tablekit.files.paths import typed_path
from tablekit.files.problems import File, bad_file, shown, warn

T = TypeVar("T")
Rows = dict[int, list[str]]
"""Non-blank rows, by the number that a spreadsheet shows beside each. None ends in empty cells."""

MAX_MEGABYTES = 20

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
    separator: str = ","
    is_even: bool = True
    """Whether all its rows are equally long, as they are not if a separator has split a cell."""

    def at(self, row: int | None) -> str:
        """Where a row is, for messages."""
        return f"{self.place}, row {row}" if row else self.place

    def error(self, cause: str, row: int | None = None) -> BadInput:
        """The error for a sheet that cannot be used."""
        return BadInput(f"{self.at(row)}: {cause}")


class FileText(NamedTuple):
    """A file's text, with no control characters but white space, and Unix line endings."""

    content: str
    guessed: str | None = None
    """The encoding, if it had to be guessed."""
    doubt: str = ""


def read_lines(path: File, *, limit: int, encoding: str | None = None) -> list[str]:
    """The non-blank lines of a text file, stripped. Refuses more than `limit` of them."""
    lines = at_most(limit, re.finditer(r"\S.*", _read_text(path, encoding)), "lines", path)
    return [tidy(line[0]) for line in lines]


def read_rows(
    path: File, *, limit: int, separator: str | None = None, encoding: str | None = None
) -> list[list[str]]:
    """The non-blank rows of a CSV file, as stripped cells with no empty ones at the end.

    Unless a `separator` is given, commas, semicolons or tabs may separate the cells. A line
    break within a quoted cell becomes a space. Refuses more than `limit` rows.
    """
    return list(csv_sheet(_read_text(path, encoding), path, limit, separator).rows.values())


def csv_sheet(text: str, path: File, limit: int, separator: str | None = None) -> Sheet:
    """What `read_rows` reads, with the rows' numbers and the separator."""
    if declared := re.match(r'(?i)\s*"?sep=([^\w\n"])"?[,;\t ]*$', text, re.MULTILINE):
        separator, text = declared[1], text[declared.end() + 1 :]
    separator = separator or _separator(text)
    rows = at_most(limit, _rows(text, separator, path), "rows", path)
    is_even = len({len(cells) for _, cells in rows}) == 1
    return Sheet({row: trimmed(cells) for row, cells in rows}, shown(path), "", separator, is_even)


def at_most(limit: int, found: Iterable[T], what: str, path: File) -> list[T]:
    """All that was found, unless that is nothing or too much."""
    kept = list(islice(found, limit + 1))
    if not kept:
        raise bad_file(path, "the file is empty")
    if len(kept) > limit:
        raise bad_file(path, f"the file has more than {limit:,} {what}, which is the limit")
    return kept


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


def text_of(data: bytes, path: File, encoding: str | None, is_western: bool = False) -> FileText:
    """A file's bytes as text. With `is_western`, Windows-1252 is the guess wherever it fits."""
    for signature, kind in _DOCUMENTS.items():
        if data.startswith(signature):
            raise bad_file(path, f"this is {kind}; {_SAVE_AS_CSV}")
    known = _checked(encoding, data, path) if encoding else unicode_encoding(data)
    pages = [] if known else code_pages(data)
    for page in [known] if known else [WESTERN] * is_western + pages:
        if (text := decoded(data, page)) is not None and not _is_binary(text):
            break
    else:
        raise bad_file(path, f"this is not text in an encoding that we can read; {_SAVE_AS_CSV}")
    text = visible(text)
    if "```" in text:  # The fence around a table pasted from a chat.
        text = re.sub(r"(?m)^```\w* *$", "", text)
    return FileText(text) if known else FileText(text, page, _doubt(data, page, pages))


def _read_text(path: File, encoding: str | None) -> str:
    text = text_of(read_bytes(path), path, encoding, is_western=True)
    if text.doubt:
        warn(shown(path), text.doubt)
    return text.content


def _checked(encoding: str, data: bytes, path: File) -> str:
    """The encoding that was named, unless the file has since been saved as Unicode."""
    try:
        b"a".decode(encoding, "ignore")
    except (LookupError, ValueError):
        raise BadInput(f"there is no encoding {quoted(encoding)}; try one such as cp1250") from None
    found = unicode_encoding(data)
    if found and not codecs.lookup(encoding).name.startswith(("utf-16", "utf-32", "iso2022")):
        return found
    if decoded(data, encoding) is None:
        raise bad_file(path, f"this is not in the encoding {encoding}; {_SAVE_AS_CSV}")
    return encoding


def _doubt(data: bytes, guess: str, pages: list[str]) -> str:
    if not (word := telling_word(data, guess)):
        return ""
    reading = word.decode(guess, "replace")
    doubt = f"its encoding is not UTF-8, and the guess {guess} gives {quoted(reading)}"
    advice = "if that is wrong, save it as UTF-8 or name its encoding"
    if pages and (better := word.decode(pages[0], "replace")) != reading:
        advice += f" (encoding={pages[0]!r} gives {quoted(better)})"
    return f"{doubt}; {advice}"


def read_bytes(path: File) -> bytes:
    """A file's content, up to the limit. Read by Python, so a game's loader sees it is needed."""
    most = MAX_MEGABYTES * 1024 * 1024
    try:
        if typed_path(path).is_dir():
            raise bad_file(path, "this is a folder; name a CSV or text file")
        with typed_path(path).open("rb") as file:
            data = file.read(most + 1)
    except (FileNotFoundError, ValueError):
        raise bad_file(path, "there is no such file") from None
    except OSError as error:
        raise bad_file(path, f"the file cannot be read ({error.strerror})") from None
    if len(data) > most:
        raise bad_file(path, f"the file is larger than {MAX_MEGABYTES} MB, which is the limit")
    return data


def _is_binary(text: str) -> bool:
    start = text[:4096].rstrip("\0")
    return len(re.findall(f"[{_CONTROLS}]", start)) > 8 + len(start) // 20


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


def _rows(text: str, separator: str, path: File) -> Iterator[tuple[int, list[str]]]:
    # Not the csv module: strict, it refuses a space after a closing quote; lax, it lets an
    # unclosed quote swallow the rows below.
    mark = re.escape(separator)
    spaces = rf"[^\S\n{mark}]*+"
    cell = re.compile(rf'(?:{spaces}"((?:[^"]++|"")*+)"{spaces}|([^\n{mark}]*+))({mark}|\n)')
    blank_row = re.compile(rf"(?:[^\S\n]|{mark})*+\n")
    text += "\n"
    at = number = 0
    while at < len(text):
        number += 1
        if blank := blank_row.match(text, at):
            at = blank.end()
            continue
        cells = []
        for found in cell.finditer(text, at):
            inside, plain, end = found.groups()
            if plain and plain.lstrip().startswith('"') and plain.count('"') % 2:
                cause = 'a quote (") opens a cell and does not close it; close or remove it'
                raise bad_file(path, cause, number)
            cells.append(tidy(plain if inside is None else inside.replace('""', '"')))
            if end == "\n":
                at = found.end()
                break
        if any(cells):
            yield number, cells
