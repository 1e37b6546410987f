"""How a card, a name or a value looks."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import attrs
from msgspec import Struct

from tablekit.core.declare.cards import Card
from tablekit.core.declare.standard import SUIT_SYMBOLS
from tablekit.core.play.game import Game
from tablekit.core.players import YOU
from tablekit.core.text import listed, printable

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
_TEAM_COLOURS = ("blue", "orange", "green", "purple", "red", "teal", "pink", "yellow")
_DRAWN_TRAITS = ("name", "label", "emoji", "text", "colour")


class Face(Struct, frozen=True):
    """The front of a card."""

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
    """The other traits of a card that has text, such as `cost 3, kind spell`."""

    def __str__(self) -> str:
        return " ".join(filter(None, (self.emoji, self.label, self.tag and f"({self.tag})")))


def face_of(card: Mapping[str, Any]) -> Face:
    """The face of a card, from its form in a view's JSON."""

    def trait(name: str) -> str:
        return printable(str(card.get(name) or ""))

    name, suit = printable(card["name"]), card.get("suit")
    label, colour = trait("label") or name, trait("colour") or trait("color")
    tag = "" if colour.startswith("#") or colour.lower() in label.lower() else colour
    if suit in SUIT_SYMBOLS and name.endswith(suit) and label == name and len(name) <= 3:
        label = name[:-1] + SUIT_SYMBOLS[suit]
        colour = colour or ("red" if suit in "DH" else "")
    others = [(k, v) for k, v in card.items() if k not in _DRAWN_TRAITS and v not in (None, "")]
    details = ", ".join(f"{words(k)} {value_text(v)}" for k, v in others) if "text" in card else ""
    return Face(name, label, shade(colour), tag, trait("emoji"), trait("text"), details)


@lru_cache(maxsize=8_192)
def front_of(card: Card) -> Face:
    """The face of a card of a view. A server draws the same few cards many times a second."""
    return face_of(card.to_dict())


@lru_cache(maxsize=1_024)
def shade(colour: str) -> str:
    """A colour as `#rrggbb`, or empty if it is not one that we know."""
    colour = colour.lower()
    is_hex = len(colour) == 7 and colour[0] == "#" and not colour[1:].strip("0123456789abcdef")
    return colour if is_hex else COLOURS.get(colour, "")


@lru_cache(maxsize=1_024)
def words(name: str) -> str:
    """A name from the code, as people read it."""
    return printable(name.replace("_", " ").replace("-", " ").strip())


def value_text(value: Any) -> str:
    """A counter's or an announcement's value."""
    if isinstance(value, dict):
        face = face_of(value)
        return f"{face.emoji} {face.label}".strip()
    if isinstance(value, list | tuple):
        return listed(map(value_text, value)) or "nothing"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:g}"
    if value in SUIT_SYMBOLS:
        return SUIT_SYMBOLS[value]
    return "-" if value is None else printable(str(value))


@attrs.frozen
class Cast:
    """The players' names and colours."""

    game: Game
    names: tuple[str, ...]

    @classmethod
    def of(cls, game: Game, names: Sequence[str] = ()) -> "Cast":
        """Seats with no name given are `Player 1` and so on."""
        stand_ins = [f"Player {seat + 1}" for seat in game.seating.seats]
        return cls(game, (*map(printable, names), *stand_ins[len(names) :])[: game.seats])

    @property
    def has_teams(self) -> bool:
        """Whether anyone has a partner."""
        return len(self.game.seating.teams) < self.game.seats

    def team(self, team: int) -> str:
        """A team's name, which is its members'."""
        return " & ".join(self.names[seat] for seat in self.game.seating.members(team))

    def colour_word(self, team: int) -> str:
        """A team's colour, if the game gives it one by name."""
        colours = self.game.about.colours
        word = printable(colours[team]) if team < len(colours) else ""
        return "" if word.startswith("#") else word

    def colour(self, team: int) -> str:
        """A team's colour as `#rrggbb`."""
        colours = self.game.about.colours
        own = shade(colours[team]) if team < len(colours) else ""
        return own or shade(_TEAM_COLOURS[team % len(_TEAM_COLOURS)])

    def whose(self, name: str) -> str:
        """`Bo's`, or `your`."""
        return "your" if name == YOU else f"{name}'s"
