"""People's own topics and pictures: reading them, and what makes them fit to play."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import tablekit as tk

TOPICS_A_CARD = 6
END_OF_CARD = ""
"""Follows a short topic card, so that a pack's words alone say where each card ends."""

MOST_TOPICS = 100_000
LONGEST_TOPIC = 200
MOST_PICTURES = 500
LONGEST_NAME = 80
MOST_FILES = 10_000

_TABLES = {".csv", ".tsv"}
_PHOTOS = {".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".webp"}
_OTHER_PHOTOS = {".heic", ".heif", ".avif", ".gif", ".bmp", ".tif", ".tiff"}


def read_topics(path: str) -> tk.Pack:
    """The topics of a text file, one a line, or of a CSV file, one card a row."""
    if Path(path).suffix.lower() in _TABLES:
        rows = tk.read_rows(path, limit=MOST_TOPICS)
    else:
        rows = [tk.read_lines(path, limit=MOST_TOPICS)]
    return tk.Pack(word for row in rows for word in (*row, END_OF_CARD))


def topic_cards(words: Iterable[str]) -> list[list[str]]:
    """A pack's topics, card by card."""
    cards: list[list[str]] = [[]]
    for word in words:
        if word == END_OF_CARD or len(cards[-1]) == TOPICS_A_CARD:
            cards.append([])
        if word != END_OF_CARD:
            cards[-1].append(word)
    return [card for card in cards if card]


def check_topics(words: Sequence[str]) -> None:
    if not any(words):
        raise ValueError("there are no topics")


def read_pictures(folder: str) -> tk.Pack:
    files = {f.stem: f for f in sorted(Path(folder).iterdir()) if f.suffix.lower() in _PHOTOS}
    return tk.Pack(files, files)


def check_pictures(names: Sequence[str], fewest: int) -> None:
    if len(names) < fewest:
        raise ValueError("too few pictures")
