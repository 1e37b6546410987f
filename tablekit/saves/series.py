"""A series of matches from one seed. A single match is a series of one."""

import attrs

from tablekit.core.errors import IllegalMove
from tablekit.core.game import Game
from tablekit.core.match import Match
from tablekit.core.randomness import derive
from tablekit.core.result import Result
from tablekit.saves.format import Entry


def bots_seed(seed: int, number: int = 1) -> int:
    """The bots' seed in a match of a series. Whoever saves with it, `resume` plays on alike."""
    return derive(seed, "bots", number)


@attrs.define(eq=False)
class Series:
    """The match in progress, and the results of those before. Draws do not count."""

    game: Game
    seed: int
    best_of: int | None = None
    earlier: list[Result] = attrs.field(factory=list, init=False)
    match: Match = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        self.match = self.game.start(self.seed)

    @property
    def number(self) -> int:
        """Which match this is, from 1."""
        return len(self.earlier) + 1

    @property
    def wins(self) -> list[int]:
        """How many matches each team has won. Where there are no teams, each seat."""
        return [sum(team in r.winners for r in self._counted) for team in self.game.seating.teams]

    @property
    def losses(self) -> int:
        """How many matches of a solo or co-operative game were lost."""
        return sum(not result.winners for result in self._counted)

    @property
    def over(self) -> bool:
        """Whether it is decided: all have been played, or the leader cannot be caught."""
        if self.match.result is None or self.best_of is None:
            return self.match.result is not None
        first, second, *_ = sorted([*self.wins, self.losses], reverse=True)
        left = self.best_of - len(self._counted)
        return left <= 0 or first - second > left

    @property
    def result(self) -> Result | None:
        """Once it is over, who won the series. The scores are each seat's wins."""
        if not self.over:
            return None
        seating, wins = self.game.seating, self.wins
        scores = [wins[seating.team(seat)] for seat in seating.seats]
        leaders = [seat for seat in seating.seats if scores[seat] == max(wins) > self.losses]
        level = len(wins) > 1 and len(set(wins)) == 1
        return Result(() if level else leaders, scores, draw=level)

    def next_match(self) -> None:
        """Start the next match, once this one has ended and the series has not."""
        if self.match.result is None or self.over:
            raise IllegalMove("the match is over" if self.over else "the match is not over")
        self.earlier.append(self.match.result)
        self.match = self.game.start(derive(self.seed, "match", self.number))

    def apply(self, entry: Entry) -> None:
        """Do what a line of a save says. A move after the end of a match opens the next."""
        if self.match.result:
            self.next_match()
        if entry.move is None:
            self.match.take_back(entry.seat)
        else:
            self.match.play(entry.seat, entry.move)

    @property
    def _counted(self) -> list[Result]:
        results = [*self.earlier, self.match.result]
        return [result for result in results if result and not result.draw]
