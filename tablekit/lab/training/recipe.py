"""What a seat is rewarded for, and how much it is made to mix its moves."""

from typing import Self

import attrs

from tablekit.bots.standing import lead_of
from tablekit.core.play.game import Game
from tablekit.core.play.match import Match


@attrs.frozen(kw_only=True)
class Recipe:
    """A seat is rewarded for each rise in its `worth`, so that it need not wait for the end."""

    win: float
    point: float
    """What a point of lead is worth."""
    by_evaluation: bool
    """Whether the game's `score` of a position stands in for points that come only at the end."""
    longest: int
    """A match of more moves is given up, as lost by all."""
    entropy: tuple[float, float]
    """The bonus for mixing, at the start of a run and at its end."""
    temperature: float
    discount: float = 0.998

    @classmethod
    def of(
        cls, game: Game, *, spread: float, is_for_stakes: bool, by_evaluation: bool, longest: int
    ) -> Self:
        """`spread` is that of the final lead in random play."""
        usual = cls(
            win=1,
            point=0.25 / spread,
            by_evaluation=by_evaluation,
            longest=longest,
            entropy=(0.03, 0.01),
            temperature=0.5,
        )
        if len(game.seating.teams) == 1:
            # There is nobody to deceive, and a win may be far out of reach at first.
            return attrs.evolve(usual, point=0.5 / spread, temperature=0.1, discount=0.99)
        if is_for_stakes:
            # What one wins another loses, so a bot that cared only to come first would never fold.
            return attrs.evolve(usual, win=0, point=1 / spread, entropy=(0.3, 0.1), temperature=1.0)
        return usual

    def worth(self, match: Match, seat: int, is_given_up: bool = False) -> float:
        """How well a seat stands."""
        worth, result = self.point * lead_of(match, seat), match.result
        if result and not result.draw:
            return worth + (self.win if seat in result.winners else -self.win)
        if self.by_evaluation and not result:
            worth += (match.evaluate(seat) or 0) / 2
        return worth - self.win * is_given_up
