"""What an action can ask for. One declaration gives the candidates, typed form and controls."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import attrs


@attrs.frozen(init=False)
class CardIn:
    """A card that the seat can see in these zones: its own, its team's, or any slot's.

    `of` names an earlier argument, a seat or a slot, whose zone is meant instead.
    With `top`, only top cards are offered. A card that an earlier argument took is not.
    """

    zones: tuple[str, ...]
    of: str | None
    top: bool

    def __init__(self, *zones: str, of: str | None = None, top: bool = False) -> None:
        self.__attrs_init__(zones, of, top)


@attrs.frozen
class PositionIn:
    """A position, from 1, in a row or pile: how to choose a card without seeing it."""

    zone: str
    of: str | None = attrs.field(default=None, kw_only=True)


@attrs.frozen
class SlotOf:
    """The number, from 1, of one of a zone's slots."""

    zone: str


@attrs.frozen
class OtherSeat:
    """Another seat that is still in the game; `or_own` offers the actor's as well."""

    or_own: bool = attrs.field(default=False, kw_only=True)


@attrs.frozen
class OneOf:
    """One of some words or numbers, which may be a function of the options."""

    values: Sequence[str | int] | Callable[[Any], Sequence[str | int]]


@attrs.frozen
class Number:
    """A whole number from `low` to `high`, either of which may be a function of the options."""

    low: int | Callable[[Any], int]
    high: int | Callable[[Any], int]


Argument = CardIn | PositionIn | SlotOf | OtherSeat | OneOf | Number
