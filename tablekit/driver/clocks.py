"""How long people have to choose. Times are seconds on whatever clock the front end reads."""

from collections.abc import Iterable, Mapping
from typing import Self

import attrs


@attrs.frozen
class Clocks:
    """A clock for each seat, which starts when the seat faces a new decision."""

    for_a_move: float | None = None
    """None if there is no limit."""
    to_speak: float | None = None
    """For a chance to speak out of turn."""
    started: Mapping[int, float] = attrs.field(factory=dict)

    def restarted(self, seats: Iterable[int], now: float) -> Self:
        """The same, with the clocks of some seats started again."""
        return attrs.evolve(self, started={**self.started, **dict.fromkeys(seats, now)})

    def deadlines(self, seats: Iterable[int], is_chance: bool) -> dict[int, float]:
        """When the time of each of these seats runs out, if it ever does."""
        allowed = self.to_speak if is_chance else self.for_a_move
        return {seat: self.started[seat] + allowed for seat in seats} if allowed else {}
