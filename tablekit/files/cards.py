"""A deck from a designer's spreadsheet."""

import re
from collections.abc import Sequence
from typing import Any, Literal

import attrs

from tablekit.core.declare.cards import Card
from tablekit.core.text import quoted
from tablekit.files import guesses
from tablekit.files.art import art_finder
from tablekit.files.columns import Columns, some
from tablekit.files.guesses import Spelling
from tablekit.files.headings import MAX_TITLE_ROWS, header_row, identifier, row_with
from tablekit.files.namesakes import told_apart
from tablekit.files.paths import typed_path
from tablekit.files.problems import File, shown, warn
from tablekit.files.sheets import open_book
from tablekit.files.text import Sheet, at_most
from tablekit.files.values import Cells, count_of, values_of

MAX_CARDS = 10_000

Heading = str | Literal[False] | None
"""A column's heading. With False there is no such column, and with None it is looked for."""

_MAX_ROWS = MAX_CARDS + MAX_TITLE_ROWS + 1


@attrs.frozen
class CardFile:
    """A file's cards, and how they were found."""

    cards: list[Card]
    arguments: dict[str, Any]
    """With these, `read_cards` gives the same cards and has nothing to guess."""
    art: str | None
    """The trait that names each card's picture."""


def read_cards(
    path: File,
    *,
    name: Heading = None,
    count: Heading = None,
    sheet: str | None = None,
    encoding: str | None = None,
    unique: bool = False,
) -> list[Card]:
    """The cards of a CSV, xlsx, xls, ods or JSON file, in its order, each as often as its count.

    `name` and `count` are the headings of those columns, or False for none. They, the `sheet`
    and the `encoding` are looked for if not given, and a guess comes with a warning. With
    `unique`, cards that differ get different names, such as "Otter (spell)".

    Other columns are traits: "Mana Cost" becomes `mana_cost`, and "Class" `class_`. A column of
    numbers gives ints, or floats if any has a fraction; one of yes, no, true and false gives
    bools. An empty cell is None, or "" for `text`; so is a dash or "n/a" among numbers or bools.
    Titles above the header and a closing "Total" row are skipped. A picture that a column such
    as "Image" names, in the file's folder or below it, is the card's `photo`.
    """
    return _study(path, name, count, sheet, encoding, unique, guesses.as_keyword).cards


def study_cards(
    path: File,
    *,
    name: Heading = None,
    count: Heading = None,
    sheet: str | None = None,
    encoding: str | None = None,
    unique: bool = False,
) -> CardFile:
    """`read_cards` for the commands, whose flags its warnings name."""
    found = _study(path, name, count, sheet, encoding, unique, guesses.as_flag)
    cells = (card.traits[found.art] for card in found.cards if found.art and not card.photo)
    are_files = any(card.photo for card in found.cards)  # They may only describe the art.
    if lost := [
        c for c in dict.fromkeys(cells) if c and (are_files or re.search(r"\.\w+$", str(c)))
    ]:
        others = f" and {len(lost) - 1:,} more" if lost[1:] else ""
        advice = "put pictures in the same folder as this file, or in one below it"
        warn(shown(path), f"cannot find the picture {quoted(lost[0])}{others}; {advice}")
    return found


def _study(
    path: File,
    name: Heading,
    count: Heading,
    wanted: str | None,
    encoding: str | None,
    unique: bool,
    spell: Spelling,
) -> CardFile:
    sheets, guess = open_book(path, _MAX_ROWS, encoding, wanted)
    sheet = guesses.card_sheet(sheets, name or None, spell)
    at_most(_MAX_ROWS, sheet.rows, "rows", path)
    columns = _columns(sheet, name or None)
    named = columns.called(name) if name else None
    counted = columns.called(count) if count else None
    if name is None:
        named = guesses.name_column(columns, spell)
    names = columns.cells[named] if named else {}
    if len(columns.rows) > 1 and guesses.is_total(columns, names):
        columns.drop(columns.rows[-1])
    if nameless := [row for row in columns.rows if named and row not in names]:
        which = f"row{'s' * (len(nameless) > 1)} {some(nameless)}"
        warn(sheet.place, f"left out {which}, with no name; add one to keep what is there")
        for row in nameless:
            columns.drop(row)
    if count is None:
        counted = guesses.count_column(columns, named, spell)
    arguments: dict[str, Any] = {"name": columns.headings[named] if named else False}
    if counted or count is False or guesses.possible_counts(columns):
        arguments["count"] = columns.headings[counted] if counted else False
    if wanted or sheets[1:]:
        arguments["sheet"] = sheet.name
    if encoding or guess:
        arguments["encoding"] = encoding or guess
    cards = _cards(columns, named, counted, path)
    if unique and (renamed := told_apart(cards)) != cards:
        cards, arguments["unique"] = renamed, True
    return CardFile(cards, arguments, guesses.art_column(columns))


def _columns(sheet: Sheet, name: str | None) -> Columns:
    top = header_row(sheet)
    if name and (top is None or identifier(name) not in map(identifier, sheet.rows[top])):
        top = row_with(name, sheet) or top
    if top is None:
        first = min(sheet.rows)
        if any(len(cells) > 1 for cells in sheet.rows.values()):
            start = quoted(", ".join(sheet.rows[first]))
            cause = f"a row of headings, such as Name and Count, must come before {start}"
            raise sheet.error(cause, first)
        if not name and not sheet.place.lower().endswith((".json", ".txt")):
            guess = f"each line is read as a card's name, even {quoted(sheet.rows[first][0])}"
            warn(sheet.place, f"{guess}; if that is right, put the heading Name over them")
        top, sheet = 0, sheet._replace(rows={0: ["name"], **sheet.rows})
    columns = Columns.under(top, sheet)
    if not columns.rows:
        raise sheet.error("there are no cards below the header", top)
    return columns


def _cards(columns: Columns, named: str | None, counted: str | None, path: File) -> list[Card]:
    sheet = columns.sheet
    columns.check_formulas()
    counts = _counts(columns.cells[counted], sheet) if counted else {}
    numbered = {row: f"Card {number}" for number, row in enumerate(columns.rows, 1)}
    names = columns.cells[named] if named else numbered
    if columns.rows and _is_total(last := columns.rows[-1], names, counts):
        columns.drop(last)
    columns.cells = {t: column for t, column in columns.cells.items() if t not in (named, counted)}
    values = {
        "name_" if trait == "name" else trait: values_of(column, sheet)
        for trait, column in columns.cells.items()
        if trait != "text"
    }
    texts, art = columns.cells.get("text"), guesses.art_column(columns)
    pictures, find_art = columns.cells[art] if art else {}, art_finder(typed_path(path).parent)

    cards: list[Card] = []
    for row in columns.rows:
        if len(cards) + counts.get(row, 1) > MAX_CARDS:
            raise sheet.error(f"the deck passes the limit of {MAX_CARDS:,} cards", row)
        traits = {trait: column.get(row) for trait, column in values.items()}
        if texts is not None:
            traits["text"] = texts.get(row, "")
        photo = find_art(pictures[row]) if row in pictures else None
        cards += [Card(names[row], photo=photo, **traits)] * counts.get(row, 1)
    if not cards:
        raise sheet.error("there are no cards below the header", columns.top)
    guesses.warn_of_odd_rows(columns, {row: names[row] for row in columns.rows})
    return cards


def _counts(column: Cells, sheet: Sheet) -> dict[int, int]:
    counts = {}
    for row, cell in column.items():
        if (count := count_of(cell, row, sheet)) is None:
            cause = f"the count must be a whole number, 0 or more, not {quoted(cell)}"
            raise sheet.error(cause, row)
        counts[row] = count
    return counts


def _is_total(row: int, names: Cells, counts: dict[int, int]) -> bool:
    """Whether a row adds up the counts above it. A card may be called Total, too."""
    labelled = re.fullmatch(r"(?i)(?:(?:grand )?totals?(?: cards)?|sum)?:?", names.get(row, ""))
    above = sum(count for other, count in counts.items() if other != row)
    return bool(labelled) and counts.get(row) == above
