"""Players' names, and keeping anyone's text harmless."""

import unicodedata

import attrs

from tablekit.core.errors import BadInput

LONGEST_NAME = 30
YOU = "You"
_DIRECTION_OVERRIDES = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


@attrs.frozen
class Player:
    """Whoever holds a seat: a person, or the bot of that name."""

    name: str
    bot: str | None = None


def printable(text: str) -> str:
    """Text on one line, with nothing in it that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(" " if c.isspace() else "?" if _is_control(c) else c for c in text)


def clean_name(text: str) -> str:
    """A name as it will be shown."""
    name = " ".join(printable(text[:1000]).split())
    if not name:
        raise BadInput("a player's name cannot be empty")
    if len(name) > LONGEST_NAME:
        raise BadInput(f"a player's name is at most {LONGEST_NAME} characters long")
    return name


def _is_control(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cs") or character in _DIRECTION_OVERRIDES
