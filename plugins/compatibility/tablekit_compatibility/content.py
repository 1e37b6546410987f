"""The pictures and topics in the box. The files are read when a game first needs them."""

import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tablekit import Card, Pack
from tablekit_compatibility.packs.topics import topic_cards


class Picture(NamedTuple):
    emoji: str
    keywords: str


@cache
def pictures() -> dict[str, Picture]:
    """Our pictures, by name."""
    return {name: Picture(emoji, keywords) for name, emoji, keywords in _rows("pictures")[1:]}


@cache
def associations() -> dict[str, list[str]]:
    """For each of our topics, the pictures that fit it, best first. They are model-labelled."""
    return {topic: fitting for topic, *fitting in _rows("associations")}


def picture_deck(own: Pack | None) -> list[Card]:
    """One player's pictures: people's own, or else ours."""
    if own is None:
        return [Card(name, emoji=picture.emoji) for name, picture in pictures().items()]
    return [Card(name, photo=own.files.get(name)) for name in own]


def topic_deck(own: Pack | None) -> list[Card]:
    """The topic cards. The trait `topics` has a line for each face of the die."""
    cards = _rows("topics") if own is None else topic_cards(own)
    return [Card("topic card", topics="\n".join(topics)) for topics in cards]


@cache
def _rows(name: str) -> list[list[str]]:
    with (Path(__file__).parent / "data" / f"{name}.csv").open(
        encoding="utf-8", newline=""
    ) as file:
        return list(csv.reader(file))
