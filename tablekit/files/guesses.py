"""Which sheet has the cards, and which columns their names, counts and art. Doubts are told."""

import re
import shlex
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import median

from tablekit.core.text import listed, quoted
from tablekit.files import headings
from tablekit.files.art import SUFFIXES
from tablekit.files.columns import Columns, some
from tablekit.files.headings import among, header_row, row_with, trait_of
from tablekit.files.problems import warn
from tablekit.files.text import Sheet
from tablekit.files.values import Cells, adds_up, is_number, spoiling_row

Spelling = Callable[[str, str], str]
"""How the reader of a warning would give an argument its value."""

LONGEST_GUESSED_NAME = 40
TOTAL = r"(?i)(?:(?:grand |sub-? ?)?totals?(?: cards)?|sum)?:?"


def as_keyword(argument: str, value: str) -> str:
    """For a game's author."""
    return f"{argument}={value!r}"


def as_flag(argument: str, value: str) -> str:
    """For someone who ran a command."""
    return f"--{argument}{'-column' * (argument in ('name', 'count'))} {shlex.quote(value)}"


def card_sheet(sheets: Sequence[Sheet], name: str | None, spell: Spelling) -> Sheet:
    """The sheet that looks most like a list of cards."""

    def likeness(sheet: Sheet) -> tuple[bool, bool, bool, bool]:
        top = header_row(sheet)
        traits = [] if top is None else [trait_of(cell) for cell in sheet.rows[top] if cell]
        has_names = row_with(name, sheet) is not None if name else among(traits, headings.NAMES)
        is_table = len(traits) > 1 and max(sheet.rows) != top
        is_so_called = re.search(r"(?i)card|deck", sheet.name)
        has_counts = among(traits, headings.COUNTS)
        return is_table and bool(has_names), bool(is_so_called), bool(has_counts), is_table

    if len(sheets) == 1:
        return sheets[0]
    best = max(sheets, key=likeness)
    is_clear = likeness(best)[0]
    if rivals := [s.name for s in sheets if s is not best and (likeness(s)[3] or not is_clear)]:
        left = listed([*map(quoted, rivals[:5]), *["more"] * (len(rivals) > 5)])
        advice = f"choose with {spell('sheet', best.name)} or {spell('sheet', rivals[0])}"
        warn(best.place, f"the cards are read from here, and not from {left}; {advice}")
    return best


def name_column(columns: Columns, spell: Spelling) -> str | None:
    """The column of names. With None, they must be made up."""
    traits = [trait for trait, column in columns.cells.items() if column]
    named = among(traits, headings.NAMES)
    worded = [t for t in named if t == "name" or not all(map(is_number, columns.cells[t].values()))]
    if worded:
        if worded[1:] and "name" not in worded[0]:
            first, second = (columns.headings[trait] for trait in worded[:2])
            advice = f"choose with {spell('name', first)} or {spell('name', second)}"
            warn(columns.sheet.place, f"the names are taken from {quoted(first)}; {advice}")
        return worded[0]
    likely = [t for t in traits if t != art_column(columns) and _reads_as_names(columns, t)]
    likely.sort(key=lambda trait: not trait.endswith(("name", "label", "title")))
    if trait := next(iter(likely + named), None):
        heading = columns.headings[trait]
        guess = f"the names are taken from {quoted(heading)}"
        advice = f"confirm that with {spell('name', heading)}, or name another column"
    else:
        guess = "the cards are called Card 1, Card 2 and so on"
        advice = f"add one, or choose one with {spell('name', 'HEADING')}"
    warn(columns.sheet.place, f"no column is called 'Name', so {guess}; {advice}")
    return trait


def count_column(columns: Columns, name: str | None, spell: Spelling) -> str | None:
    """The column of copies. One that may mean something else is left as a trait."""
    traits = [trait for trait in columns.cells if trait != name]
    if "count" in traits:
        return "count"
    traits = [t for t in traits if any(map(_is_whole, columns.cells[t].values()))]
    if sure := among(traits, headings.COUNTS):
        if sure[1:]:
            first, second = (columns.headings[trait] for trait in sure[:2])
            advice = f"choose with {spell('count', first)} or {spell('count', second)}"
            warn(columns.sheet.place, f"the copies are taken from {quoted(first)}; {advice}")
        return sure[0]
    if trait := next(iter(possible_counts(columns)), None):
        heading = columns.headings[trait]
        advice = f"if it is the number of copies, give {spell('count', heading)}"
        advice += "; if not, count=False" * (spell is as_keyword)
        warn(columns.sheet.place, f"{quoted(heading)} is read as a trait, a card a row; {advice}")
    return None


def possible_counts(columns: Columns) -> list[str]:
    """The columns, such as "Num", that could be the copies or could be something else."""
    return [trait for trait, cells in columns.cells.items() if _may_be_counts(trait, cells)]


def art_column(columns: Columns) -> str | None:
    """The column that names pictures."""
    traits = [trait for trait, column in columns.cells.items() if column]
    files = [
        trait
        for trait in traits
        if any(cell.lower().endswith(SUFFIXES) for cell in columns.cells[trait].values())
    ]
    headed = among(traits, headings.PICTURES)
    return next(iter([t for t in headed if t in files] + files + headed), None)


def is_total(columns: Columns, names: Cells) -> bool:
    """Whether the last row adds up some column above it. A card may be called Total, too."""
    last = columns.rows[-1]
    is_labelled = re.fullmatch(TOTAL, names.get(last, ""))
    if not names:
        labels = [column.get(last, "") for column in columns.cells.values()]
        is_labelled = next(
            filter(None, (re.fullmatch(TOTAL, each) for each in labels if each)), None
        )
    return bool(is_labelled) and any(adds_up(column, last) for column in columns.cells.values())


def warn_of_odd_rows(columns: Columns, names: Cells) -> None:
    """Point out the rows that are read as cards but may not be, and slips among numbers."""
    sheet = columns.sheet
    filled = {row: sum(map(bool, sheet.rows[row])) for row in columns.rows}
    is_wide = median(filled.values()) >= 3 and 0 not in sheet.rows
    odd = [
        row
        for row, name in names.items()
        if (is_wide and filled[row] == 1) or re.fullmatch(TOTAL, name)
    ]
    if odd:
        others = f" (so too in row{'s' * (len(odd) > 2)} {some(odd[1:])})" if odd[1:] else ""
        advice = "if it is a heading, a note or a total, delete the row"
        warn(sheet.at(odd[0]), f"{quoted(names[odd[0]])} is read as a card{others}; {advice}")
    not_numbers = ("text", art_column(columns))
    for trait, column in columns.cells.items():
        if trait not in not_numbers and (row := spoiling_row(column)):
            effect = f"so the column {quoted(columns.headings[trait])} is read as text"
            advice = "for numbers, write only the number"
            warn(sheet.at(row), f"{quoted(column[row])} is not a number, {effect}; {advice}")


def _reads_as_names(columns: Columns, trait: str) -> bool:
    cells = list(columns.cells[trait].values())
    if trait.endswith(("name", "label", "title")):
        return len(set(cells)) * 2 >= len(columns.rows)
    is_short = max(map(len, cells)) <= LONGEST_GUESSED_NAME
    is_text = not among([trait], headings.TEXTS + headings.NUMBERINGS) and sum(
        map(is_number, cells)
    ) * 2 < len(cells)
    return is_short and is_text and len(set(cells)) >= 0.9 * len(columns.rows)


def _is_whole(cell: str) -> bool:
    return bool(re.fullmatch(r"(?i)[x×]? ?\d{1,9}(?:[.,]0+)? ?[x×]?", cell))


def _may_be_counts(trait: str, column: Cells) -> bool:
    if not column or not all(map(_is_whole, column.values())):
        return False
    if trait in ("number", "no", "nr", "n"):  # Unless it numbers the rows.
        return not all((len(a), a) < (len(b), b) for a, b in pairwise(column.values()))
    words = set(trait.split("_"))
    return bool(among([trait], headings.MAYBE_COUNTS) or words & {"qty", "quantity", "copies"})
