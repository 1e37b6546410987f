"""Finding the topics in a family's file, among its titles, headings and other columns."""

import re
from contextlib import suppress
from itertools import pairwise, takewhile
from pathlib import Path

import tablekit as tk
from tablekit_compatibility.packs.words import folded, quoted, warn

Rows = list[list[str]]

_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".fods", ".json", ".jsonl")
_MOST_TITLE_ROWS = 10
_FULL_CARD = 6
_HEADINGS = (
    "topic", "topic name", "topic text", "roll", "die", "side", "face", "column", "prompt", "theme",
    "question", "subject", "word", "phrase", "item", "idea", "thema", "themen", "tema", "temat",
    "sujet", "onderwerp", "text", "name", "title",
)  # fmt: skip
_FACES = ["1", "2", "3", "4", "5", "6"]
_NOT_TOPICS = r"(?i)notes?|read ?me|info|instructions|about|rules|scores?|meta(?:data)?|players"


def topic_rows(path: str, limit: int) -> Rows:
    """A file's topics: a row for each card, or else a row for each topic."""
    return [row for rows in _sheets(path, limit) for row in _topics(rows, path) if row]


def _sheets(path: str, limit: int) -> list[Rows]:
    if Path(path).suffix.lower() not in _TABLES:
        return [_text_rows(path, limit)]
    sheets = tk.read_sheets(path, limit=limit)
    marked = [
        n for n, rows in sheets.items() if "topic" in n.lower() or tk.read_under(_HEADINGS, rows)
    ]
    names = marked or [name for name in sheets if not re.fullmatch(_NOT_TOPICS, name)] or [*sheets]
    left_out = [
        name for name in sheets if name not in names and not re.fullmatch(_NOT_TOPICS, name)
    ]
    if left_out or (names[1:] and not marked):
        advice = "put the heading Topic over each list that is wanted"
        warn(path, f"the topics are taken from {', '.join(map(quoted, names[:5]))}; {advice}")
    return [sheets[name] for name in names]


def _text_rows(path: str, limit: int) -> Rows:
    lines = tk.read_lines(path, limit=limit)
    # A spreadsheet saved as text has tabs between its cells, where a list has one at most.
    with suppress(tk.BadInput):
        rows = tk.read_rows(path, limit=limit, separator="\t")
        is_headed = any(row[1:] for row in rows[:_MOST_TITLE_ROWS]) and tk.read_under(
            _HEADINGS, rows
        )
        if is_headed or any(sum(map(bool, row)) > 2 for row in rows):
            return rows
    return [[line] for line in lines]


def _topics(rows: Rows, path: str) -> Rows:
    if (headed := tk.read_under(_HEADINGS, rows)) is not None:
        return headed
    rows = [list(filter(None, row)) for row in rows if row[-6:] != _FACES or row is rows[-1]]
    titles = len(list(takewhile(lambda row: len(row) == 1, rows[:_MOST_TITLE_ROWS])))
    if rows[titles:] and len(rows[titles]) >= _FULL_CARD:
        rows = rows[titles:]
    rows = _without_numbers(rows)
    width = max(map(len, rows))
    if len(rows) == 1 or width == 1 or width >= _FULL_CARD:
        return rows
    advice = "put the heading Topic over the topics"
    labels = [place for place in range(width) if _is_labels(rows, place)]
    if 0 < len(labels) < width:
        warn(
            path,
            f"columns that repeat a word, as {quoted(rows[0][labels[0]])}, are left out; {advice}",
        )
        return [[cell for at, cell in enumerate(row) if at not in labels] for row in rows]
    second = next(row[1] for row in rows if row[1:])
    warn(path, f"every cell is read as a topic, even {quoted(second)}; if that is wrong, {advice}")
    return rows


def _without_numbers(rows: Rows) -> Rows:
    """The rows without a first column that only counts them."""
    if not all(len(row) > 1 and re.fullmatch(r"[0-9]{1,6}[.)]?", row[0]) for row in rows):
        return rows
    numbers = [int(row[0].rstrip(".)")) for row in rows]
    is_counting = all(a < b for a, b in pairwise(numbers)) and (rows[1:] or numbers == [1])
    return [row[1:] for row in rows] if is_counting else rows


def _is_labels(rows: Rows, place: int) -> bool:
    cells = [folded(row[place]) for row in rows if place < len(row)]
    return place < len(rows[0]) and len(set(cells)) * 3 <= len(cells) * 2
