"""Short contests that show how training is going."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from tablekit.bots.estimates import Mean
from tablekit.bots.network.episode import Episode
from tablekit.bots.network.policy import Policy, Posed
from tablekit.bots.standing import has_sides, lead_of
from tablekit.core.play.match import Match
from tablekit.core.rulebook.moves import Move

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
    while waiting := [(each, options) for each in episodes if (options := each.next_choice())]:
        episodes = [each for each, _ in waiting]
        own = [not has_sides(game) or sides[e] == game.seating.team(e.seat) for e in episodes]
        for player, is_own in ((policy, True), (rival, False)):
            _choose(player, [w for w, o in zip(waiting, own, strict=True) if o == is_own], rng)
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


def _choose(
    policy: Policy | None, waiting: Sequence[tuple[Episode, Sequence[Move]]], rng: Random
) -> None:
    if policy and waiting:
        asked = [Posed(each.seat, each.observe(), options) for each, options in waiting]
        log_odds, start = policy.judge(asked).log_odds, 0
        for episode, options in waiting:
            episode.choose(options[policy.draw(log_odds[start : start + len(options)], rng)])
            start += len(options)
    else:
        for episode, options in waiting:
            episode.choose(rng.choice(options))
