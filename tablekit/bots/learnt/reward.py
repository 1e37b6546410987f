"""What a learning seat is after."""

from msgspec import Struct

from tablekit.bots.standing import lead_of, outcome_of
from tablekit.core.play.match import Match


class Reward(Struct, frozen=True):
    """A seat is rewarded for each rise in its `worth`, so that it need not wait for the end."""

    win: float
    point: float
    """What a point of lead is worth."""
    by_evaluation: bool = False
    """Whether the game's `score` of a position stands in for points that come only at the end."""

    def worth(self, match: Match, seat: int) -> float:
        """How well a seat stands."""
        worth = self.point * lead_of(match, seat)
        if match.result:
            return worth + self.win * outcome_of(match.result, seat)
        return worth + (match.evaluate(seat) or 0) / 2 if self.by_evaluation else worth
