"""How a match ended."""

from collections.abc import Iterable
from typing import Any, Self

import attrs

Reason = tuple[str, dict[str, Any]]
"""A sentence, and the values for its fields."""


@attrs.frozen(init=False, slots=False)
class Result:
    """The winning seats, and a score for each seat: the table's own, if a game gives none.

    With no winners it is a `draw`, unless the game is solo or co-operative: then it is a loss.
    So it is against the house, unless the game says `draw`. A game may also give each seat's
    place, from 1, in `places`.
    """

    winners: tuple[int, ...] = ()
    scores: tuple[float, ...] = ()
    draw: bool = attrs.field(default=False, kw_only=True)
    places: tuple[int, ...] = attrs.field(default=(), kw_only=True)
    sides: tuple[str | None, ...] = attrs.field(default=(), kw_only=True)
    """The side that each seat ended on, which the engine fills in for a game that has sides."""
    why: Reason | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)

    def __init__(
        self,
        winners: Iterable[int] = (),
        scores: Iterable[float] = (),
        *,
        draw: bool = False,
        places: Iterable[int] = (),
        sides: Iterable[str | None] = (),
        why: Reason | None = None,
    ) -> None:
        if isinstance(winners, int):
            raise TypeError(f"the winners are a list of seats, so write Result([{winners}])")
        seats, own = tuple(winners), self.__dict__
        own["winners"] = tuple(sorted(set(seats))) if len(seats) > 1 else seats
        own["scores"], own["places"], own["sides"] = tuple(scores), tuple(places), tuple(sides)
        own["draw"], own["why"] = draw, why

    def because(self, text: str, /, **values: Any) -> Self:
        """The same result with its reason, which is written as an announcement is."""
        explained = object.__new__(type(self))
        explained.__dict__.update(self.__dict__, why=(text, values))
        return explained

    @classmethod
    def ranked(cls, order: Iterable[int | Iterable[int]], scores: Iterable[float] = ()) -> Self:
        """The result in which all the seats finish in this order. Those in a list share a place."""
        groups = [[each] if isinstance(each, int) else list(each) for each in order]
        places: dict[int, int] = {}
        for group in groups:
            places |= dict.fromkeys(group, len(places) + 1)
        winners = [seat for seat in places if places[seat] == 1]
        return cls(winners, scores, places=[places[seat] for seat in sorted(places)])

    def to_dict(self) -> dict[str, Any]:
        """The result as plain JSON data."""
        ending = {"winners": list(self.winners), "scores": list(self.scores), "draw": self.draw}
        seldom = {"places": list(self.places), "sides": list(self.sides)}
        return {**ending, **{key: value for key, value in seldom.items() if value}}
