"""Whoever holds a seat, and their names."""

import attrs

from tablekit.core.errors import BadInput
from tablekit.core.text import tidied

LONGEST_NAME = 30
YOU = "You"


@attrs.frozen
class Player:
    """Whoever holds a seat: a person, or the bot of that name."""

    name: str
    bot: str | None = None


def clean_name(text: str) -> str:
    """A name as it will be shown."""
    name = tidied(text[:1000])
    if not name:
        raise BadInput("a player's name cannot be empty")
    if len(name) > LONGEST_NAME:
        raise BadInput(f"a player's name is at most {LONGEST_NAME} characters long")
    return name
