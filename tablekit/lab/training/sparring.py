"""Short contests that show how training is going."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from tablekit.bots.network.episode import Episode
from tablekit.bots.network.policy import Policy, Posed
from tablekit.bots.standing import has_sides, lead_of
from tablekit.core.play.game import Game
from tablekit.core.play.match import Match
from tablekit.core.rulebook.moves import Move
from tablekit.lab.simulation.estimates import Mean


class Bout(NamedTuple):
    """One match, for the side on trial. A win that is shared counts in part, as does a draw."""

    won: float
    score: float
    lead: float
    is_whole: bool
    """If it was cut short, the lead in points stands for the win."""


def spar(
    policy: Policy | None, rival: Policy | None, first: Episode, *others: Episode
) -> list[Bout]:
    """Play matches out, with `policy` on each side in turn. None plays at random."""
    episodes, seating, rng = [first, *others], first.match.game.seating, Random(first.match.seed)
    sides = {each: (each.match.seed or 0) % len(seating.teams) for each in episodes}
    going, is_alone = episodes, not has_sides(first.match.game)
    while waiting := [(each, options) for each in going if (options := each.next_choice())]:
        own = [is_alone or sides[each] == seating.team(each.seat) for each, _ in waiting]
        for player, is_own in ((policy, True), (rival, False)):
            _choose(player, [w for w, o in zip(waiting, own, strict=True) if o == is_own], rng)
        going = [each for each, _ in waiting]
    return [_bout(episode.match, side) for episode, side in sides.items()]


def is_beaten(game: Game, first: Sequence[Bout], second: Sequence[Bout]) -> bool:
    """Whether `Learner.test` found it clearly behind in wins or points, and ahead in neither."""
    fair = [Bout(1 / len(game.seating.teams), 0, 0, True)] * len(second)
    tried, usual = (second, fair) if has_sides(game) else (first, second)
    pairs = list(zip(tried, usual, strict=True))
    wins = Mean.of(own.won - other.won for own, other in pairs)
    points = Mean.of(own.lead - other.lead for own, other in pairs)
    is_behind = any(gain.value + gain.margin < 0 for gain in (wins, points))
    return is_behind and wins.value <= 0 and points.value <= 0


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
