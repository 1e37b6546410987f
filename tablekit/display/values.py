"""Names and values, as people read them."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from tablekit.core.declare.looks import shade
from tablekit.core.declare.standard import SUIT_SYMBOLS
from tablekit.core.text import listed, printable

_MORE_COLOURS = {
    "black": "#26292e",
    "white": "#e4e0d6",
    "gray": "#80848c",
    "silver": "#b4bac2",
    "gold": "#e0a92b",
    "tan": "#d2b48c",
    "violet": "#8a4fd8",
    "cyan": "#22b8d6",
}
"""What spreadsheets call colours, besides those that read on a light screen and a dark one."""


@lru_cache(maxsize=1_024)
def words(name: str) -> str:
    """A name from the code, as people read it."""
    return printable(name.replace("_", " ").replace("-", " ").strip())


def value_text(value: Any) -> str:
    """A counter's or an announcement's value."""
    if isinstance(value, dict):
        return f"{printable(str(value.get('emoji') or ''))} {_told_apart(value)}".strip()
    if isinstance(value, list | tuple):
        return listed(map(value_text, value)) or "nothing"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:g}"
    return "-" if value is None else printable(str(value))


def ink_of(colour: str) -> str:
    """A card's colour as `#rrggbb`, or empty if it names none."""
    short = re.fullmatch(r"#(\w)(\w)(\w)", colour)
    full = short.expand(r"#\1\1\2\2\3\3") if short else colour
    return shade(full) or _MORE_COLOURS.get(colour.lower(), "")


def suit_of(card: Mapping[str, Any]) -> str:
    """The suit of an ordinary playing card, whose name is its rank and its suit; else nothing."""
    name, suit = card["name"], card.get("suit")
    is_ordinary = suit in SUIT_SYMBOLS and name.endswith(suit) and 2 <= len(name) <= 3
    return str(suit) if is_ordinary and card.get("label") in (None, "", name) else ""


def card_label(card: Mapping[str, Any]) -> str:
    """What a card is called where no `Face` gives its title, such as `Q♠`."""
    if suit := suit_of(card):
        return printable(card["name"][:-1]) + SUIT_SYMBOLS[suit]
    return printable(str(card.get("label") or card["name"]))


def _told_apart(card: Mapping[str, Any]) -> str:
    """A label such as `7` relies on the colour of the card, which a sentence must then give."""
    label, colour = card_label(card), str(card.get("colour") or "")
    is_short_for_it = card.get("label") not in (None, "", card["name"])
    is_lost = is_short_for_it and colour.isalpha() and colour.lower() not in label.lower()
    return f"{colour} {label}" if is_lost else label
