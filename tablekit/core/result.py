"""How a match ended."""

from collections.abc import Iterable
from typing import Any

import attrs


def _in_order(seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(set(seats)))


def _as_scores(scores: Iterable[float]) -> tuple[float, ...]:
    return tuple(scores)


@attrs.frozen
class Result:
    """The winning seats, and a score for each seat: the table's own, if a game gives none.

    With no winners it is a `draw`, unless the game is solo or co-operative: then it is a loss.
    """

    winners: tuple[int, ...] = attrs.field(default=(), converter=_in_order)
    scores: tuple[float, ...] = attrs.field(default=(), converter=_as_scores)
    draw: bool = attrs.field(default=False, kw_only=True)

    def to_dict(self) -> dict[str, Any]:
        """The result as plain JSON data."""
        return {"winners": list(self.winners), "scores": list(self.scores), "draw": self.draw}
