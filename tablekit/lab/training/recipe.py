"""What a seat is rewarded for, and how much it is made to mix its moves."""

from collections.abc import Sequence
from math import ceil
from statistics import pstdev
from typing import Self

import attrs

from tablekit import Game
from tablekit.bots.network.episode import Episode
from tablekit.bots.network.reward import Reward
from tablekit.bots.standing import has_sides, lead_of


@attrs.frozen
class Recipe:
    """The settings for one game."""

    reward: Reward
    longest: int
    """A match of more moves is given up, as lost by all."""
    own_moves: int
    """About how many moves a seat makes in a match."""
    entropy: tuple[float, float] = (0.03, 0.01)
    """The bonus for mixing, at the start of a run and at its end."""
    temperature: float = 0.3
    discount: float = 0.998
    trace: float = 0.95
    """How much of the credit for what follows goes back one more move: GAE's lambda."""
    averaged: float = 0.07
    """The bot is the mean of about this last share of the run, as self-play circles its goal."""
    least_stride: float = 0
    """A plan for a whole match must be learnt before its parts are written off one by one."""
    may_circle: bool = True
    """Whether play can come back to a position. If not, no time is spent in watching for that."""

    @property
    def reach(self) -> int:
        """A choice is not judged until its seat has made so many more, or its hand is over."""
        return round(0.6 / (1 - self.trace))

    @property
    def choices(self) -> int:
        """In a learner's round. Credit that goes far back is noisy, so it takes more of them."""
        return max(170 * min(self.reach, self.own_moves), 1_024)

    @property
    def stride(self) -> float:
        """How far a round should move the policy at first, in Kullback-Leibler divergence."""
        return max(0.14 / min(self.reach, self.own_moves), self.least_stride)

    @classmethod
    def of(cls, game: Game, episodes: Sequence[Episode], is_live: bool, has_hands: bool) -> Self:
        """From some matches of random play. A score `is_live` if it changes before the end."""
        ends, about = [episode.match for episode in episodes], game.about
        spread = pstdev(lead_of(match, seat) for match in ends for seat in game.seating.seats) or 1
        by_evaluation = not (is_live and has_sides(game)) and ends[0].evaluate(0) is not None
        longest = max(episode.moves for episode in episodes)
        sizes = max(300, 3 * longest), ceil(longest / game.seats) or 1
        is_zero_sum = all(abs(sum(match.scores)) < 1e-6 for match in ends)
        is_graded = len({abs(lead_of(match, 0)) for match in ends}) > 2
        if is_graded and (is_zero_sum or about.against_house or about.kind == "betting"):
            # A bot that cared only to come first would never fold.
            winnings = cls(Reward(0, 1 / spread, by_evaluation), *sizes, temperature=0.1)
            bluffing = attrs.evolve(winnings, entropy=(0.26, 0.14), temperature=1.0, averaged=0.2)
            return bluffing if has_sides(game) else winnings
        if not has_sides(game):
            # There is nobody to deceive, and a win may be far out of reach at first.
            reward = Reward(1, 0 if by_evaluation else 0.5 / spread, by_evaluation)
            return cls(reward, *sizes, temperature=0.1, discount=0.98, trace=0.7)
        # Over many hands the win follows the points, which say far sooner what went well. Within
        # one deal, early points may cost more later, and a bot that chases them never finds out.
        win, point = (0.25, 1.0) if has_hands else (1.0, 0.4)
        if is_live and not has_hands and all(match.result for match in ends):
            point = 0.07
        trace = 0.75 if by_evaluation else 0.95  # A score shows at once what a move has done.
        reward = Reward(win, point / spread, by_evaluation)
        return cls(reward, *sizes, trace=trace, least_stride=0 if has_hands else 0.026)
