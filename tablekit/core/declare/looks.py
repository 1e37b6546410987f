"""How a game looks. No rule reads any of this, and no save depends on it."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from os import PathLike
from typing import Any, NamedTuple

import attrs

from tablekit.core.declare.cards import Card
from tablekit.core.errors import DeclarationError
from tablekit.core.text import quoted, unknown

Part = str | PathLike[str] | Callable[[Card], Any]
"""A trait's name, or a function of the card."""
Parts = Sequence[str] | Mapping[str, Part]
"""Traits' names, or parts by their captions."""

SHAPES = {
    "poker": "63x88",
    "bridge": "57x89",
    "mini": "44x63",
    "square": "70x70",
    "tarot": "70x120",
    "landscape": "88x63",
    "round": "round-40",
}
"""The shapes of card that have names, in millimetres."""
SIDES = ("top", "left", "centre", "right", "bottom")
COLOURS = {
    "purple": "#9d5ce6",
    "pink": "#e0559a",
    "blue": "#3b82f6",
    "orange": "#d9730d",
    "green": "#1f9d55",
    "red": "#e5484d",
    "teal": "#0e9aa7",
    "yellow": "#b08900",
    "brown": "#a9714b",
    "grey": "#80848c",
}
"""The colours that have names, in shades that read on light and dark. Others are `#rrggbb`."""
ART_FILES = (".png", ".jpg", ".jpeg", ".webp", ".svg")
_SHORTEST, _LONGEST = 15, 300
_MOST_ROOM = 60


class CardSize(NamedTuple):
    """A card's sides, in millimetres."""

    width: float
    height: float
    is_round: bool = False


@lru_cache(maxsize=64)
def size_of(shape: str) -> CardSize:
    """The size of a shape such as `poker`, `tarot-landscape`, `88x63`, `2.5x3.5in`, `round-25`."""
    name, turned, rest = shape.lower().replace(" ", "").partition("-landscape")
    number = r"(\d+(?:\.\d+)?)"
    pattern = rf"(?:{number}(?:mm|in)?[x×]|round[-:]?){number}(mm|in)?"
    if rest or not (found := re.fullmatch(pattern, SHAPES.get(name, name))):
        raise DeclarationError(unknown("shape", shape, [*SHAPES, "88x63", "round-25"]))
    unit = 25.4 if found[3] == "in" else 1
    sides = [float(found[1] or found[2]) * unit, float(found[2]) * unit]
    if min(sides) < _SHORTEST or max(sides) > _LONGEST:
        limits = f"{_SHORTEST} to {_LONGEST} millimetres (inches are written 2.5x3.5in)"
        raise DeclarationError(f"a card's sides are {limits}, so it cannot be {quoted(shape)}")
    width, height = sorted(sides, reverse=True) if turned else sides
    return CardSize(width, height, is_round=not found[1])


@lru_cache(maxsize=1_024)
def shade(colour: str) -> str:
    """A colour as `#rrggbb`, or empty if it is not one that we know."""
    colour = colour.lower()
    is_hex = len(colour) == 7 and colour[0] == "#" and not colour[1:].strip("0123456789abcdef")
    return colour if is_hex else COLOURS.get(colour, "")


def is_markup(art: object) -> bool:
    """Whether art is SVG itself, and not the name of a file."""
    return isinstance(art, str) and art.lstrip().startswith(("<svg", "<?xml"))


def is_art(value: object) -> bool:
    """Whether a value is SVG, or names a picture's file."""
    return is_markup(value) or str(value).lower().endswith(ART_FILES)


def _captioned(parts: Parts) -> dict[str, Part]:
    if isinstance(parts, Mapping):
        return dict(parts)
    return {trait: trait for trait in _names(parts)}


def _names(traits: Sequence[str]) -> tuple[str, ...]:
    names = (traits,) if isinstance(traits, str) else tuple(traits)
    if not all(isinstance(name, str) for name in names):
        raise DeclarationError("a Face lists traits by name; give functions as {caption: function}")
    return names


def _captioned_if_given(parts: Parts | None) -> dict[str, Part] | None:
    return None if parts is None else _captioned(parts)


@attrs.frozen(kw_only=True, eq=False)
class Face:
    """What goes where on the cards for which `when` holds, or on all of them.

    Each part is a trait's name or a function of the card. `colour`, `back`, `art` and `emoji` may
    also be the same for every card: a colour, a file in the game's folder, or SVG markup.

    `corners` run top left, top right, bottom left, bottom right. `stats` are by default all the
    traits that are neither placed nor `hidden`. With `full_art` the art is the whole card.
    A `template` is an SVG whose named boxes take the place of our layout. `paths` are the edges
    that paths leave the card by, such as `NE`. Our layout and the terminal draw them.
    """

    when: Callable[[Card], object] | None = None
    title: Part | None = None
    corners: dict[str, Part] = attrs.field(default=(), converter=_captioned)
    stats: dict[str, Part] | None = attrs.field(default=None, converter=_captioned_if_given)
    art: Part | None = None
    emoji: Part | None = None
    text: Part | Sequence[str] | None = None
    flavour: Part | None = None
    colour: Part | None = None
    back: Part | None = None
    hidden: tuple[str, ...] = attrs.field(default=(), converter=_names)
    full_art: bool = False
    template: Part | None = None
    paths: Part | None = None

    def __attrs_post_init__(self) -> None:
        if len(self.corners) > 4:
            raise DeclarationError("a card has four corners; put the other traits in stats")
        if self.when is not None and not callable(self.when):
            raise DeclarationError("a Face's when must be a function of the card")


def texts_of(face: Face) -> Sequence[Part | None]:
    """The parts of a face's text, of which each begins a line."""
    if isinstance(face.text, str) or not isinstance(face.text, Sequence):
        return [face.text]
    return face.text


@attrs.frozen(kw_only=True)
class ZoneLook:
    """Roughly where a zone or a counter lies, and what is drawn behind it.

    `margin` is how far the `backdrop` reaches past the cards, in card widths, clockwise from the
    top. For a track, `points` are where its spaces and then its finish lie on the backdrop, as
    fractions of the width and height. What is `large` is what players should look at first.
    `tap` names an action with no arguments that a tap on the zone makes, such as a draw.

    A zone that is `in_sight` is never put away, and `room` is how many cards it has space for from
    the start. `slots` are its slots' names. `mark(card, view)` gives a word to put on a card.
    With `pairs`, every second card lies across the one before.
    """

    at: str = "centre"
    large: bool = False
    tap: str = ""
    backdrop: str | PathLike[str] | None = None
    margin: tuple[float, float, float, float] = (0.15, 0.15, 0.15, 0.15)
    points: Sequence[tuple[float, float]] = ()
    in_sight: bool = False
    room: int | None = None
    slots: Sequence[str] = ()
    mark: Callable[[Card, Any], object] | None = None
    pairs: bool = False

    def __attrs_post_init__(self) -> None:
        if self.room is not None and not (type(self.room) is int and 0 <= self.room <= _MOST_ROOM):
            raise DeclarationError(f"room is a number of cards, up to {_MOST_ROOM}")
        if isinstance(self.slots, str) or not isinstance(self.slots, Sequence):
            raise DeclarationError("a ZoneLook's slots are a list of their names")
        if self.mark is not None and not callable(self.mark):
            raise DeclarationError("mark must be a function of a card and a view")
        if self.at not in SIDES:
            raise DeclarationError(unknown("side of the table", str(self.at), SIDES))
        if not isinstance(self.margin, Sequence) or len(self.margin) != 4:
            raise DeclarationError("a margin is four numbers: top, right, bottom and left")


@attrs.frozen(kw_only=True)
class Looks:
    """A game's faces, of which the first that fits a card is used, and its zones' looks by name.

    `icons` are what `{wood}` in a card's text stands for: a folder of pictures, or each name's
    picture or emoji. `font` is a font's file, or a folder of its styles. `score` is what the
    score is called, such as `life`, and `buttons` gives actions other words than their names.
    The actions in `confirm` take a second tap.
    """

    faces: Sequence[Face] = ()
    zones: Mapping[str, ZoneLook] = attrs.field(factory=dict)
    shape: str | None = None
    icons: str | PathLike[str] | Mapping[str, str | PathLike[str]] = attrs.field(factory=dict)
    font: str | PathLike[str] | None = None
    score: str = ""
    buttons: Mapping[str, str] = attrs.field(factory=dict)
    confirm: tuple[str, ...] = attrs.field(default=(), converter=_names)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.faces, Sequence) or not all(isinstance(f, Face) for f in self.faces):
            raise DeclarationError("faces must be a list of Face")
        looks = self.zones.values() if isinstance(self.zones, Mapping) else [None]
        if not all(isinstance(look, ZoneLook) for look in looks):
            raise DeclarationError("zones must be a dict of ZoneLook, by the zone's name")
        if not isinstance(self.buttons, Mapping):
            raise DeclarationError("buttons must be a dict of words, by the action's name")
        if self.shape is not None:
            size_of(str(self.shape))
        names = self.icons if isinstance(self.icons, Mapping) else [self.icons]
        if not all(isinstance(name, str | PathLike) for name in names):
            raise DeclarationError("icons must be a folder, or a dict of pictures or emoji by name")
        if not isinstance(self.font, str | PathLike | None):
            raise DeclarationError("font must be a font's file, or a folder of its styles")


@attrs.frozen
class PluginLooks:
    """One plugin's looks, and the folder that holds its art."""

    looks: Looks
    folder: str | None
