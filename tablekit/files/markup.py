"""What the XML of an xlsx or ods file says of its cells, and calamine does not pass on."""

import posixpath
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from tablekit.files.workbooks import UNSAVED_FORMULA

Place = tuple[int, int]
"""A row and a column, from 0."""


class Grid(NamedTuple):
    """A sheet's values, and the first and last cell of each merged range."""

    rows: list[list[Any]]
    merges: list[tuple[Place, Place]]

    def put(self, row: int, column: int, value: object) -> None:
        """Set a cell, which may be beyond those that are filled."""
        self.rows.extend([] for _ in range(len(self.rows), row + 1))
        self.rows[row] += [""] * (column + 1 - len(self.rows[row]))
        self.rows[row][column] = value


def amend_xlsx(grids: dict[str, Grid], book: ZipFile) -> None:
    """Mark the formulas that have no value: a program that writes one does not work it out."""
    parts = _targets(book, "xl/workbook.xml")
    for _, sheet in _elements(book, "xl/workbook.xml", "sheet"):
        if (grid := grids.get(sheet["name"])) is None:
            continue
        for element, cell in _elements(book, parts[sheet["id"]], "c"):
            is_blank = not element.findtext("{*}v") and cell.get("t") != "str"
            if "r" in cell and is_blank and element.find("{*}f") is not None:
                grid.put(*_place(cell["r"]), UNSAVED_FORMULA)


def amend_ods(grids: dict[str, Grid], book: ZipFile) -> None:
    """Put in the formulas that failed."""
    for table, sheet in _elements(book, "content.xml", "table"):
        if (grid := grids.get(sheet.get("name", ""))) is None:
            continue
        for rows, line in _runs(table.iterfind(".//{*}table-row"), "number-rows-repeated"):
            for columns, element in _runs(iter(line), "number-columns-repeated"):
                if _attributes(element).get("value-type") == "error":
                    for row, column in product(rows, columns):
                        grid.put(row, column, element.findtext("{*}p"))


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


def _place(reference: str) -> Place:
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
