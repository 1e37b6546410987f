"""The same rows, saved in each format by a library that shares no code with our reader."""

import csv
import json

import openpyxl
import xlwt
from odf import opendocument, table, text

WORKBOOKS = ["xlsx", "xls", "ods"]
FORMATS = ["csv", "json", *WORKBOOKS]


def write(path, rows=None, **sheets):
    """Save some rows, or several named sheets, in the format of the path's suffix."""
    globals()[f"_{path.suffix[1:]}"](path, sheets or {"Sheet1": rows})
    return path


def _csv(path, sheets):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(*sheets.values())


def _json(path, sheets):
    lists = {
        name: [dict(zip(header, row, strict=False)) for row in rows]
        for name, (header, *rows) in sheets.items()
    }
    path.write_text(json.dumps(lists.get("Sheet1", lists)))


def _xlsx(path, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)


def _xls(path, sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for y, row in enumerate(rows):
            for x, value in enumerate(row):
                if value == "#REF!":
                    sheet.row(y).set_cell_error(x, value)
                else:
                    sheet.write(y, x, value)
    book.save(path)


def _ods(path, sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for value in row:
                line.addElement(_ods_cell(value))
    book.save(str(path))


def _ods_cell(value):
    if value is None:
        return table.TableCell()
    if isinstance(value, bool):
        return table.TableCell(valuetype="boolean", booleanvalue=value)
    if not isinstance(value, str):
        return table.TableCell(valuetype="float", value=value)
    cell = table.TableCell(valuetype="string")
    if value == "#REF!":  # As LibreOffice saves an error.
        cell.setAttribute("stringvalue", "")
        cell.setAttrNS("urn:calcext", "value-type", "error")
    cell.addElement(text.P(text=value))
    return cell
