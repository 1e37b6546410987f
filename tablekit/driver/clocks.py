"""How long people have to choose. Times are seconds on whatever clock the front end reads."""

from collections.abc import Iterable, Mapping

import attrs


@attrs.frozen
class Clocks:
    """A clock for each seat, which starts when the seat faces a new decision."""

    for_a_move: float | None = None
    """None if there is no limit."""
    to_speak: float | None = None
    """For a chance to speak out of turn."""
    started: Mapping[int, float] = attrs.field(factory=dict)

    def restarted(self, seats: Iterable[int], now: float) -> "Clocks":
        """The same, with the clocks of some seats started again."""
        return Clocks(self.for_a_move, self.to_speak, {**self.started, **dict.fromkeys(seats, now)})

    def deadlines(self, seats: Iterable[int]) -> dict[int, float]:
        """When each of these seats' time for a move runs out, if it ever does."""
        allowed = self.for_a_move
        return {seat: self.started[seat] + allowed for seat in seats} if allowed else {}

    def end_of_chance(self, seats: Iterable[int]) -> float | None:
        """When these seats' chance to speak closes, which is at one time for them all."""
        return self.to_speak and min(self.started[seat] for seat in seats) + self.to_speak
