"""A column's cells as numbers, bools or text."""

import re
from collections.abc import Mapping

from tablekit.core.declare.cards import Scalar
from tablekit.core.text import quoted
from tablekit.files.problems import warn
from tablekit.files.text import Sheet

Cells = dict[int, str]
"""A column's filled cells, by row number."""

_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_NOTHINGS = {"-", "–", "—", "n/a", "nan"}
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # As East Asian keyboards type.
_NUMBER = r"[-+−]?(?:[0-9]{1,18}(?:[.,][0-9]{0,30})?|[.,][0-9]{1,30})(?:[eE][-+]?[0-9]{1,2})?"
_THOUSANDS = r"[-+−]?[1-9][0-9]{0,2}(?:[., '’][0-9]{3})+(?:[.,][0-9]+)?"
_SIGN = "[%$€£¥]"
_WITH_UNIT = r"[-−]?[0-9.,]+ ?([a-z]{1,3})"


def values_of(column: Cells, sheet: Sheet, keeps_signs: bool) -> Mapping[int, Scalar]:
    """Bools or numbers if every cell is one, and otherwise the text as it stands.

    25% is 0.25 and $2 is 2, as they are to a spreadsheet, unless it `keeps_signs`.
    """
    if keeps_signs and re.search(_SIGN, "".join(column.values()).translate(_FULL_WIDTH)):
        return column
    filled = _plain(column)
    if filled and all(cell in _TRUTHS for cell in filled.values()):
        return {row: _TRUTHS[cell] for row, cell in filled.items()}
    if filled and all(map(is_number, filled.values())):
        return _numbers(filled, sheet)
    return column


def count_of(cell: str, row: int, sheet: Sheet) -> int:
    """How many copies a cell asks for, as 3, x3 or 3x."""
    digits = re.sub(r"^[x×] ?| ?[x×]$", "", cell.translate(_FULL_WIDTH).lower())
    count = _numbers({row: digits}, sheet)[row] if is_number(digits) else -1
    if not isinstance(count, int) or count < 0:
        raise sheet.error(f"the count must be a whole number, 0 or more, not {quoted(cell)}", row)
    return count


def amounts_of(column: Cells) -> dict[int, float]:
    """The cells that are plainly numbers."""
    cells = {row: cell.replace(",", ".").replace("−", "-") for row, cell in _plain(column).items()}
    cells = {row: cell.strip("x× ") for row, cell in cells.items()}
    return {row: float(cell) for row, cell in cells.items() if re.fullmatch(_NUMBER, cell)}


def spoiling_row(column: Cells) -> int | None:
    """The first row that keeps a column as text, where it looks meant for numbers."""
    filled = _plain(column)
    odd = [row for row, cell in filled.items() if not is_number(cell)]
    units = {found and found[1] for found in (re.fullmatch(_WITH_UNIT, filled[row]) for row in odd)}
    is_slip = len(odd) * 3 <= len(filled) and all(re.search(r"\d|^inf", filled[row]) for row in odd)
    return odd[0] if odd and (is_slip or (len(units) == 1 and None not in units)) else None


def _plain(column: Cells) -> Cells:
    folded = {row: cell.translate(_FULL_WIDTH).lower() for row, cell in column.items()}
    if len(set(re.findall(_SIGN, "".join(folded.values())))) == 1:
        folded = {row: _without_sign(cell) for row, cell in folded.items()}
    return {row: _signed(cell) for row, cell in folded.items() if cell not in _NOTHINGS}


def _without_sign(cell: str) -> str:
    """A percentage or a price as a bare number. No price has three places after its point."""
    if cell.endswith("%"):
        return f"{cell[:-1].strip()}e-2"
    bare = re.sub(r"^([-+−(]?)[$€£¥] ?| ?[$€£¥]$", r"\1", cell)
    is_grouped = bare != cell and re.fullmatch(r"[-+−]?[1-9][0-9]{0,2}[.,][0-9]{3}", bare)
    return re.sub("[.,]", "", bare) if is_grouped else bare or cell


def _signed(cell: str) -> str:
    """A negative number as accounts write it, (3) or 3-, with its minus in front."""
    negative = re.fullmatch(r"\(([0-9.,]+)\)|([0-9.,]+)-", cell)
    return f"-{negative[1] or negative[2]}" if negative else cell


def is_number(cell: str) -> bool:
    """Whether a cell is a number, however its thousands and its fraction are marked."""
    return bool(re.fullmatch(_NUMBER, cell) or re.fullmatch(_THOUSANDS, cell))


def _ungrouped(cell: str) -> str:
    """1 250, 1'250 and 1,250,000 without the marks between thousands, which they can only be."""
    found = re.fullmatch(
        r"([-+−]?[1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\2[0-9]{3})*)([.,][0-9]+)?", cell
    )
    if not found or (found[3] or "_")[0] == found[2]:
        return cell
    is_clear = found[2] not in ".," or found[3] or found[1].count(found[2]) > 1
    return found[1].replace(found[2], "") + (found[3] or "") if is_clear else cell


def _marks_thousands(mark: str, sheet: Sheet) -> bool:
    """Whether some cell, such as 1,250.5, shows that this is what the mark is for."""
    marked = (cell for cells in sheet.rows.values() for cell in cells if mark in cell)
    return any(is_number(cell) and mark not in _ungrouped(cell) for cell in marked)


def _numbers(column: Cells, sheet: Sheet) -> Mapping[int, int | float]:
    column = {row: _ungrouped(cell) for row, cell in column.items()}
    for mark in "," if sheet.has_decimal_points else ",.":
        doubtful = rf"[-+−]?[1-9][0-9]{{0,2}}[{mark}][0-9]{{3}}"
        rows = [row for row, cell in column.items() if re.fullmatch(doubtful, cell)]
        if rows and _marks_thousands(mark, sheet):
            column |= {row: column[row].replace(mark, "") for row in rows}
    # 1,250 is a fraction or over a thousand, unless a cell such as 2,5 shows the decimal mark.
    clear = "".join(cell for cell in column.values() if not re.fullmatch(_THOUSANDS, cell))
    marks = {"."} if sheet.has_decimal_points else set(clear) & {".", ","}
    if marks == {"."} and "," in clear and "." not in "".join(column.values()):
        marks, cell = {","}, next(cell for cell in column.values() if "," in cell)
        reading = f"{quoted(cell)} is read as the number {cell.replace(',', '.')}"
        warn(sheet.place, f"{reading}; write it so or, if it is a list, with a space")
    plain = {}
    for row, cell in column.items():
        grouped = re.fullmatch(_THOUSANDS, cell) and len(marks) != 1
        if grouped or not re.fullmatch(_NUMBER, cell) or (set(cell) & {".", ","}) - marks:
            cause = f"the number {quoted(cell)} is ambiguous; write it like 1250 or 1.25"
            raise sheet.error(cause, row)
        plain[row] = cell.replace(",", ".").replace("−", "-")
    numbers = {row: float(cell) for row, cell in plain.items()}
    if not all(number.is_integer() for number in numbers.values()):
        return numbers
    # A float would round the last digits of a long serial number.
    return {row: int(cell if cell.isdigit() else numbers[row]) for row, cell in plain.items()}
