"""The pictures and topics in the box. The files are read when a game first needs them."""

import csv
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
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


def topic_after(topic: str, cards: Sequence[Card], salt: int) -> tuple[int, str]:
    """The next of all the cards' topics in a shuffled ring, with its face of the die.

    The first card and `salt` decide the ring, so nothing need remember which topics have come.
    """
    faces = {each: n for card in cards for n, each in enumerate(card.topics.split("\n"), 1)}
    ring = sorted(
        faces, key=lambda each: sha256(f"{salt}{cards[0].topics}{each}".encode()).digest()
    )
    following = ring[(ring.index(topic) + 1) % len(ring)]
    return faces[following], following


@cache
def _rows(name: str) -> list[list[str]]:
    with (Path(__file__).parent / "data" / f"{name}.csv").open(
        encoding="utf-8", newline=""
    ) as file:
        return list(csv.reader(file))
