"""How a plugin introduces itself: as a game, or as a house rule for one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from inspect import cleandoc
from typing import TYPE_CHECKING, Any

import attrs

from tablekit.core.declare.actions import Action
from tablekit.core.errors import DeclarationError
from tablekit.core.text import listed

if TYPE_CHECKING:
    from tablekit.core.state.table import Table

MOST_SEATS = 32


def _counts(seats: int | Iterable[int]) -> tuple[int, ...]:
    if isinstance(seats, str):
        raise TypeError(f"seats is a number or several, such as (2, 3, 4), not {seats!r}")
    return (seats,) if isinstance(seats, int) else tuple(sorted(seats))


def _typable(_: object, __: object, name: str) -> None:
    if not (name.replace("-", "").isalnum() and name == name.lower() and name[0] != "-"):
        raise DeclarationError(f"{name!r} must be lower-case letters, digits and dashes")


def _whole(_: object, field: attrs.Attribute[Any], number: object) -> None:
    if number is not None and (type(number) is not int or number < 1):
        raise DeclarationError(f"{field.name} must be a whole number from 1, not {number!r}")


@attrs.frozen
class About:
    """A game's box. `rules` is its text, and the first paragraph is the few lines to start on.

    Raise `version` when a change would make old saves replay differently. Seats form teams of
    `team_size`, or one team if it is `cooperative`. `colours` are the teams', in order.
    `team_sizes` gives another size for some numbers of seats. `against_house`, any number of
    seats may win or lose. `resigning(table, seat)` lets a match go on when someone gives up.
    The `summary` is the aim at the table, unless `aims` has another for that number of seats.
    `sides(table, seat)` names the side that play has put a seat on. A side wins together, and with
    `secret_sides` nobody is shown them until the end.
    Lists of games are grouped by `kind`, and give the usual `minutes` and the youngest `age`.
    """

    name: str = attrs.field(validator=_typable)
    title: str = attrs.field(kw_only=True)
    summary: str = attrs.field(default="", kw_only=True)
    aims: Mapping[int, str] = attrs.field(factory=dict, kw_only=True, hash=False)
    kind: str = attrs.field(default="", kw_only=True)
    minutes: int | None = attrs.field(default=None, validator=_whole, kw_only=True)
    age: int | None = attrs.field(default=None, validator=_whole, kw_only=True)
    seats: tuple[int, ...] = attrs.field(converter=_counts, kw_only=True)
    default_seats: int = attrs.field(kw_only=True)
    team_size: int = attrs.field(default=1, kw_only=True)
    cooperative: bool = attrs.field(default=False, kw_only=True)
    team_sizes: Mapping[int, int] = attrs.field(factory=dict, kw_only=True, hash=False)
    sides: Callable[[Table, int], str | None] | None = attrs.field(default=None, kw_only=True)
    secret_sides: bool = attrs.field(default=False, kw_only=True)
    against_house: bool = attrs.field(default=False, kw_only=True)
    resigning: Callable[[Table, int], object] | None = attrs.field(default=None, kw_only=True)
    low_wins: bool = attrs.field(default=False, kw_only=True)
    fewest: str = attrs.field(default="", kw_only=True)
    options: type | None = attrs.field(default=None, kw_only=True)
    version: int = attrs.field(default=1, kw_only=True)
    rules: str = attrs.field(default="", converter=cleandoc, kw_only=True)
    colours: Sequence[str] = attrs.field(default=(), kw_only=True)

    @property
    def players(self) -> str:
        """The seat counts in words, such as `2 to 5 players`."""
        counts = self.seats
        is_range = len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1
        many = f"{counts[0]} to {counts[-1]}" if is_range else listed(counts, "or")
        return f"{many} player{'' if counts == (1,) else 's'}"

    @property
    def is_solitaire(self) -> bool:
        """Whether it is a game for one, in which any move can be taken back until it is won."""
        return self.seats == (1,) and not self.against_house

    def team_size_for(self, seats: int) -> int:
        """How many are in each team at a table of this size."""
        return seats if self.cooperative else self.team_sizes.get(seats, self.team_size)

    @title.default
    def _title(self) -> str:
        return self.name.replace("-", " ").title()

    @default_seats.default
    def _fewest(self) -> int:
        return min(_counts(self.seats), default=0)

    def __attrs_post_init__(self) -> None:
        if not self.seats or not 1 <= self.seats[0] <= self.seats[-1] <= MOST_SEATS:
            raise DeclarationError(f"seats must be counts from 1 to {MOST_SEATS}")
        if self.default_seats not in self.seats:
            raise DeclarationError(f"default_seats must be one of {self.seats}")
        for count in self.seats:
            if (size := self.team_sizes.get(count, self.team_size)) < 1 or count % size:
                raise DeclarationError(f"{count} seats do not make teams of {size}")


@attrs.frozen
class HouseRule:
    """A plugin that changes `game`. Its other hooks add to the game's.

    It `drops` rules by name, adds `actions` to phases by name, and runs a function `before` a
    named phase or step. A phase or step of the same name, or a win condition, replaces the game's.
    """

    name: str = attrs.field(validator=_typable)
    game: str = attrs.field(kw_only=True)
    summary: str = attrs.field(default="", kw_only=True)
    version: int = attrs.field(default=1, kw_only=True)
    drops: Sequence[str] = attrs.field(default=(), kw_only=True)
    actions: Mapping[str, Sequence[Action]] = attrs.field(factory=dict, kw_only=True)
    before: Mapping[str, Callable[[Table], object]] = attrs.field(factory=dict, kw_only=True)


@attrs.frozen(kw_only=True)
class Bots:
    """What a game offers to bots.

    `score(table, seat)` says how well a seat stands, from about -1 (lost) to 1 (won). `own` are
    its own bots by name, and `default` fills empty seats. `prepare` runs before one of its own
    takes a seat: the time for a download or a notice. `phases` are bots by the name of a phase:
    each plays it for the usual `easy`, `normal` and `hard`, or returns None to leave them a move.
    """

    score: Callable[[Table, int], float] | None = None
    own: Mapping[str, Callable[[Any], str]] = attrs.field(factory=dict)
    default: str | None = None
    prepare: Callable[[], object] | None = None
    phases: Mapping[str, Callable[[Any], str | None]] = attrs.field(factory=dict)
