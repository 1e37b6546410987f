"""A sheet of cards, cut into columns under their headings."""

import re
from typing import Self

import attrs

from tablekit import Card
from tablekit.core.text import first_few, quoted, unknown
from tablekit.files.headings import MAX_COLUMNS, identifier, trait_of
from tablekit.files.problems import warn
from tablekit.files.text import MAX_CELLS, Sheet
from tablekit.files.values import Cells
from tablekit.files.workbooks import UNSAVED_FORMULA

_FAILED_FORMULA = r"#(?:REF!|VALUE!|DIV/0!|NAME\?|NUM!|N/A|ERROR!|NULL!|SPILL!|CALC!)"


@attrs.define
class Columns:
    """The rows below a header, by trait."""

    sheet: Sheet
    top: int
    rows: list[int]
    cells: dict[str, Cells] = attrs.field(factory=dict)
    headings: dict[str, str] = attrs.field(factory=dict)
    """As the sheet spells them."""

    @classmethod
    def under(cls, top: int, sheet: Sheet) -> Self:
        """Cut a sheet up."""
        header = sheet.rows[top]
        body = {row: cells for row, cells in sheet.rows.items() if row > top and cells != header}
        if (width := sum(map(bool, header))) > MAX_COLUMNS or width * len(body) > MAX_CELLS:
            limit = f"the limit is {MAX_COLUMNS:,} columns, and {MAX_CELLS:,} cells in all"
            raise sheet.error(f"there are {width:,} columns; {limit}")
        columns = cls(sheet, top, list(body))
        as_wide = [
            row for row, cells in sheet.rows.items() if row < top and sum(map(bool, cells)) >= width
        ]
        columns.leave_out(as_wide, f"above the headings in row {top}; cards go below them")
        by_place: dict[int, Cells] = {place: {} for place in range(len(header))}
        for row, cells in body.items():
            for place, cell in enumerate(cells):
                if cell:
                    by_place.setdefault(place, {})[row] = cell
        unnamed = []
        for place, column in by_place.items():
            heading = header[place] if place < len(header) else ""
            if heading and (column or identifier(heading)):
                columns._add(heading, column)
            elif column and place >= len(header) and not sheet.is_even:
                row, cell = next(iter(column.items()))
                cause = f"{quoted(cell)} is in column {place + 1}, which has no name in the header"
                raise sheet.error(f"{cause}; name it, or quote a cell that was split", row)
            elif column:
                unnamed.append(place + 1)
        if unnamed:
            which = some(unnamed, "column")
            warn(sheet.place, f"left out {which}, with no heading; add one to keep what is there")
        return columns

    def called(self, heading: str) -> str:
        """The trait of a column that an author has named."""
        for trait, spelt in self.headings.items():
            if trait_of(spelt) == trait_of(heading):
                return trait
        raise self.sheet.error(unknown("column", heading, self.headings.values()), self.top)

    def leave_out(self, rows: list[int], why: str) -> None:
        """Drop some rows, and say which."""
        if dropped := set(rows):
            warn(self.sheet.place, f"left out {some(rows, 'row')}, {why}")
            self.rows = [row for row in self.rows if row not in dropped]
            for column in self.cells.values():
                for row in dropped & column.keys():
                    del column[row]

    def check_formulas(self) -> None:
        """Refuse a cell that holds a spreadsheet's error in place of a value."""
        for column in self.cells.values():
            for row, cell in column.items():
                if cell == UNSAVED_FORMULA:
                    cause = "a formula has no value; open the workbook in a spreadsheet and save it"
                    raise self.sheet.error(cause, row)
                if cell[0] == "#" and re.fullmatch(_FAILED_FORMULA, cell):
                    cause = f"{quoted(cell)} is a formula that failed; correct it"
                    raise self.sheet.error(cause, row)

    def _add(self, heading: str, column: Cells) -> None:
        trait = trait_of(heading)
        if trait == "photo" or hasattr(Card, trait):
            trait += "_"
        if trait in self.cells:
            trait = f"{trait}_{len(self.cells) + 1}"
            twice = f"two columns are called {quoted(heading)}"
            warn(self.sheet.place, f"{twice}, so the later is read as {trait}; rename one")
        self.cells[trait], self.headings[trait] = column, heading


def some(numbers: list[int], noun: str) -> str:
    """The first few of many rows or columns."""
    return f"{noun}{'s' * (len(numbers) > 1)} {first_few(numbers, 5)}"
