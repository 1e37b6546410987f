"""Short contests that show how training is going."""

from random import Random
from typing import NamedTuple

from tablekit import Match
from tablekit.bots.estimates import Mean
from tablekit.bots.network.episode import Episode
from tablekit.bots.network.policy import Policy
from tablekit.bots.standing import has_sides, lead_of


class Bout(NamedTuple):
    """One match, for the side on trial. A win that is shared counts in part, as does a draw."""

    won: float
    score: float
    lead: float
    is_whole: bool
    """If it was cut short, the lead in points stands for the win."""


Bouts = list[tuple[Bout, Bout]]
"""For each deal, how a policy did and what it had to beat."""


def spar(policy: Policy, rival: Policy, seeds: range, moves: int) -> Bouts:
    """Play these deals for at most so many moves.

    With sides, the policy takes each in turn and must beat an even share. Else both play the deal.
    """
    game = policy.game
    even = [Bout(1 / len(game.seating.teams), 0, 0, True)] * len(seeds)
    others = even if has_sides(game) else _played(rival, rival, seeds, moves)
    return [*zip(_played(policy, rival, seeds, moves), others, strict=True)]


def is_beaten(bouts: Bouts) -> bool:
    """Whether it was clearly behind in wins or points, and ahead in neither."""
    wins = Mean.of(own.won - other.won for own, other in bouts)
    points = Mean.of(own.lead - other.lead for own, other in bouts)
    is_behind = any(gain.value + gain.margin < 0 for gain in (wins, points))
    return is_behind and wins.value <= 0 and points.value <= 0


def _played(policy: Policy, rival: Policy, seeds: range, moves: int) -> list[Bout]:
    game, rng = policy.game, Random(seeds[0])
    sides = {Episode.dealt(game, seed, moves): seed % len(game.seating.teams) for seed in seeds}
    episodes = [*sides]
    while waiting := {each: asked for each in episodes if (asked := each.next_choice())}:
        episodes = [*waiting]
        own = {e for e in waiting if not has_sides(game) or sides[e] == game.seating.team(e.seat)}
        for player, is_own in ((policy, True), (rival, False)):
            some = {each: asked for each, asked in waiting.items() if (each in own) == is_own}
            for each, (_, odds) in zip(some, player.judge([*some.values()]), strict=True):
                each.choose(player.draw(some[each][2], odds, rng))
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
