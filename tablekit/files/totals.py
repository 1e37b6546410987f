"""The rows of a card file that only add up other rows."""

import re
from math import inf

from tablekit.files.columns import Columns
from tablekit.files.values import Cells, amounts_of

_ENGLISH = r"(?i)(?:(?:grand |sub-? ?)?totals?(?: cards)?|sum):?"
TOTAL = rf"{_ENGLISH}|(?:totale|totaal|totalt|gesamt|summe|razem|suma|итого|合計|合计|합계):?"
_MOST_TOTALS = 100


def total_rows(columns: Columns, named: str | None, counted: str | None) -> list[int]:
    """Those that are called Total, and have nothing of their own as a card would."""
    if not (labels := _labels(columns, named, TOTAL)):
        return []
    amounts = {trait: amounts_of(column) for trait, column in columns.cells.items()}
    copies = amounts[counted] if counted else {}
    totals: list[int] = []
    for row, label in labels.items():
        if label.lower() == "sum" and row != columns.rows[-1]:
            continue
        above = [other for other in columns.rows if other < row and other not in totals]
        section = [other for other in above if other > max(totals, default=0)]
        if _has_words(columns, amounts, row, label):
            continue
        filled = [column for column in amounts.values() if row in column]
        # One that was typed by hand may be out of date. It is a large count, and nothing else.
        is_stale = (
            label.lower() != "sum"
            and len(filled) == 1
            and copies.get(row, 0) > max((copies.get(other, 1) for other in above), default=inf)
            and any(row not in c and c.keys() >= set(above) for c in columns.cells.values())
        )
        if is_stale or any(_sums_up(filled, row, rows, copies) for rows in (above, section)):
            totals.append(row)
    return totals


def earlier_total_rows(
    columns: Columns, named: str | None, counted: str | None, is_strict: bool
) -> list[int]:
    """The last row, if it is called Total and any one column adds up. See `earlier`."""
    last = columns.rows[-1]
    if last in _labels(columns, named, _ENGLISH):
        for trait, column in columns.cells.items():
            amounts = amounts_of(column)
            total = amounts.pop(last, None)
            may_add_up = trait == counted or (total and len(amounts) > 1 and not is_strict)
            if may_add_up and round(sum(amounts.values()), 6) == total:
                return [last]
    return []


def _labels(columns: Columns, named: str | None, pattern: str) -> Cells:
    labelling = [columns.cells[named]] if named else columns.cells.values()
    cells = (each for column in labelling for each in column.items())
    labels = sorted((row, cell) for row, cell in cells if re.fullmatch(pattern, cell))
    return dict(labels[-_MOST_TOTALS:])


def _has_words(
    columns: Columns, amounts: dict[str, dict[int, float]], row: int, label: str
) -> bool:
    """Whether a row has text where cards have, and not just a remark among numbers."""
    return any(
        row not in amounts[trait] and len(column) - len(amounts[trait]) > 1
        for trait, column in columns.cells.items()
        if column.get(row, label) not in (label, "-")
    )


def _sums_up(
    columns: list[dict[int, float]], total: int, rows: list[int], copies: dict[int, float]
) -> bool:
    """Whether some of a row's numbers are sums, by row or by copy, and the rest are averages."""
    has_sum = False
    for column in columns:
        by_row = [(column[row], 1.0) for row in rows if row in column]
        by_copy = [(column[row], copies.get(row, 1)) for row in rows if row in column]
        ways = [(sum(n * k for n, k in w), sum(k for _, k in w)) for w in (by_row, by_copy)]
        cards = sum(copies.get(row, 1) for row in rows) if column is copies else None
        if column[total] == cards or any(abs(column[total] - whole) < 1e-6 for whole, _ in ways):
            has_sum = has_sum or bool(column[total])
        elif not any(k and abs(column[total] - whole / k) <= 0.05 for whole, k in ways):
            return False
    return has_sum
