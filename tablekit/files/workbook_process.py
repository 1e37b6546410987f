"""The process that reads a workbook. It answers with the sheets, or with why it cannot."""

import pickle
import re
import sys
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

import python_calamine as calamine

from tablekit.core.errors import BadInput
from tablekit.core.text import folded, quoted
from tablekit.files import earlier
from tablekit.files.markup import CellGrid, amend_ods, amend_xlsx
from tablekit.files.text import MAX_CELLS, MAX_SHEETS, Sheet, cell_text, trimmed
from tablekit.files.workbooks import ODS, TOO_LARGE

MAX_UNPACKED_MEGABYTES = 50


def _sheets(data: bytes, file: str, limit: int, wanted: list[str]) -> list[Sheet]:
    data = _zipped(data) if data.startswith(b"<?xml") else data
    parts = ZipFile(BytesIO(data)) if data.startswith(b"PK") else None
    unpacked = (p.file_size for p in parts.infolist() if p.filename[-4:] == ".xml") if parts else []
    if sum(unpacked) > MAX_UNPACKED_MEGABYTES * 2**20:
        raise BadInput(f"it unpacks to more than {MAX_UNPACKED_MEGABYTES} MB, which is the limit")
    book = calamine.load_workbook(BytesIO(data))
    is_ods = bool(parts and "content.xml" in parts.namelist())
    grids = _grids(book, wanted, is_ods)
    if parts and not earlier.reading():
        (amend_ods if is_ods else amend_xlsx)(grids, parts)
    sheets = []
    for name, (grid, merges, pictures) in grids.items():
        for (top, left), (bottom, _) in merges:  # A cell merged downwards is meant for each row.
            for row in grid[top + 1 : bottom + 1]:
                row[left : left + 1] = grid[top][left : left + 1]
        place = file + (f", sheet {quoted(cell_text(name))}" if book.sheet_names[1:] else "")
        rows = enumerate((trimmed([cell_text(cell) for cell in row]) for row in grid), 1)
        filled = islice(((number, cells) for number, cells in rows if cells), limit + 1)
        is_sure = bool(earlier.reading()) or not _has_typed_point(grid)
        sheets.append(Sheet(dict(filled), place, cell_text(name), is_sure, pictures=pictures))
    return sheets


def _zipped(flat: bytes) -> bytes:
    with ZipFile(packed := BytesIO(), "w") as book:
        book.writestr("mimetype", ODS)
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr("content.xml", flat)
    return packed.getvalue()


def _grids(book: calamine.CalamineWorkbook, wanted: list[str], is_ods: bool) -> dict[str, CellGrid]:
    if len(book.sheet_names) > MAX_SHEETS:
        raise BadInput(f"the workbook has more than {MAX_SHEETS} sheets, which is the limit")
    grids, room = {}, MAX_CELLS
    for each in book.sheets_metadata:
        is_shown = each.visible == calamine.SheetVisibleEnum.Visible or folded(each.name) in map(
            folded, wanted
        )
        if is_shown and each.typ == calamine.SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(each.name, load_merged_cells=not is_ods)
            bottom, right = sheet.end or (0, 0)
            if (room := room - (bottom + 1) * (right + 1)) < 0:
                raise BadInput(TOO_LARGE)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=not earlier.reading())
            values = [[_value(cell) for cell in row] for row in rows]
            grids[each.name] = CellGrid(values, [] if is_ods else sheet.merged_cell_ranges, {})
    return grids


def _value(cell: Any) -> Any:
    return cell.value if isinstance(cell, calamine.CellError) else cell


def _has_typed_point(grid: list[list[Any]]) -> bool:
    """Whether a cell such as 1.250 is text, in which the point may mark thousands."""
    texts = (cell for row in grid for cell in row if isinstance(cell, str) and "." in cell)
    return any(re.fullmatch(r"-?[1-9][0-9]{0,2}\.[0-9]{3}", text) for text in texts)


def _answer() -> list[Sheet] | str:
    try:
        request, way = pickle.load(sys.stdin.buffer)
        with earlier.read_with(way):
            return _sheets(*request)
    except BadInput as error:
        return str(error)
    except calamine.PasswordError:
        return "the workbook has a password; save a copy without one"
    except BaseException as error:  # Where Rust panics, what is raised is no Exception.
        if isinstance(error, MemoryError) or "limit exceeded" in str(error):
            return TOO_LARGE
        return "this is damaged, or is not a workbook; save it as CSV, or again as xlsx"


if __name__ == "__main__":
    pickle.dump(_answer(), sys.stdout.buffer)
