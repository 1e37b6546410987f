"""Which sheet has the cards, and which columns their names, counts and art. Doubts are told."""

import re
import shlex
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import median

from tablekit.core.text import first_few, quoted
from tablekit.files import earlier, headings
from tablekit.files.art import SUFFIXES
from tablekit.files.columns import Columns, some
from tablekit.files.headings import among, header_row, row_with, trait_of
from tablekit.files.problems import warn
from tablekit.files.text import Sheet
from tablekit.files.totals import TOTAL
from tablekit.files.values import Cells, is_number, spoiling_row

Spelling = Callable[[str, str], str]
"""How the reader of a warning would give an argument its value."""

LONGEST_GUESSED_NAME = 40

_FILLER = "card|cards|of|the|in|per|each|deck|box|game|total|to|print|no|nr|num|number|amount"
_IN_DECK = r"(?:in|per)_(?:the_|each_)?(?:deck|box|game)|of_cards"
_BACK = r"(?:^|_|card)(?:backs?|reverse|reverso|verso|dos|dorso|retro|rückseite)(?:$|_|im|art|side)"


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
        left = first_few([*map(quoted, rivals)], 5)
        advice = f"choose with {spell('sheet', best.name)} or {spell('sheet', rivals[0])}"
        warn(best.place, f"the cards come from here, not from {left}; {advice}, or name several")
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
    pictured = [art_column(columns), *filter(_is_back, _of_files(columns))]
    likely = [t for t in traits if t not in pictured and _reads_as_names(columns, t)]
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
    phrases = [] if earlier.reading() else list(filter(_says_copies, traits))
    sure = list(dict.fromkeys(among(traits, headings.COUNTS) + phrases))
    if sure[1:]:
        first, second = (columns.headings[trait] for trait in sure[:2])
        advice = f"choose with {spell('count', first)} or {spell('count', second)}"
        warn(columns.sheet.place, f"the copies are taken from {quoted(first)}; {advice}")
    return next(iter(sure), None)


def warn_of_counts(columns: Columns, name: str | None, is_english: bool, spell: Spelling) -> bool:
    """Name the columns, such as "Num", that may be the copies, and say whether there are any."""
    spelt = [
        columns.headings[trait]
        for trait, cells in columns.cells.items()
        if trait != name and _may_be_counts(trait, cells, is_english and trait.isascii())
    ]
    if spelt:
        read = "are read as traits" if spelt[1:] else "is read as a trait"
        guess = f"{first_few([*map(quoted, spelt)], 5)} {read}, a card a row"
        advice = f"if {'one' if spelt[1:] else 'it'} is the number of copies, give "
        advice += spell("count", spelt[0]) + "; if not, count=False" * (spell is as_keyword)
        warn(columns.sheet.place, f"{guess}; {advice}")
    return bool(spelt)


def art_column(columns: Columns) -> str | None:
    """The column that names the pictures for the cards' fronts."""
    traits = [trait for trait, column in columns.cells.items() if column and not _is_back(trait)]
    files = [trait for trait in _of_files(columns) if trait in traits]
    headed = among(traits, headings.PICTURES)
    return next(iter([t for t in headed if t in files] + files + headed), None)


def back_column(columns: Columns, find: Callable[[str], object]) -> str | None:
    """The column that names the pictures for their backs. A flash card's back is only text."""
    backs = {
        trait: set(column.values()) for trait, column in columns.cells.items() if _is_back(trait)
    }
    return next((t for t in backs if t in _of_files(columns) or any(map(find, backs[t]))), None)


def warn_of_odd_rows(columns: Columns, names: Cells) -> None:
    """Point out the rows that are read as cards but may not be, and slips among numbers."""
    sheet = columns.sheet
    filled = {row: sum(map(bool, sheet.rows[row])) for row in columns.rows}
    is_wide = median(filled.values()) >= 3 and 0 not in sheet.rows
    odd = [
        row
        for row, name in names.items()
        if (is_wide and filled[row] == 1)
        or re.fullmatch(TOTAL, name)
        or name in sheet.rows[columns.top][:1]
    ]
    if odd:
        others = f" (so too in {some(odd[1:], 'row')})" if odd[1:] else ""
        advice = "if it is a heading, a note or a total, delete the row"
        warn(sheet.at(odd[0]), f"{quoted(names[odd[0]])} is read as a card{others}; {advice}")
    not_numbers = ("text", art_column(columns), *_of_files(columns))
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
    is_words = sum(map(is_number, cells)) * 2 < len(cells)
    is_other = among([trait], headings.TEXTS + headings.NUMBERINGS)
    return is_short and is_words and not is_other and len(set(cells)) >= 0.9 * len(columns.rows)


def _is_whole(cell: str) -> bool:
    return bool(re.fullmatch(r"(?i)[x×]? ?\d{1,9}(?:[.,]0+)? ?[x×]?", cell))


def _says_copies(trait: str) -> bool:
    """Whether a heading is one such as "Card Quantity" or "No. in deck", and not "Wood Qty"."""
    rest = [word for word in trait.split("_") if not re.fullmatch(_FILLER, word)]
    return among(rest, headings.COUNTS) == rest if rest else bool(re.search(_IN_DECK, trait))


def _may_be_counts(trait: str, column: Cells, is_english: bool) -> bool:
    if not column or not all(map(_is_whole, column.values())):
        return False
    if trait in ("number", "no", "nr", "n"):  # Unless it numbers the rows.
        return not all((len(a), a) < (len(b), b) for a, b in pairwise(column.values()))
    words = [word for word in trait.split("_") if word != "count"]
    if among(words, (*headings.COUNTS, *headings.MAYBE_COUNTS)) or trait in ("total", "x", "deck"):
        return True
    # Under a heading in a language that we cannot read, any small numbers may be.
    is_small = all(len(cell) <= 2 and cell != "0" for cell in column.values())
    return is_small and not is_english and not among([trait], headings.KNOWN)


def _of_files(columns: Columns) -> list[str]:
    cells = columns.cells
    return [t for t in cells if any(cell.lower().endswith(SUFFIXES) for cell in cells[t].values())]


def _is_back(trait: str) -> bool:
    return bool(re.search(_BACK, trait)) and not earlier.reading()
