"""A deck from a designer's spreadsheet."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal

import attrs

from tablekit import BadInput, Card
from tablekit.core.text import quoted
from tablekit.files import earlier, guesses
from tablekit.files.art import art_finder, kept_picture
from tablekit.files.columns import Columns
from tablekit.files.headings import MAX_TITLE_ROWS, header_row, identifier, row_with
from tablekit.files.namesakes import told_apart
from tablekit.files.paths import typed_path
from tablekit.files.problems import File, bad_file, shown, warn
from tablekit.files.sheets import open_book
from tablekit.files.text import Sheet, at_most
from tablekit.files.totals import earlier_total_rows, total_rows
from tablekit.files.values import count_of, values_of

MAX_CARDS = 10_000

Heading = str | Literal[False] | None
"""A column's heading. With False there is no such column, and with None it is looked for."""

_MAX_ROWS = MAX_CARDS + MAX_TITLE_ROWS + 1
_ENGLISH_NAMES = ("name", "title", "card", "card_name", "card_title", "type", "text")
_TOO_MANY = f"the deck passes the limit of {MAX_CARDS:,} cards"


@attrs.frozen
class CardFile:
    """A file's cards, and how they were found."""

    cards: list[Card]
    arguments: dict[str, Any]
    """With these, `read_cards` gives the same cards and has nothing to guess."""
    art: str | None
    """The trait that names each card's picture."""
    back: str | None
    """The trait that names the picture for its back."""
    pictures: dict[str, Path]
    """The file that each cell of those two stands for, if it was found."""
    source: str | None = None
    """If it was several sheets or files, the trait that says which each card is from."""


@attrs.frozen
class _Request:
    path: File
    name: Heading = None
    count: Heading = None
    sheet: str | Sequence[str] | None = None
    encoding: str | None = None
    unique: bool = False
    spell: guesses.Spelling = guesses.as_keyword


def read_cards(
    path: File | Sequence[File],
    *,
    name: Heading = None,
    count: Heading = None,
    sheet: str | Sequence[str] | None = None,
    encoding: str | None = None,
    unique: bool = False,
) -> list[Card]:
    """The cards of a CSV, xlsx, xls, ods or JSON file, in its order, each as often as its count.

    `name` and `count` are the headings of those columns, or False for none. They, the `sheet`
    and the `encoding` are looked for if not given, and a guess comes with a warning. A list of
    sheets or files makes one deck. With `unique`, cards that differ get different names, such as
    "Otter (spell)".

    Other columns are traits: "Mana Cost" becomes `mana_cost`, and "Class" `class_`. A column of
    numbers gives ints, or floats if any has a fraction; one of yes, no, true and false gives
    bools. An empty cell is None, or "" for `text`; so is a dash or "n/a" among numbers or bools.
    Titles above the header and rows of totals are skipped. A picture that a column such as
    "Image" holds, or names in the file's folder or below it, is the card's `photo`.
    """
    return _study_all(path, _Request("", name, count, sheet, encoding, unique)).cards


def study_cards(path: File | Sequence[File], **arguments: Any) -> CardFile:
    """`read_cards` for the commands. Warnings name their flags, and 25% stays so, to be shown."""
    found = _study_all(path, _Request("", **arguments, spell=guesses.as_flag))
    for trait in filter(None, (found.art, found.back)):
        cells = dict.fromkeys(str(c.traits[trait]) for c in found.cards if c.traits[trait])
        lost = [cell for cell in cells if cell not in found.pictures]
        if len(lost) == len(cells):  # They may only describe the art.
            lost = [cell for cell in lost if re.search(r"\.\w+$", cell)]
        if lost:
            others = f" and {len(lost) - 1:,} more" if lost[1:] else ""
            advice = "put pictures in the same folder as this file, or in one below it"
            place = ", ".join(map(shown, _listed(path)))
            warn(place, f"cannot find the picture {quoted(lost[0])}{others}; {advice}")
    return found


def joined(files: Mapping[str, CardFile]) -> CardFile:
    """One deck of several. Each card has all of their traits, and its key here as `sheet`."""
    parts = list(files.values())
    blank = {t: "" if t == "text" else None for part in parts for t in part.cards[0].traits}
    source = "sheet_" if "sheet" in blank else "sheet"
    cards: list[Card] = []
    for label, part in files.items():
        new = {c: c.with_traits(**blank | c.traits | {source: label}) for c in set(part.cards)}
        cards += [new[card] for card in part.cards]
    first = parts[0].arguments
    shared = {k: v for k, v in first.items() if all(p.arguments.get(k) == v for p in parts)}
    art = next((part.art for part in parts if part.art), None)
    back = next((part.back for part in parts if part.back), None)
    pictures = {cell: file for part in parts for cell, file in part.pictures.items()}
    return CardFile(cards, shared, art, back, pictures, source)


def _listed(path: File | Sequence[File]) -> Sequence[File]:
    return path if isinstance(path, Sequence) and not isinstance(path, str) else [path]


def _study_all(path: File | Sequence[File], asked: _Request) -> CardFile:
    paths = {Path(each).stem: each for each in _listed(path)}
    if not paths or len(paths) < len(_listed(path)):
        raise BadInput("a deck is read from one file, or from several with different names")
    parts = {name: _study(attrs.evolve(asked, path=each)) for name, each in paths.items()}
    found = joined(parts) if len(parts) > 1 else next(iter(parts.values()))
    if len(found.cards) > MAX_CARDS:
        raise bad_file(_listed(path)[-1], _TOO_MANY)
    if asked.unique and (renamed := told_apart(found.cards)) != found.cards:
        found.cards[:], found.arguments["unique"] = renamed, True
    return found


def _study(asked: _Request) -> CardFile:
    wanted = [asked.sheet] if isinstance(asked.sheet, str) else list(asked.sheet or ())
    sheets, guess = open_book(asked.path, _MAX_ROWS, asked.encoding, wanted)
    chosen = sheets if wanted else [guesses.card_sheet(sheets, asked.name or None, asked.spell)]
    parts = {sheet.name: _sheet_cards(sheet, asked) for sheet in chosen}
    found = joined(parts) if chosen[1:] else parts[chosen[0].name]
    if wanted or sheets[1:]:
        found.arguments["sheet"] = list(parts) if chosen[1:] else chosen[0].name
    if asked.encoding or guess:
        found.arguments["encoding"] = asked.encoding or guess
    return found


def _sheet_cards(sheet: Sheet, asked: _Request) -> CardFile:
    at_most(_MAX_ROWS, sheet.rows, "rows", asked.path)
    columns, spell = _columns(sheet, asked.name or None), asked.spell
    named = columns.called(asked.name) if asked.name else None
    counted = columns.called(asked.count) if asked.count else None
    if asked.name is None:
        named = guesses.name_column(columns, spell)
    if asked.count is None:
        counted = guesses.count_column(columns, named, spell)
    if earlier.reading():
        if is_strict := asked == _Request(asked.path) and _was_strict(columns):
            counted = "count" if "count" in columns.cells else None
        totals = earlier_total_rows(columns, named, counted, is_strict)
    else:
        totals = total_rows(columns, named, counted)
    columns.leave_out(totals, "as a total of those above; if it is a card, make it the first")
    nameless = [row for row in columns.rows if named and row not in columns.cells[named]]
    columns.leave_out(nameless, "with no name; add one to keep what is there")
    arguments: dict[str, Any] = {"name": columns.headings[named] if named else False}
    is_english = bool(asked.name) or named in (None, *_ENGLISH_NAMES)
    if counted or asked.count is False or guesses.warn_of_counts(columns, named, is_english, spell):
        arguments["count"] = columns.headings[counted] if counted else False
    return attrs.evolve(_cards(columns, named, counted, asked), arguments=arguments)


def _was_strict(columns: Columns) -> bool:
    """Whether it is a file in which the `earlier` reading guessed nothing."""
    has_names = columns.sheet.is_csv and columns.rows[0] in columns.cells.get("name", ())
    filled = [identifier(columns.headings[trait]) for trait in columns.cells]
    return has_names and all(filled) and "photo" not in filled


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


def _cards(columns: Columns, named: str | None, counted: str | None, asked: _Request) -> CardFile:
    sheet, find_art = columns.sheet, art_finder(typed_path(asked.path).parent)

    @cache
    def find(cell: str) -> Path | None:
        placed = sheet.pictures.get(cell)
        return kept_picture(cell, placed) if placed else find_art(cell)

    columns.check_formulas()
    numbered = {row: f"Card {number}" for number, row in enumerate(columns.rows, 1)}
    names = columns.cells[named] if named else numbered
    counts = columns.cells[counted] if counted else {}
    columns.cells = {t: column for t, column in columns.cells.items() if t not in (named, counted)}
    keeps_signs = asked.spell is guesses.as_flag or bool(earlier.reading())
    values = {
        "name_" if trait == "name" else trait: values_of(column, sheet, keeps_signs)
        for trait, column in columns.cells.items()
        if trait != "text"
    }
    art, back = guesses.art_column(columns), guesses.back_column(columns, find)
    fronts, backs = (columns.cells[trait] if trait else {} for trait in (art, back))
    pictures = {c: file for c in (*fronts.values(), *backs.values()) if (file := find(c))}

    cards: list[Card] = []
    for row in columns.rows:
        count = count_of(counts[row], row, sheet) if row in counts else 1
        if len(cards) + count > MAX_CARDS:
            raise sheet.error(_TOO_MANY, row)
        traits = {trait: column.get(row) for trait, column in values.items()}
        if "text" in columns.cells:
            traits["text"] = columns.cells["text"].get(row, "")
        cards += [Card(names[row], photo=pictures.get(fronts.get(row, "")), **traits)] * count
    if not cards:
        raise sheet.error("there are no cards below the header", columns.top)
    guesses.warn_of_odd_rows(columns, {row: names[row] for row in columns.rows})
    return CardFile(cards, {}, art, back, pictures)
