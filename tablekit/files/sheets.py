"""The rows of a CSV file, a workbook or a JSON file, told apart by what is in them."""

import re
from typing import NamedTuple

from tablekit.core.text import folded, unknown
from tablekit.files.json_sheets import json_sheets
from tablekit.files.problems import File, bad_file, shown, warn
from tablekit.files.text import FileText, Sheet, at_most, csv_sheet, read_bytes, text_of
from tablekit.files.workbooks import is_workbook, workbook_sheets


class SheetFile(NamedTuple):
    """A file's sheets that have something in them."""

    sheets: list[Sheet]
    text: FileText = FileText("")
    is_csv: bool = False


def read_sheets(
    path: File, *, limit: int, encoding: str | None = None
) -> dict[str, list[list[str]]]:
    """The rows of each sheet of a workbook, or list of a JSON file, as `read_rows` gives them.

    A CSV file is one sheet, called "". Refuses a sheet of more than `limit` rows.
    """
    book = open_book(read_bytes(path), path, limit, encoding=encoding, spread=True)
    if book.text.doubt:
        warn(shown(path), book.text.doubt)
    return {each.name: at_most(limit, each.rows.values(), "rows", path) for each in book.sheets}


def open_book(
    data: bytes,
    path: File,
    limit: int,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    is_western: bool = False,
    spread: bool = False,
) -> SheetFile:
    """All of a file's sheets, or the one that is named. `limit` stops a long file early."""
    if is_workbook(data):
        book = SheetFile(workbook_sheets(data, path, limit, sheet))
    else:
        text = text_of(data, path, encoding, is_western)
        if re.match(r"(?i)\s*<(?:\?xml|!doctype|html|table)", text.content):
            raise bad_file(path, "this is a web page or XML; save it as CSV or xlsx")
        if (lists := json_sheets(text.content, path, limit, spread)) is None:
            return SheetFile([csv_sheet(text.content, path, limit)], text, is_csv=True)
        book = SheetFile(lists, text)
    if not book.sheets:
        raise bad_file(path, "the file is empty")
    if sheet is None:
        return book
    named = [each for each in book.sheets if each.name == sheet]
    named = named or [each for each in book.sheets if folded(each.name) == folded(str(sheet))]
    if not named:
        raise bad_file(path, unknown("sheet", sheet, [each.name for each in book.sheets]))
    return book._replace(sheets=named[:1])
