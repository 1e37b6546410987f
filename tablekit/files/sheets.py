"""The rows of a CSV file, a workbook or a JSON file, told apart by what is in them."""

import re
from collections.abc import Sequence

from tablekit.core.text import folded, unknown
from tablekit.files.json_sheets import json_sheets
from tablekit.files.problems import File, bad_file
from tablekit.files.text import Sheet, at_most, csv_sheet, read_bytes, text_of
from tablekit.files.workbooks import is_workbook, workbook_sheets


def read_sheets(
    path: File, *, limit: int, encoding: str | None = None
) -> dict[str, list[list[str]]]:
    """The rows of each sheet of a workbook, or list of a JSON file, as `read_rows` gives them.

    A CSV file is one sheet, called "". Refuses a sheet of more than `limit` rows.
    """
    sheets, _ = open_book(path, limit, encoding, spread=True)
    return {each.name: at_most(limit, each.lines(), "rows", path) for each in sheets}


def open_book(
    path: File, limit: int, encoding: str | None, wanted: Sequence[str] = (), spread: bool = False
) -> tuple[list[Sheet], str | None]:
    """A file's filled sheets, or those that are `wanted`, and its encoding if that is a guess."""
    data, guess = read_bytes(path), None
    if is_workbook(data):
        sheets = workbook_sheets(data, path, limit, wanted)
    else:
        text, guess = text_of(data, path, encoding)
        if re.match(r"(?i)\s*<(?:\?xml|!doctype|html|table)", text):
            raise bad_file(path, "this is a web page or XML; save it as CSV or xlsx")
        if (lists := json_sheets(text, path, limit, spread)) is None:
            return [csv_sheet(text, path, limit)], guess
        sheets = lists
    if not (sheets := [each for each in sheets if each.rows]):
        raise bad_file(path, "the file is empty")
    chosen = {each.name: each for each in (_called(name, sheets, path) for name in wanted)}
    return list(chosen.values()) or sheets, guess


def _called(name: str, sheets: list[Sheet], path: File) -> Sheet:
    named = [each for each in sheets if each.name == name]
    named = named or [each for each in sheets if folded(each.name) == folded(name)]
    if not named:
        raise bad_file(path, unknown("sheet", name, [each.name for each in sheets]))
    return named[0]
