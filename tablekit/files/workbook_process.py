"""The process that reads a workbook. It answers with the sheets, or with why it cannot.

Calamine gives the values. What it does not pass on is read from the XML of an xlsx or ods file.
"""

import pickle
import posixpath
import re
import sys
from collections.abc import Iterator
from io import BytesIO
from itertools import islice, product
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

import python_calamine as calamine

from tablekit import BadInput
from tablekit.core.text import folded, quoted
from tablekit.files import earlier
from tablekit.files.text import MAX_CELLS, MAX_SHEETS, Sheet, cell_text, trimmed
from tablekit.files.workbooks import ODS, TOO_LARGE, UNSAVED_FORMULA

MAX_UNPACKED_MEGABYTES = 50

_WORKBOOK = "xl/workbook.xml"

_Address = tuple[int, int]
"""A row and a column, from 0."""


class _Grid(NamedTuple):
    """A sheet's values, the first and last cell of each merged range, and its cells' pictures."""

    rows: list[list[Any]]
    merges: list[tuple[_Address, _Address]]
    pictures: dict[str, bytes]

    def put(self, row: int, column: int, value: object) -> None:
        """Set a cell, which may be beyond those that are filled."""
        self.rows.extend([] for _ in range(len(self.rows), row + 1))
        self.rows[row] += [""] * (column + 1 - len(self.rows[row]))
        self.rows[row][column] = value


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
        (_amend_ods if is_ods else _amend_xlsx)(grids, parts)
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


def _grids(book: calamine.CalamineWorkbook, wanted: list[str], is_ods: bool) -> dict[str, _Grid]:
    if len(book.sheet_names) > MAX_SHEETS:
        raise BadInput(f"the workbook has more than {MAX_SHEETS} sheets, which is the limit")
    grids, room = {}, MAX_CELLS
    for each in book.sheets_metadata:
        is_shown = each.visible == calamine.SheetVisibleEnum.Visible
        is_shown |= folded(each.name) in map(folded, wanted)
        if is_shown and each.typ == calamine.SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(each.name, load_merged_cells=not is_ods)
            bottom, right = sheet.end or (0, 0)
            if (room := room - (bottom + 1) * (right + 1)) < 0:
                raise BadInput(TOO_LARGE)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=not earlier.reading())
            values = [
                [c.value if isinstance(c, calamine.CellError) else c for c in r] for r in rows
            ]
            grids[each.name] = _Grid(values, [] if is_ods else sheet.merged_cell_ranges, {})
    return grids


def _has_typed_point(grid: list[list[Any]]) -> bool:
    """Whether a cell such as 1.250 is text, in which the point may mark thousands."""
    texts = (cell for row in grid for cell in row if isinstance(cell, str) and "." in cell)
    return any(re.fullmatch(r"-?[1-9][0-9]{0,2}\.[0-9]{3}", text) for text in texts)


def _amend_xlsx(grids: dict[str, _Grid], book: ZipFile) -> None:
    """Put in percent signs and pictures, and mark the formulas that were saved with no value."""
    parts, percentages, pictures = _targets(book, _WORKBOOK), _percentages(book), _pictures(book)
    for _, sheet in _elements(book, _WORKBOOK, "sheet"):
        if (grid := grids.get(sheet["name"])) is None:
            continue
        for element, cell in _elements(book, parts[sheet["id"]], "c"):
            value, kind = element.findtext("{*}v"), cell.get("t", "n")
            if "r" not in cell:
                continue
            if (picture := pictures.get(cell.get("vm", ""))) is not None:
                if (name := posixpath.basename(picture)) and name not in grid.pictures:
                    grid.pictures[name] = book.read(picture)
                grid.put(*_place(cell["r"]), name)
            elif value and kind == "n" and cell.get("s", "0") in percentages:
                grid.put(*_place(cell["r"]), _percentage(value))
            elif not value and kind != "str" and element.find("{*}f") is not None:
                grid.put(*_place(cell["r"]), UNSAVED_FORMULA)


def _amend_ods(grids: dict[str, _Grid], book: ZipFile) -> None:
    """Put in percent signs, merged ranges and the formulas that failed."""
    for table, sheet in _elements(book, "content.xml", "table"):
        if (grid := grids.get(sheet.get("name", ""))) is None:
            continue
        for rows, line in _runs(table.iterfind(".//{*}table-row"), "number-rows-repeated"):
            for columns, element in _runs(iter(line), "number-columns-repeated"):
                cell = _attributes(element)
                if (height := int(cell.get("number-rows-spanned", 1))) > 1:
                    grid.merges.append(((rows[0], columns[0]), (rows[0] + height - 1, columns[0])))
                if (kind := cell.get("value-type")) in ("error", "percentage"):
                    is_error = kind == "error"
                    text = element.findtext("{*}p") if is_error else _percentage(cell["value"])
                    for row, column in product(rows, columns):
                        grid.put(row, column, text)


def _percentage(value: str) -> str:
    return f"{float(value) * 100:.15g}%"


def _percentages(book: ZipFile) -> set[str]:
    """The styles that show a number as a percentage. A % in quotes is only a letter."""
    formats = {"9", "10"} | {
        each["numFmtId"]
        for _, each in _elements(book, "xl/styles.xml", "numFmt")
        if "%" in re.sub(r'"[^"]*"|[\\_*].', "", each.get("formatCode", ""))
    }
    lists = _elements(book, "xl/styles.xml", "cellXfs")
    styles = [style.get("numFmtId") for styles, _ in lists for style in styles]
    return {str(number) for number, style in enumerate(styles) if style in formats}


def _pictures(book: ZipFile) -> dict[str, str]:
    """The part that holds each picture placed in a cell, by that cell's `vm`; "" for a web address.

    A cell points to its metadata, that to a rich value, and that to a relationship.
    """

    def listed(part: str, tag: str, key: str) -> list[str]:
        return [each.get(key, "") for _, each in _elements(book, f"xl/{part}.xml", tag)]

    targets = _targets(book, "xl/richData/richValueRel.xml")
    links = listed("richData/richValueRel", "rel", "id")
    structures = _elements(book, "xl/richData/rdrichvaluestructure.xml", "s")
    shapes = [[key.get("n") for key in structure] for structure, _ in structures]
    parts: dict[str, str] = {}
    for number, (values, rich) in enumerate(_elements(book, "xl/richData/rdrichvalue.xml", "rv")):
        texts = [value.text for value in values.iterfind("{*}v")]
        fields = dict(zip(shapes[int(rich["s"])], texts, strict=False))
        if link := fields.get("_rvRel:LocalImageIdentifier"):
            parts[str(number)] = targets[links[int(link)]]
        elif "WebImageIdentifier" in fields:
            parts[str(number)] = ""
    rich_values = dict(enumerate(listed("metadata", "rvb", "i")))
    metadata = _elements(book, "xl/metadata.xml", "valueMetadata")
    cells = [rich_values.get(int(block[0].get("v", 0))) for each, _ in metadata for block in each]
    return {str(vm): parts[rich] for vm, rich in enumerate(cells, 1) if rich in parts}


def _elements(book: ZipFile, part: str, tag: str) -> Iterator[tuple[Element, dict[str, str]]]:
    """Those of one kind, with their attributes. Each is dropped once it has been seen."""
    if name := next((name for name in book.namelist() if name.lower() == part.lower()), None):
        for _, element in iterparse(book.open(name)):
            if element.tag.rpartition("}")[2] == tag:
                yield element, _attributes(element)
                element.clear()


def _attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def _targets(book: ZipFile, part: str) -> dict[str, str]:
    """The parts that a part refers to, by id."""
    folder, name = posixpath.split(part)
    links = _elements(book, f"{folder}/_rels/{name}.rels", "Relationship")
    paths = {link["Id"]: posixpath.join("/", folder, link["Target"]) for _, link in links}
    return {key: posixpath.normpath(path).lstrip("/") for key, path in paths.items()}


def _place(reference: str) -> _Address:
    letters, column = reference.upper().rstrip("0123456789"), 0
    for letter in letters:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(reference[len(letters) :]) - 1, column - 1


def _runs(elements: Iterator[Element], repeats: str) -> Iterator[tuple[range, Element]]:
    """Rows or cells, with their numbers. An ods file gives a run of equal ones as one."""
    run = range(0)
    for element in elements:
        run = range(run.stop, run.stop + int(_attributes(element).get(repeats, 1)))
        yield run, element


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
