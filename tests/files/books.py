"""The same rows, saved in each format by a library that shares no code with our reader."""

import csv
import json
import re
import struct
import zipfile

import openpyxl
import xlwt
from odf import opendocument, table, text

WORKBOOKS = ["xlsx", "xls", "ods"]
FORMATS = ["csv", "json", *WORKBOOKS]


class Percent(float):
    """A number that is shown as a percentage, and so is saved in a CSV or JSON file."""

    def __repr__(self):
        return f"{self * 100:g}%"


MERGED = "^"
"""A cell that is merged with the one above. In a CSV or JSON file it is written out."""


def write(path, rows=None, **sheets):
    """Save some rows, or several named sheets, in the format of the path's suffix."""
    globals()[f"_{path.suffix[1:]}"](path, sheets or {"Sheet1": rows})
    return path


def edited(path, part, old, new):
    """A workbook with a change to its XML."""
    with zipfile.ZipFile(path) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    parts[part], count = re.subn(old, new, parts.get(part, b""), count=1)
    assert count
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        for name, content in parts.items():
            book.writestr(name, content)
    return path


def _plain(rows):
    plain = []
    for row in rows:
        row = [plain[-1][x] if cell == MERGED else cell for x, cell in enumerate(row)]
        plain.append([repr(cell) if isinstance(cell, Percent) else cell for cell in row])
    return plain


def _height(rows, y, x):
    """How many rows a cell spans."""
    below = rows[y + 1][x : x + 1] if rows[y + 1 :] else []
    return 1 + _height(rows, y + 1, x) if below == [MERGED] else 1


def _cells(rows):
    for y, row in enumerate(rows):
        for x, value in enumerate(row):
            if value != MERGED:
                yield y, x, value, _height(rows, y, x)


def _csv(path, sheets):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(_plain(*sheets.values()))


def _json(path, sheets):
    lists = {
        name: [dict(zip(header, row, strict=False)) for row in rows]
        for name, (header, *rows) in zip(sheets, map(_plain, sheets.values()), strict=True)
    }
    path.write_text(json.dumps(lists.get("Sheet1", lists)))


def _xlsx(path, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for y, x, value, height in _cells(rows):
            cell = sheet.cell(y + 1, x + 1, value)
            if isinstance(value, Percent):
                cell.number_format = "0.0%"
            if height > 1:
                sheet.merge_cells(None, y + 1, x + 1, y + height, x + 1)
    book.save(path)


def _xls(path, sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for y, x, value, height in _cells(rows):
            if value == "#REF!":
                sheet.row(y).set_cell_error(x, value)
            elif isinstance(value, Percent):
                sheet.write(y, x, float(value), xlwt.easyxf(num_format_str="0%"))
            elif height > 1:
                sheet.write_merge(y, y + height - 1, x, x, value)
            else:
                sheet.write(y, x, value)
    book.save(path)


def _ods(path, sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for y, row in enumerate(rows):
            sheet.addElement(line := table.TableRow())
            for x, value in enumerate(row):
                line.addElement(cell := _ods_cell(value))
                if value != MERGED and (height := _height(rows, y, x)) > 1:
                    cell.setAttribute("numberrowsspanned", height)
    book.save(str(path))


def _ods_cell(value):
    if value is None:
        return table.TableCell()
    if value == MERGED:
        return table.CoveredTableCell()
    if isinstance(value, Percent):
        return table.TableCell(valuetype="percentage", value=float(value))
    if isinstance(value, bool):
        return table.TableCell(valuetype="boolean", booleanvalue=value)
    if not isinstance(value, str):
        return table.TableCell(valuetype="float", value=value)
    cell = table.TableCell(valuetype="string")
    if value == "#REF!":  # As LibreOffice saves an error.
        cell.setAttribute("stringvalue", "")
        cell.setAttrNS("urn:calcext", "value-type", "error")
    for line in value.split("\n"):
        cell.addElement(text.P(text=line))
    return cell


def xlsb(path, cells):
    """A binary workbook with text in some cells, by row and column. No library writes these."""

    def record(kind, body=b""):
        start = bytes([kind]) if kind < 128 else bytes([kind & 127 | 128, kind >> 7])
        return start + bytes([len(body)]) + body

    def wide(words):
        return struct.pack("<I", len(words)) + words.encode("utf-16-le")

    sheet = record(129) + record(148, bytes(16)) + record(145)
    for (y, x), words in cells.items():
        sheet += record(0, struct.pack("<I", y) + bytes(21))
        sheet += record(6, struct.pack("<II", x, 0) + wide(words))
    listing = record(156, struct.pack("<II", 0, 1) + wide("rId1") + wide("Cards"))
    link = '<Relationships><Relationship Id="rId1" Type="{}" Target="{}"/></Relationships>'
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("_rels/.rels", link.format(f"{kinds}officeDocument", "xl/workbook.bin"))
        book.writestr("xl/workbook.bin", record(143) + listing + record(144) + record(132))
        book.writestr(
            "xl/_rels/workbook.bin.rels", link.format(f"{kinds}worksheet", "worksheets/1.bin")
        )
        book.writestr("xl/worksheets/1.bin", sheet + record(146) + record(130))
    return path
