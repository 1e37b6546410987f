"""People's own topics. Their words alone, as a save has them, give the same topic cards again."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

import tablekit as tk
from tablekit_compatibility.packs.words import check_words, refusal, tidy

MOST_TOPICS = 100_000
LONGEST_TOPIC = 200
TOPICS_A_CARD = 6
END_OF_CARD = ""
"""The word that follows a short card."""

_MOST_TITLE_ROWS = 5
_HEADING = r"(?i)(?:topic|roll|die|side|face|column)[ _#]*[1-6]|topics?|card|no\.?|id|#|[1-6]"
_BULLET = r"(?:[-*•–]|[0-9]{1,6}[.)]) "


def read_topics(path: str) -> tk.Pack:
    """The topics of a text file, one a line, or of a CSV file, one card a row."""
    rows = _without_numbers(_without_header(_rows(path)))
    if all(len(row) == 1 for row in rows):
        rows = [_without_bullets([row[0] for row in rows])]
    words: list[str] = []
    for row in rows:
        words += [*row, END_OF_CARD] if len(row) % TOPICS_A_CARD and row is not rows[-1] else row
    check_topics(words, path)
    return tk.Pack(words)


def check_topics(words: Sequence[str], source: str) -> None:
    """Raise BadInput unless these words make topic cards."""
    if len(words) > 2 * MOST_TOPICS or len(words) - words.count(END_OF_CARD) > MOST_TOPICS:
        raise refusal(source, f"there are more than {MOST_TOPICS:,} topics, which is the limit")
    check_words(words, source, "topic", LONGEST_TOPIC)
    if not any(word.strip() for word in words):
        raise refusal(source, "there are no topics; write one on each line")


def topic_cards(words: Iterable[str]) -> list[list[str]]:
    """The topics, card by card. One that is repeated is kept where it first stands."""
    cards: list[list[str]] = []
    seen: set[str] = set()
    room = 0
    for topic in map(tidy, words):
        if topic == END_OF_CARD:
            room = 0
            continue
        if not room:
            cards.append([])
            room = TOPICS_A_CARD
        room -= 1
        if topic.casefold() not in seen:
            seen.add(topic.casefold())
            cards[-1].append(topic)
    return [card for card in cards if card]


def _rows(path: str) -> list[list[str]]:
    if Path(path).suffix.lower() in (".csv", ".tsv"):
        return _filled(tk.read_rows(path, limit=MOST_TOPICS))
    lines = tk.read_lines(path, limit=MOST_TOPICS)
    # A spreadsheet saved as text has tabs between its cells, where a list has one at most.
    with suppress(tk.BadInput):
        rows = _filled(tk.read_rows(path, limit=MOST_TOPICS, separator="\t"))
        if any(len(row) > 2 for row in rows):
            return rows
    return [[line] for line in lines]


def _filled(rows: list[list[str]]) -> list[list[str]]:
    return [row if all(row) else list(filter(None, row)) for row in rows]


def _without_header(rows: list[list[str]]) -> list[list[str]]:
    """The rows below a header such as "Topic 1, Topic 2", and below a title over full cards."""
    for number, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        is_header = all(re.fullmatch(_HEADING, cell) for cell in row)
        if is_header and (len(row) > 1 or (number == 0 and row[0].lower().startswith("topic"))):
            return rows[number + 1 :]
    titles = len(list(takewhile(lambda row: len(row) == 1, rows[:_MOST_TITLE_ROWS])))
    return rows[titles:] if rows[titles:] and len(rows[titles]) >= TOPICS_A_CARD else rows


def _without_numbers(rows: list[list[str]]) -> list[list[str]]:
    """The rows without a first column that only counts them."""
    counted = all(len(row) > 1 and row[0] == str(number) for number, row in enumerate(rows, 1))
    return [row[1:] for row in rows] if counted else rows


def _without_bullets(lines: list[str]) -> list[str]:
    listed = len(lines) > 1 and all(re.match(_BULLET, line) for line in lines)
    return [line.partition(" ")[2] for line in lines] if listed else lines
