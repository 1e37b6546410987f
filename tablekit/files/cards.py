"""A deck from a designer's spreadsheet."""

import keyword
import re
import unicodedata
from collections.abc import Mapping

from tablekit.core.declare.cards import Card, Scalar
from tablekit.core.errors import DeclarationError
from tablekit.core.text import quoted
from tablekit.files.text import File, bad_file, read_table

MAX_CARDS = 10_000

Cells = dict[int, str]  # Filled cells, by row number.

_MAX_TITLE_ROWS = 20
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_NOTHINGS = {"-", "–", "—", "n/a", "nan"}
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # As East Asian keyboards type.
_NUMBER = r"[-+−]?(?:[0-9]{1,18}(?:[.,][0-9]{0,30})?|[.,][0-9]{1,30})(?:[eE][-+]?[0-9]{1,2})?"
_THOUSANDS = r"[-+−]?[1-9][0-9]{0,2}(?:[., '’][0-9]{3})+(?:[.,][0-9]+)?"
_FAILED_FORMULA = r"#(?:REF!|VALUE!|DIV/0!|NAME\?|NUM!|N/A|ERROR!)"


def read_cards(path: File) -> list[Card]:
    """The cards of a CSV file, in its order, each repeated as often as its count says.

    The header has `name`, optionally `count` (1 where empty) and `text`, and any other traits:
    "Mana Cost" becomes `mana_cost`, and "Class" `class_`. A column of numbers gives ints, or
    floats if any has a fraction; one of yes, no, true and false gives bools. An empty cell is
    None, or "" for `text`; so is a dash or "n/a" among numbers or bools. Titles above the header
    and a closing "Total" row are skipped.
    """
    rows, separator = read_table(path, limit=MAX_CARDS + _MAX_TITLE_ROWS + 1)
    top = _header_row(rows, path)
    body = {row: cells for row, cells in rows.items() if row > top and cells != rows[top]}
    columns = _columns(rows[top], top, body, path)
    names, texts = columns.pop("name"), columns.pop("text", None)
    counts = _counts(columns.pop("count", {}), separator, path)
    if body and _is_total(last := max(body), names, counts):
        del body[last]
        for column in columns.values():
            column.pop(last, None)
    values = {trait: _values(column, separator, path) for trait, column in columns.items()}

    cards: list[Card] = []
    for row in body:
        if row not in names:
            raise bad_file(path, "the card has no name", row)
        if len(cards) + counts.get(row, 1) > MAX_CARDS:
            raise bad_file(path, f"the deck passes the limit of {MAX_CARDS:,} cards", row)
        traits = {trait: column.get(row) for trait, column in values.items()}
        if texts is not None:
            traits["text"] = texts.get(row, "")
        cards += [Card(names[row], photo=None, **traits)] * counts.get(row, 1)
    if not cards:
        raise bad_file(path, "there are no cards below the header", top)
    return cards


def _header_row(rows: dict[int, list[str]], path: File) -> int:
    for row in list(rows)[: _MAX_TITLE_ROWS + 1]:
        if "name" in map(_identifier, rows[row]):
            return row
    first = min(rows)
    cause = f"the header needs a column called 'name', but has {quoted(', '.join(rows[first]))}"
    raise bad_file(path, cause, first)


def _identifier(heading: str) -> str:
    letters = unicodedata.normalize("NFKC", heading).lower()
    spaced = "".join(char if char != "_" and f"_{char}".isidentifier() else " " for char in letters)
    word = "_".join(spaced.split())
    if keyword.iskeyword(word):
        return f"{word}_"
    return f"_{word}" if word and not word.isidentifier() else word


def _columns(
    header: list[str], top: int, body: dict[int, list[str]], path: File
) -> dict[str, Cells]:
    traits = {place: trait for place, cell in enumerate(header) if (trait := _identifier(cell))}
    columns: dict[str, Cells] = {}
    for place, trait in traits.items():
        if trait in columns:
            raise bad_file(path, f"two columns are called {quoted(trait)}; rename one", top)
        if _is_reserved(trait):
            cause = f"a column cannot be called {quoted(header[place])}; rename it"
            raise bad_file(path, cause, top)
        columns[trait] = {}
    for row, cells in body.items():
        for place, cell in enumerate(cells):
            if not cell:
                continue
            if place not in traits:
                cause = f"{quoted(cell)} is in column {place + 1}, which has no name in the header"
                raise bad_file(path, f"{cause}; name it, or quote a cell that was split", row)
            if re.fullmatch(_FAILED_FORMULA, cell):
                raise bad_file(path, f"{quoted(cell)} is a formula that failed; correct it", row)
            columns[traits[place]][row] = cell
    return columns


def _is_reserved(trait: str) -> bool:
    try:
        return trait != "name" and trait not in Card("any", **{trait: None}).traits
    except DeclarationError:
        return True


def _counts(column: Cells, separator: str, path: File) -> dict[int, int]:
    counts = {}
    for row, cell in column.items():
        digits = cell.translate(_FULL_WIDTH)
        count = _numbers({row: digits}, separator, path)[row] if _is_number(digits) else -1
        if not isinstance(count, int) or count < 0:
            cause = f"the count must be a whole number, 0 or more, not {quoted(cell)}"
            raise bad_file(path, cause, row)
        counts[row] = count
    return counts


def _is_total(row: int, names: Cells, counts: dict[int, int]) -> bool:
    """Whether a row adds up the counts above it. A card may be called Total, too."""
    labelled = re.fullmatch(r"(?i)(?:(?:grand )?totals?(?: cards)?|sum)?:?", names.get(row, ""))
    above = sum(count for other, count in counts.items() if other != row)
    return bool(labelled) and counts.get(row) == above


def _values(column: Cells, separator: str, path: File) -> Mapping[int, Scalar]:
    folded = {row: cell.translate(_FULL_WIDTH).lower() for row, cell in column.items()}
    filled = {row: _signed(cell) for row, cell in folded.items() if cell not in _NOTHINGS}
    if filled and all(cell in _TRUTHS for cell in filled.values()):
        return {row: _TRUTHS[cell] for row, cell in filled.items()}
    if filled and all(map(_is_number, filled.values())):
        return _numbers(filled, separator, path)
    return column


def _signed(cell: str) -> str:
    """A negative number as accounts write it, (3) or 3-, with its minus in front."""
    negative = re.fullmatch(r"\(([0-9.,]+)\)|([0-9.,]+)-", cell)
    return f"-{negative[1] or negative[2]}" if negative else cell


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(_NUMBER, cell) or re.fullmatch(_THOUSANDS, cell))


def _numbers(column: Cells, separator: str, path: File) -> Mapping[int, int | float]:
    # 1,250 is a fraction or over a thousand, unless a cell such as 2,5 shows the decimal mark.
    clear = "".join(cell for cell in column.values() if not re.fullmatch(_THOUSANDS, cell))
    marks = {"."} if separator == "," else set(clear) & {".", ","}
    plain = {}
    for row, cell in column.items():
        grouped = re.fullmatch(_THOUSANDS, cell) and len(marks) != 1
        if grouped or not re.fullmatch(_NUMBER, cell) or (set(cell) & {".", ","}) - marks:
            cause = f"the number {quoted(cell)} is ambiguous; write it like 1250 or 1.25"
            raise bad_file(path, cause, row)
        plain[row] = cell.replace(",", ".").replace("−", "-")
    numbers = {row: float(cell) for row, cell in plain.items()}
    if not all(number.is_integer() for number in numbers.values()):
        return numbers
    # A float would round the last digits of a long serial number.
    return {row: int(cell if cell.isdigit() else numbers[row]) for row, cell in plain.items()}
