"""What is on each card: a game's `Face` declarations, applied to its cards."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from hashlib import sha256
from typing import Any

import attrs
from msgspec import Struct
from msgspec.structs import replace

from tablekit.core.declare.cards import Card
from tablekit.core.declare.looks import Face, Looks, Part, PluginLooks, is_art, is_markup, shade
from tablekit.core.internal import looks_of, rulebook
from tablekit.core.play.game import Game
from tablekit.core.text import printable
from tablekit.display.values import card_label, suit_of, value_text, words
from tablekit.loading.discovery import reporting

LONGEST_INDEX = 3
"""A title of no more characters is drawn in the corner, where it shows in a fan."""

_DRAWN_ANYWAY = ("name", "label", "emoji", "text", "colour", "color")
_UNDECLARED = PluginLooks(Looks(faces=[Face()]), None)


class Stat(Struct, frozen=True):
    """A value on a card, and what it is called. One that is merely true has no value."""

    label: str
    value: str

    def __str__(self) -> str:
        return f"{self.label} {self.value}".strip()


class Front(Struct, frozen=True):
    """The front of a card, in words."""

    name: str
    """What is typed."""
    label: str
    """What is printed large, such as `Q♠`."""
    colour: str = ""
    """`#rrggbb`, or empty for ordinary ink."""
    tag: str = ""
    """Its colour as a word, so that colour is never the only sign."""
    emoji: str = ""
    text: str = ""
    details: str = ""
    """Its corners and stats, such as `cost 3, kind spell`."""
    key: str = ""
    """Names its drawing."""
    suit: str = ""
    """`C`, `D`, `H` or `S` on an ordinary playing card."""
    corners: tuple[Stat, ...] = ()
    stats: tuple[Stat, ...] = ()
    indexed: bool = False
    """Whether its top left corner says which card it is, so that it can be fanned tightly."""

    def __str__(self) -> str:
        return " ".join(filter(None, (self.emoji, self.label, self.tag and f"({self.tag})")))


@attrs.frozen
class Art:
    """SVG markup, or the name of a file that must be inside `folder`."""

    source: str
    folder: str | None = None

    @classmethod
    def of(cls, value: object, folder: str | None) -> "Art | None":
        """The art that a declaration or a trait gives, if it gives any."""
        return cls(str(value), None if is_markup(value) else folder) if value else None


@attrs.frozen
class Back:
    """The back of a card: its art, or else our pattern in a colour."""

    colour: str = ""
    art: Art | None = None


@attrs.frozen
class Design:
    """All that a drawing of a card needs."""

    front: Front
    corners: tuple[Stat | None, ...]
    """By position, with None where this card has no value."""
    paragraphs: tuple[str, ...]
    art: Art | None
    full_art: bool
    back: Back

    @property
    def arts(self) -> list[Art]:
        """The art on either side."""
        return [art for art in (self.art, self.back.art) if art]


def key_of(*things: object) -> str:
    """A short name for what is drawn, which tells nothing about it."""
    return sha256(ascii(things).encode()).hexdigest()[:12]


class Designs:
    """The design of each of some cards, worked out when it is first wanted."""

    def __init__(self, name: str, cards: Iterable[Card], looks: Sequence[PluginLooks]) -> None:
        self._name, self._looks = name, (*looks, _UNDECLARED)
        self.kinds = {_kind(card.to_dict()): card for card in cards}
        self.shape = next((each.looks.shape for each in looks if each.looks.shape), "poker")
        self._known: dict[object, Design] = {}
        self.front = cache(self._front)
        """The front of a card in a view, or None for a back."""
        types: dict[str, set[type]] = defaultdict(set)
        said: dict[str, int] = defaultdict(int)
        for traits in (card.to_dict() for card in self.kinds.values()):
            for trait, value in traits.items():
                types[trait].add(type(value))
                if value is not None:
                    said[trait] += 1 if _is_said(value, card_label(traits)) else -1
        self._traits = set(types)
        self._numbers = {t for t, seen in types.items() if seen <= {int, float, type(None)}}
        self._in_titles = {trait for trait, lead in said.items() if lead > 0}
        """What most titles say already. That `Card 3` costs 3 is mere chance."""

    def of(self, card: Card | Mapping[str, Any]) -> Design:
        """The design of a card, or of its form in a view's JSON."""
        if not isinstance(card, Card):
            traits = {trait: value for trait, value in card.items() if trait != "name"}
            if (known := self.kinds.get(_kind(card))) is None:
                return self._designed(Card(card["name"], **traits))
            card = known
        if card not in self._known:
            self._known[card] = self._designed(card)
        return self._known[card]

    def _front(self, card: Card | None) -> Front | None:
        return self.of(card).front if card else None

    def _designed(self, card: Card) -> Design:
        with reporting(f"{self._name}, drawing {card.name!r}"):
            face, folder = next(
                (face, each.folder)
                for each in self._looks
                for face in each.looks.faces
                if face.when is None or face.when(card)
            )
            return self._applied(face, card, folder)

    def _applied(self, face: Face, card: Card, folder: str | None) -> Design:
        traits = card.to_dict()

        def read(part: Part | None, *usual: str) -> Any:
            if part is None:
                return next(filter(None, map(traits.get, usual)), None)
            if callable(part):
                return part(card)
            return traits.get(part) if isinstance(part, str) and part in self._traits else part

        title = read(face.title)
        label = card_label(traits) if title in (None, "") else value_text(title)
        suit = suit_of(traits) if label == card_label(traits) else ""
        colour = printable(str(read(face.colour, "colour", "color") or ""))
        text = str(read(face.text, "text") or "")
        corner_parts, stat_parts = self._placed(face, traits, label, suit)
        corners = tuple(_stat(caption, read(part)) for caption, part in corner_parts.items())
        stats = tuple(filter(None, (_stat(c, read(part)) for c, part in stat_parts.items())))
        filled = tuple(filter(None, corners))
        front = Front(
            name=printable(card.name),
            label=label,
            colour=shade(colour or ("red" if suit in ("D", "H") else "")),
            tag="" if colour.startswith("#") or colour.lower() in label.lower() else colour,
            emoji=printable(str(read(face.emoji, "emoji") or "")),
            text=printable(text),
            details=", ".join(map(str, (*filled, *stats))),
            suit=suit,
            corners=filled,
            stats=stats,
        )
        art = Art.of(read(face.art), folder) or _photo(card)
        front = replace(front, indexed=_is_indexed(front, card, art) and not face.full_art)
        back = read(face.back) or ""
        paragraphs = tuple(printable(line) for line in text.splitlines() if line.strip())
        return Design(
            replace(front, key=key_of(front, corners, paragraphs, art, face.full_art)),
            corners,
            paragraphs,
            art,
            face.full_art,
            Back(art=Art.of(back, folder)) if is_art(back) else Back(shade(str(back))),
        )

    def _placed(
        self, face: Face, traits: Mapping[str, Any], label: str, suit: str
    ) -> tuple[Mapping[str, Part], Mapping[str, Part]]:
        """The corners and the stats. Where a face names neither, numbers go in the corners."""
        if face.stats is not None:
            return face.corners, face.stats
        parts = (face.title, face.art, face.emoji, face.text, face.colour, face.back)
        shown = {*_DRAWN_ANYWAY, *face.hidden, *parts, *face.corners.values()}
        shown.update(("suit", "rank") if suit else ())
        left: dict[str, Part] = {
            trait: trait
            for trait, value in traits.items()
            if trait not in shown and not (trait in self._in_titles and _is_said(value, label))
        }
        numbers = {trait: part for trait, part in left.items() if trait in self._numbers}
        has_text = face.text or traits.get("text")
        is_index = len(label) <= LONGEST_INDEX and not (_is_word(label) or has_text)
        if face.corners or len(numbers) > 4 or is_index:
            return face.corners, left
        return numbers, {trait: part for trait, part in left.items() if trait not in numbers}


@lru_cache(maxsize=256)
def designs_of(game: Game) -> Designs:
    """The designs of a game's cards."""
    return Designs(game.name, dict.fromkeys(rulebook(game).faces.values()), looks_of(game))


def _kind(card: Mapping[str, Any]) -> frozenset[tuple[str, Any]]:
    return frozenset(card.items())


def _photo(card: Card) -> Art | None:
    """A card's own photo, which its author or the host chose, wherever it is."""
    if not card.photo:
        return None
    folder, name = os.path.split(os.path.realpath(card.photo))
    return Art(name, folder)


def _is_indexed(front: Front, card: Card, art: Art | None) -> bool:
    label = front.label
    room = 2 if front.suit and not art else 0  # An ordinary card's indexes leave two corners free.
    if front.text or len(front.corners) > room or len(front.stats) > 2:
        return False
    if not art and "joker" in label.lower().split():
        return True
    names_a_picture = (card.photo or (_is_word(label) and (art or front.emoji))) and not front.tag
    return len(label) <= LONGEST_INDEX and not names_a_picture


def _is_word(label: str) -> bool:
    return label.isalpha() and (len(label) > 1 or label.islower())


def _is_said(value: object, label: str) -> bool:
    """Whether the title is this value already, as `7` and `red 7` are the number 7."""
    return str(value) == label or re.findall(r"-?\d+", label) == [str(value)]


def _stat(caption: str, value: Any) -> Stat | None:
    if value is None or value is False or value == "":
        return None
    return Stat(words(caption), "" if value is True else value_text(value))
