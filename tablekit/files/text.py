"""Lines and rows of clean text, whatever the encoding, line ending or separator."""

import codecs
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeVar

from tablekit.core.errors import BadInput
from tablekit.files.paths import typed_path

T = TypeVar("T")
File = str | PathLike[str]

MAX_MEGABYTES = 20

_DOCUMENTS = {
    b"PK\x03\x04": "a spreadsheet or document (xlsx, ods, numbers or docx)",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"{\\rtf": "a rich text (rtf) document",
    b"%PDF-": "a PDF",
}
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # First, because it starts with UTF-16's mark.
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_SAVE_AS_CSV = "save it as CSV or plain text, in UTF-8"
_CONTROLS = r"\x00-\x08\x0e-\x1f\x7f-\x9f"
# Soft hyphens, zero-width spaces and marks of direction. Joiners stay: emoji need them.
_INVISIBLES = r"\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"


class Sheet(NamedTuple):
    """A file's non-blank rows, by the number that a spreadsheet shows beside each."""

    rows: dict[int, list[str]]
    separator: str


def read_lines(path: File, *, limit: int) -> list[str]:
    """The non-blank lines of a text file, stripped. Refuses more than `limit` of them."""
    lines = _at_most(limit, re.finditer(r"\S.*", _read_text(path)), "lines", path)
    return [_tidy(line[0]) for line in lines]


def read_rows(path: File, *, limit: int, separator: str | None = None) -> list[list[str]]:
    """The non-blank rows of a CSV file, as stripped cells with no empty ones at the end.

    Unless a `separator` is given, commas, semicolons or tabs may separate the cells. A line
    break within a quoted cell becomes a space. Refuses more than `limit` rows.
    """
    return list(read_table(path, limit=limit, separator=separator).rows.values())


def read_table(path: File, *, limit: int, separator: str | None = None) -> Sheet:
    """What `read_rows` reads, with the rows' numbers and the separator."""
    text = _read_text(path)
    if declared := re.match(r'(?i)\s*"?sep=([^\w\n"])"?[,;\t ]*$', text, re.MULTILINE):
        separator, text = declared[1], text[declared.end() + 1 :]
    separator = separator or _separator(text)
    return Sheet(dict(_at_most(limit, _rows(text, separator, path), "rows", path)), separator)


def bad_file(path: File, cause: str, row: int | None = None) -> BadInput:
    """The error for a file that cannot be used: one line with its name and the cause."""
    name = "".join(char if char.isprintable() else "?" for char in str(Path(path)))
    return BadInput(f"{name}, row {row}: {cause}" if row else f"{name}: {cause}")


def _at_most(limit: int, found: Iterable[T], what: str, path: File) -> list[T]:
    kept = list(islice(found, limit + 1))
    if not kept:
        raise bad_file(path, "the file is empty")
    if len(kept) > limit:
        raise bad_file(path, f"the file has more than {limit:,} {what}, which is the limit")
    return kept


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _read_text(path: File) -> str:
    """The file's text, with no control characters but white space, and Unix line endings."""
    data = _read_bytes(path)
    for signature, kind in _DOCUMENTS.items():
        if data.startswith(signature):
            raise bad_file(path, f"this is {kind}; {_SAVE_AS_CSV}")
    text = _decode(data)
    if text is None or _is_binary(text):
        raise bad_file(path, f"this is not text in an encoding that we can read; {_SAVE_AS_CSV}")
    for ending in ("\r\n", "\r", "\x85", "\u2028", "\u2029"):
        text = text.replace(ending, "\n")
    if "```" in text:  # The fence around a table pasted from a chat.
        text = re.sub(r"(?m)^```\w* *$", "", text)
    # Colours copied from a terminal go whole, or "[31m" would stay behind.
    return re.sub(rf"\x1b\[[0-9;]*[A-Za-z]|[{_CONTROLS}{_INVISIBLES}]", "", text)


def _read_bytes(path: File) -> bytes:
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


def _decode(data: bytes) -> str | None:
    for encoding in _likely_encodings(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return [encoding]
    # In any language, UTF-16 gives its spaces and line ends a zero byte, always on one side.
    start = data[:4096]
    lean = start[1::2].count(0) - start[::2].count(0)
    if abs(lean) > max(1, len(start) // 50):
        return ["utf-16-le" if lean > 0 else "utf-16-be"]
    return ["utf-8", "cp1252"]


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
            quoted, plain, end = found.groups()
            if plain and plain.lstrip().startswith('"') and plain.count('"') % 2:
                cause = 'a quote (") opens a cell and does not close it; close or remove it'
                raise bad_file(path, cause, number)
            cells.append(_tidy(plain if quoted is None else quoted.replace('""', '"')))
            if end == "\n":
                at = found.end()
                break
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells
