"""What a table is told to offer. It draws each tap at its spot, and decides nothing."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from tablekit.display.scene.scenes import Stack


class Spot(NamedTuple):
    """Something to point at.

    On the table it is a `card`, by its name, or a whole `stack`. The rest are buttons: an `action`,
    a `seat`, an `item` (a card out of reach), and an action's `value` or `text`.
    """

    kind: str
    value: str
    stack: str = ""
    """The stack's key or, for a value or text, the action's name."""
    nth: int = 0
    """How many cards of the same name come after it in the stack. A back's name is empty."""

    @property
    def is_on_table(self) -> bool:
        """Whether it needs no button."""
        return self.kind in ("card", "stack")


class Tap(Struct, frozen=True, omit_defaults=True):
    """A spot, and what comes of choosing it: a refusal, some moves, or else further choices."""

    spot: Spot
    label: str
    refusal: str = ""
    moves: tuple[str, ...] = ()
    look: str = ""
    """`chosen`, `wanted` (it follows what is chosen), `lesser` (only a later action takes it), or
    `main` (the one thing left to do)."""
    group: str = ""
    """The action that a button belongs to, where that needs saying."""
    position: int = 0
    """For a card that is chosen by its place and not by its name, that place."""
    in_set: bool = False
    """Whether it gathers a card of a set, or puts one back."""
    repeats: bool = False
    """Whether it is tapped again and again, so that a quick second tap is no slip."""
    taken: int = 0
    """For a heap of tokens, how many of them have been chosen."""
    cell: tuple[int, int] | None = None
    """Its row and column, from 1, if its button has a place in a grid."""
    colour: str = ""
    """`#rrggbb`, if its button names a colour."""
    laid: Stack | None = None
    """For an angle, and later for the chosen slot: that slot, with the card as it would lie."""


class Numbers(Struct, frozen=True):
    """Too many numbers for a button each. The spot of one is a `value` of the action."""

    action: str
    label: str
    low: int
    high: int
    only: tuple[int, ...]
    """Those on offer, unless all from `low` to `high` are."""

    @property
    def values(self) -> Sequence[int]:
        """All of them."""
        return self.only or range(self.low, self.high + 1)


class Blank(Struct, frozen=True):
    """Room for a player's own words, whose spot is a `text` of the action."""

    action: str
    label: str
    asks: str
    longest: int
    examples: tuple[str, ...]


class Choices(Struct, frozen=True):
    """All that can be done once some spots are chosen."""

    chosen: tuple[Spot, ...] = ()
    taps: tuple[Tap, ...] = ()
    moves: tuple[str, ...] = ()
    """What the last tap has settled, to be made at once unless its card is still being held."""
    asks: str = ""
    """What is to be done next, in place of the game's own prompt."""
    is_open_ended: bool = False
    """Whether there is more to choose than which whole move to make."""
    numbers: Numbers | None = None
    blank: Blank | None = None
