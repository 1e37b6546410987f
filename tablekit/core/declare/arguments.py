"""What an action can ask for. One declaration gives the candidates, typed form and controls."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import attrs

from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import Who

Whose = str | tuple[str, ...] | Who | None
Top = bool | str | tuple[str, ...]
Count = int | tuple[int, int | None]


def as_bounds(count: Count) -> tuple[int, int | None]:
    """The fewest and the most cards that a count allows."""
    bounds = (count, count) if isinstance(count, int) else count
    match bounds:
        case int(fewest), int() | None as most if 0 <= fewest <= (fewest if most is None else most):
            return fewest, most
    raise ValueError(f"count is a number or (fewest, most), where most may be None, not {count!r}")


@attrs.frozen(init=False)
class CardIn:
    """A card that the seat can see in these zones: its own, its team's, or any slot's.

    `of` names an earlier argument, a seat or a slot, whose zone is meant instead, or one of each.
    With `of=OTHERS` it is in any other seat's zone, and with `of=EVERYONE` in anyone's. With
    `of=TURN` it is in that of the seat whose turn it is, for whom another may be playing.
    With `top`, only top cards are offered, in every zone or in those that it names. A group's top
    card then stands for the group. A card that an earlier argument took is not offered.
    Equal cards with equal counters are one choice if they lie in one fan. `distinct=False` makes
    them one wherever they lie, and `distinct=True` never.
    """

    zones: tuple[str, ...]
    of: Whose
    top: Top
    distinct: bool | None

    def __init__(
        self, *zones: str, of: Whose = None, top: Top = False, distinct: bool | None = None
    ) -> None:
        self.__attrs_init__(zones, of, top, distinct)


@attrs.frozen(init=False)
class CardsIn:
    """Several cards at once, found as for `CardIn`. The effect gets a tuple.

    `count` is a number or `(fewest, most)`, where `most` may be None. `among(table, seat)` may
    list the sets to choose from, such as the runs in a hand, so that no others need be tried.
    It is also given the earlier arguments, and `otherwise` is the reason against any other set.
    `alike` names a trait, such as "rank": cards that share its value are one choice.
    """

    zones: tuple[str, ...]
    count: tuple[int, int | None]
    of: Whose
    top: Top
    distinct: bool | None
    alike: str
    among: Callable[..., Iterable[Iterable[Card]]] | None
    otherwise: str

    def __init__(
        self,
        *zones: str,
        count: Count = (1, None),
        of: Whose = None,
        top: Top = False,
        distinct: bool | None = None,
        alike: str = "",
        among: Callable[..., Iterable[Iterable[Card]]] | None = None,
        otherwise: str = "",
    ) -> None:
        self.__attrs_init__(zones, as_bounds(count), of, top, distinct, alike, among, otherwise)


@attrs.frozen
class PositionIn:
    """A position, from 1, in a row or pile: how to choose a card without seeing it."""

    zone: str
    of: Whose = attrs.field(default=None, kw_only=True)


@attrs.frozen
class SlotOf:
    """The number, from 1, of one of a zone's slots, or of its groups that are in use.

    `of` names the earlier seat that has them.
    """

    zone: str
    of: Whose = attrs.field(default=None, kw_only=True)


@attrs.frozen
class OtherSeat:
    """Another seat that is still in the game; `or_own` offers the actor's as well."""

    or_own: bool = attrs.field(default=False, kw_only=True)


@attrs.frozen
class OneOf:
    """One of some words or numbers, which may be a function of the options."""

    values: Sequence[str | int] | Callable[[Any], Sequence[str | int]]


@attrs.frozen(init=False)
class Angle(OneOf):
    """How far a card is turned, clockwise in degrees: a multiple of `step`, which is 90 or 180."""

    def __init__(self, step: int = 90) -> None:
        if step not in (90, 180):
            raise ValueError(f"a card turns by 90 or 180 degrees, not by {step!r}")
        self.__attrs_init__(range(0, 360, step))


@attrs.frozen
class Number:
    """A whole number from `low` to `high`, either of which may be a function of the options."""

    low: int | Callable[[Any], int]
    high: int | Callable[[Any], int]


@attrs.frozen
class Text:
    """A player's own words, up to `most` characters. It is the last argument.

    Bots and lists of moves use the `examples`, which may be a function of the options.
    """

    most: int
    examples: Sequence[str] | Callable[[Any], Sequence[str]] = attrs.field(default=(), kw_only=True)


Argument = CardIn | CardsIn | PositionIn | SlotOf | OtherSeat | OneOf | Number | Text
