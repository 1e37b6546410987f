"""Short contests that show how training is going."""

from random import Random
from typing import NamedTuple

from tablekit import Match
from tablekit.bots.estimates import Mean
from tablekit.bots.network.episode import Episode
from tablekit.bots.network.policy import Policy
from tablekit.bots.standing import has_sides, lead_of

AT_ONCE = 64


class Bout(NamedTuple):
    """One match, for the side on trial. A win that is shared counts in part, as does a draw."""

    won: float
    score: float
    lead: float
    is_whole: bool
    """If it was cut short, the lead in points stands for the win."""


Bouts = list[tuple[Bout, Bout]]
"""For each deal, how a policy did and what it had to beat."""


def spar(policy: Policy, rival: Policy | None, seeds: range, moves: int) -> Bouts:
    """Play these deals for at most so many moves. A rival of None plays at random.

    With sides, the policy takes each in turn and must beat an even share. Else both play the deal.
    """
    game, bouts = policy.game, Bouts()
    even = Bout(1 / len(game.seating.teams), 0, 0, True)

    def played(player: Policy | None, some: range) -> list[Bout]:
        return _played(player, rival, [Episode.dealt(game, seed, moves) for seed in some])

    for some in (seeds[first : first + AT_ONCE] for first in range(0, len(seeds), AT_ONCE)):
        others = [even] * len(some) if has_sides(game) else played(rival, some)
        bouts += zip(played(policy, some), others, strict=True)
    return bouts


def is_beaten(bouts: Bouts) -> bool:
    """Whether it was clearly behind in wins or points, and ahead in neither."""
    wins = Mean.of(own.won - other.won for own, other in bouts)
    points = Mean.of(own.lead - other.lead for own, other in bouts)
    is_behind = any(gain.value + gain.margin < 0 for gain in (wins, points))
    return is_behind and wins.value <= 0 and points.value <= 0


def _played(policy: Policy | None, rival: Policy | None, episodes: list[Episode]) -> list[Bout]:
    game, rng = episodes[0].match.game, Random(episodes[0].match.seed)
    sides = {each: (each.match.seed or 0) % len(game.seating.teams) for each in episodes}
    while waiting := {each: asked for each in episodes if (asked := each.next_choice())}:
        episodes = [*waiting]
        own = {e for e in waiting if not has_sides(game) or sides[e] == game.seating.team(e.seat)}
        for player, is_own in ((policy, True), (rival, False)):
            some = {each: asked for each, asked in waiting.items() if (each in own) == is_own}
            if player:
                for each, (_, odds) in zip(some, player.judge([*some.values()]), strict=True):
                    each.choose(player.draw(some[each][2], odds, rng))
            else:
                for each, (_, _, options) in some.items():
                    each.choose(rng.choice(options))
    return [_bout(episode.match, side) for episode, side in sides.items()]


def _bout(match: Match, side: int) -> Bout:
    seating, result = match.game.seating, match.result
    leads = [lead_of(match, seat) for seat in seating.seats]
    if not has_sides(match.game):
        won = bool(result and side in result.winners)
        return Bout(won, match.scores[side], leads[side], bool(result))
    ahead = [seat for seat in seating.seats if leads[seat] == max(leads)]
    teams = set(map(seating.team, (result.winners or seating.seats) if result else ahead))
    return Bout((side in teams) / len(teams), match.scores[side], leads[side], bool(result))
