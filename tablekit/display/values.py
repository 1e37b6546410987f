"""Names and values, as people read them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from tablekit.core.declare.standard import SUIT_SYMBOLS
from tablekit.core.text import listed, printable


@lru_cache(maxsize=1_024)
def words(name: str) -> str:
    """A name from the code, as people read it."""
    return printable(name.replace("_", " ").replace("-", " ").strip())


def value_text(value: Any) -> str:
    """A counter's or an announcement's value."""
    if isinstance(value, dict):
        return f"{printable(str(value.get('emoji') or ''))} {card_label(value)}".strip()
    if isinstance(value, list | tuple):
        return listed(map(value_text, value)) or "nothing"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:g}"
    if value in SUIT_SYMBOLS:
        return SUIT_SYMBOLS[value]
    return "-" if value is None else printable(str(value))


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
