"""People's own topics. Their words alone, as a save has them, give the same topic cards again."""

import re
from collections.abc import Iterable, Sequence

import tablekit as tk
from tablekit_compatibility.packs.topic_files import topic_rows
from tablekit_compatibility.packs.words import check_words, refusal, tidy

MOST_TOPICS = 100_000
LONGEST_TOPIC = 200
TOPICS_A_CARD = 6
END_OF_CARD = ""
"""The word that follows a short card."""

_BULLET = r"(?:[-*•–]|[0-9]{1,6}[.)]) "


def read_topics(path: str) -> tk.Pack:
    """The topics of a text file, one a line, or of a spreadsheet, one a row or one card a row."""
    rows = topic_rows(path, MOST_TOPICS)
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


def _without_bullets(lines: list[str]) -> list[str]:
    listed = len(lines) > 1 and all(re.match(_BULLET, line) for line in lines)
    return [line.partition(" ")[2] for line in lines] if listed else lines
