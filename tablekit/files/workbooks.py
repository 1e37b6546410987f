"""The sheets of an xlsx, xls or ods file. Calamine reads them, once we know that it safely can."""

import re
import zlib
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from itertools import islice
from typing import TYPE_CHECKING
from zipfile import BadZipFile, ZipFile

from tablekit.core.errors import BadInput
from tablekit.core.text import quoted
from tablekit.files.problems import File, bad_file, shown, warn
from tablekit.files.text import Rows, Sheet, tidy, trimmed, visible

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

MAX_SHEETS = 100
MAX_CELLS = 2_000_000
"""In the rectangles from A1 that hold each sheet's filled cells, which calamine lays out whole."""
MAX_UNPACKED_MEGABYTES = 50
UNSAVED_FORMULA = "#UNSAVED!"

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ODS = b"application/vnd.oasis.opendocument.spreadsheet"
_ADVICE = "save it as CSV, or again as xlsx"
_MAYBE_THOUSANDS = r"-?[1-9][0-9]{0,2}\.[0-9]{3}"
_XLS_ERROR = (  # A BOOLERR record, or a FORMULA record whose result is an error.
    rb"(?s)\x05\x02\x08\x00(..).\x00..[\x07\x0f\x17\x1d\x24\x2a]\x01"
    rb"|\x06\x00..(..).\x00..\x02\x00[\x07\x0f\x17\x1d\x24\x2a]\x00\x00\x00\xff\xff"
)
_Merges = list[tuple[tuple[int, int], tuple[int, int]]]
"""The first and last cell of each merged range."""


def is_workbook(data: bytes) -> bool:
    """Whether a file begins as workbooks do, whatever its name."""
    return data.startswith((_ZIP, _OLD_OFFICE)) or _is_flat(data)


def workbook_sheets(data: bytes, path: File, limit: int, wanted: str | None = None) -> list[Sheet]:
    """The sheets that have something in them, but for hidden ones that are not `wanted`.

    Each is cut off once it has more than `limit` rows, since it may not be the one that is needed.
    """
    import python_calamine as calamine

    data = _zipped(data) if _is_flat(data) else data
    try:
        book = calamine.load_workbook(BytesIO(_repacked(data, path) if data[:4] == _ZIP else data))
        if len(book.sheet_names) > MAX_SHEETS:
            raise bad_file(path, f"the workbook has more than {MAX_SHEETS} sheets, the limit")
        sheets, room = [], MAX_CELLS
        for each in book.sheets_metadata:
            is_shown = each.visible == calamine.SheetVisibleEnum.Visible or each.name == wanted
            if is_shown and each.typ == calamine.SheetTypeEnum.WorkSheet:
                (sheet, merges), name = _opened(book, each.name), tidy(visible(each.name))
                room -= _checked(*(last + 1 for last in sheet.end or (0, 0)), room=room, path=path)
                place = shown(path) + (f", sheet {quoted(name)}" if book.sheet_names[1:] else "")
                sheets.append(Sheet(_rows(sheet, merges, limit, place), place, name))
    except calamine.PasswordError:
        raise bad_file(path, "the workbook has a password; save a copy without one") from None
    except BaseException as error:
        # Where Rust panics at a damaged file, what is raised is no Exception.
        damage = (calamine.CalamineError, BadZipFile, zlib.error, EOFError, OSError, ValueError)
        if isinstance(error, (*damage, RuntimeError)) or type(error).__name__ == "PanicException":
            kind = "an xlsx or ods" if data[:4] == _ZIP else "an Excel"
            raise bad_file(path, f"this is damaged, or is not {kind} workbook; {_ADVICE}") from None
        raise
    if data[:4] == _OLD_OFFICE and (failed := re.search(_XLS_ERROR, data)):
        row = int.from_bytes(failed[1] or failed[2], "little") + 1
        warn(shown(path), f"a formula in row {row} failed, and is read as empty; correct it")
    return [sheet for sheet in sheets if sheet.rows]


def _is_flat(data: bytes) -> bool:
    """Whether it is a fods file: ods as plain XML, for keeping under version control."""
    return data.startswith(b"<?xml") and _ODS + b'"' in data[:8192]


def _zipped(flat: bytes) -> bytes:
    with ZipFile(packed := BytesIO(), "w") as book:
        book.writestr("mimetype", _ODS)
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr("content.xml", flat)
    return packed.getvalue()


def _opened(book: "CalamineWorkbook", name: str) -> tuple["CalamineSheet", _Merges]:
    from python_calamine import MergedCellsNotSupported

    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # It is an ods file.
        return book.get_sheet_by_name(name, load_merged_cells=False), []
    return sheet, sheet.merged_cell_ranges


def _rows(sheet: "CalamineSheet", merges: _Merges, limit: int, place: str) -> Rows:
    grid = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in merges:
        # A cell merged down several rows is meant for each of them.
        for row in grid[top + 1 : bottom + 1]:
            row[left : left + 1] = grid[top][left : left + 1]
    texts = (cell for row in grid[:limit] for cell in row if isinstance(cell, str) and "." in cell)
    if typed := next((cell for cell in texts if re.fullmatch(_MAYBE_THOUSANDS, cell)), None):
        advice = "if the point marks thousands, remove it"
        warn(place, f"the text {quoted(typed)} is read as the number {float(typed):g}; {advice}")
    rows = (trimmed([cell_text(cell) if cell != "" else "" for cell in row]) for row in grid)
    return dict(islice(((n, cells) for n, cells in enumerate(rows, 1) if cells), limit + 1))


def cell_text(value: object) -> str:
    """A cell as its CSV would have it."""
    if isinstance(value, float):
        return f"{value:.15g}"  # As a spreadsheet shows it: 0.1 + 0.2 is 0.3.
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if value is None else tidy(visible(str(value)))


def _checked(rows: int, columns: int, *, room: int, path: File) -> int:
    if rows * columns > room:
        reach = f"a sheet reaches row {rows:,} and column {columns:,}"
        raise bad_file(path, f"{reach}, which passes the limit of {MAX_CELLS:,} cells")
    return rows * columns


def _repacked(data: bytes, path: File) -> bytes:
    """The workbook without its pictures, within the limits, and with failed formulas as text.

    Calamine gives an empty cell for those, and ends the process if a sheet is too large.
    """
    copy = BytesIO()
    with ZipFile(BytesIO(data)) as old, ZipFile(copy, "w") as new:
        parts = {
            part.filename: part
            for part in old.infolist()
            if part.filename.lower().endswith((".xml", ".rels", "mimetype"))
        }
        if sum(part.file_size for part in parts.values()) > MAX_UNPACKED_MEGABYTES * 1024 * 1024:
            raise _too_large(path)
        for name, part in parts.items():
            with old.open(part) as file:
                xml = file.read(part.file_size)
            if name == "content.xml":
                for rows, columns in _ods_sizes(xml):
                    _checked(rows, columns, room=MAX_CELLS, path=path)
                xml = re.sub(rb'office:string-value=""(?=[^<>]*:value-type="error")', b"", xml)
            elif b"sheetData" in xml:
                _checked(*_xlsx_size(xml), room=MAX_CELLS, path=path)
                xml = _with_errors_as_text(xml)
            new.writestr(name, xml)
    return copy.getvalue()


def _too_large(path: File) -> BadInput:
    size = f"{MAX_UNPACKED_MEGABYTES} MB"
    return bad_file(path, f"the workbook unpacks to more than {size}, which is the limit")


def _xlsx_size(xml: bytes) -> tuple[int, int]:
    filled = re.findall(rb"""[<:]c\s[^<>]*?\br=["']([A-Za-z]+)([0-9]+)[^<>]*+(?<!/)>""", xml)
    columns = 0
    for letter in max({c.upper() for c, _ in filled}, key=lambda c: (len(c), c), default=b"")[:9]:
        columns = columns * 26 + letter - ord("A") + 1
    return max((int(row[:18]) for _, row in filled), default=0), columns


def _with_errors_as_text(xml: bytes) -> bytes:
    if b't="e"' not in xml and b"</f>" not in xml:
        return xml
    xml = re.sub(rb'([<:]c\s[^<>]*?\bt=)"e"', rb'\1"str"', xml)
    # A program that writes a formula does not work it out.
    unsaved = rb'<c (r="\w+")(?![^<>]*t="str")[^<>]*><f[^<>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
    return re.sub(unsaved, rb'<c \1 t="str"><v>%s</v></c>' % UNSAVED_FORMULA.encode(), xml)


def _ods_sizes(xml: bytes) -> Iterator[tuple[int, int]]:
    """How far each sheet's filled cells reach. An ods file gives a run of equal cells as one."""
    row = column = rows = columns = 0
    for tag in re.finditer(rb"<table:(?:covered-)?table(-row|-cell|)(?=[\s/>])([^<>]*)>", xml):
        repeats = re.search(rb"""-repeated=["']([0-9]{1,18})""", tag[2])
        times = int(repeats[1]) if repeats else 1
        if tag[1] == b"-row":
            row, column = row + times, 0
        elif tag[1] == b"-cell":
            column += times
            if b"value" in tag[2] or b"formula" in tag[2]:
                rows, columns = row, max(columns, column)
        else:
            yield rows, columns
            row = rows = columns = 0
    yield rows, columns
