"""What a learning seat is after."""

from msgspec import Struct

from tablekit import Match
from tablekit.bots.standing import has_sides, lead_of, side_outcome


class Reward(Struct, frozen=True):
    """A seat is rewarded for each rise in its `worth`, so that it need not wait for the end."""

    win: float
    point: float
    """What a point of lead is worth."""
    by_evaluation: bool = False
    """Whether the game's `score` of a position stands in for points, or adds to them."""

    def worth(self, match: Match, seat: int) -> float:
        """How well a seat stands."""
        worth = self.point * lead_of(match, seat)
        if self.by_evaluation and not (match.result and has_sides(match.game)):
            worth += (match.evaluate(seat) or 0) / 2
        outcome = side_outcome(match, seat)
        # With no rival most matches are lost at first, and it would learn to put off the end.
        return worth + self.win * (outcome if has_sides(match.game) else max(outcome, 0))
