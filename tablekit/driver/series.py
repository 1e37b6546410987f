"""The score of a series of matches."""

import attrs

from tablekit import Result
from tablekit.core.seating import Seating


@attrs.frozen
class Series:
    """The results so far. A single match is a series of one, and draws do not count."""

    seating: Seating
    best_of: int | None
    results: tuple[Result, ...]

    @property
    def wins(self) -> list[int]:
        """How many matches each team has won. Where there are no teams, each seat."""
        return [sum(team in each.winners for each in self.results) for team in self.seating.teams]

    @property
    def losses(self) -> int:
        """How many matches were lost by everyone, as a solo or co-operative game can be."""
        return sum(not (each.winners or each.draw) for each in self.results)

    @property
    def over(self) -> bool:
        """Whether it is decided: all have been played, or the leader cannot be caught."""
        if self.best_of is None:
            return bool(self.results)
        first, second, *_ = sorted([*self.wins, self.losses], reverse=True)
        left = self.best_of - sum(not each.draw for each in self.results)
        return left <= 0 or first - second > left

    @property
    def result(self) -> Result | None:
        """Once it is over, who won the series. The scores are each seat's wins."""
        if not self.over:
            return None
        seating, wins = self.seating, self.wins
        scores = [wins[seating.team(seat)] for seat in seating.seats]
        leaders = [seat for seat in seating.seats if scores[seat] == max(wins) > self.losses]
        level = len(wins) > 1 and len(set(wins)) == 1
        return Result(() if level else leaders, scores, draw=level)
