"""A search that uses what was learnt: for the moves to try, for every seat's play, and for values.

Each move that the policy finds likely is played on in the same samples. The policy's own choice
stands unless another does better by more than luck would explain.
"""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count
from math import fsum, log, sqrt
from random import Random

import attrs

from tablekit.bots.dead_ends import DeadEnds
from tablekit.bots.network.deals import Deals
from tablekit.bots.network.episode import Episode
from tablekit.bots.network.policy import Policy, Posed
from tablekit.bots.network.trained import Trained, log_odds_at, policy_of
from tablekit.bots.turn import Turn, move_of, options_of
from tablekit.core.internal import RESIGN
from tablekit.core.play.match import Match
from tablekit.core.rulebook.moves import Move

MOST_MOVES, LEAST_CHANCE, MOST_PIECES = 4, 0.01, 40
SAMPLES_AT_ONCE = 8
OWN_CHOICES, FURTHEST = 4, 60
"""A playout ends after so many choices of the seat's own, or so many moves."""
DOUBT = 0.8
"""How many standard errors are taken off the gain of another move."""
SLOW_MOVE = 6
"""What a move with a set of cards or a question costs, in units of work."""


@attrs.frozen
class Guided:
    """A unit of `work` is about one choice by the network."""

    bot: Trained
    work: float

    def __call__(self, turn: Turn) -> Move:
        policy, usual = policy_of(self.bot, turn.game), self.bot(turn)
        # Samples do not guess what a run of bets gives away, but the policy has learnt to.
        if usual is RESIGN or self.bot.is_betting(turn):
            return usual
        moves = list(dict.fromkeys([usual, *_likely(turn, policy)]))[:MOST_MOVES]
        gains: dict[Move, list[float]] = {move: [] for move in moves[1:]}
        work, deals = 0.0, Deals(turn, self.bot)
        while gains and work + deals.work < self.work:
            samples = [(deals.sample(), turn.rng.getrandbits(32)) for _ in range(SAMPLES_AT_ONCE)]
            playouts = [
                _Playout(sample, turn.seat, move, luck)
                for sample, luck in samples
                for move in (usual, *gains)
            ]
            work += _play_out(policy, playouts)
            values, step = [fsum(p.values) / len(p.values) for p in playouts], len(gains) + 1
            for at, each in enumerate(gains.values(), 1):
                each += [a - b for a, b in zip(values[at::step], values[::step], strict=True)]
            gains = {move: each for move, each in gains.items() if _bound(each, 2) > 0}
        best = max(gains, key=lambda move: _bound(gains[move], -DOUBT), default=usual)
        return best if best in gains and _bound(gains[best], -DOUBT) > 0 else usual


class _Playout:
    """`values` are how the seat stood at each of its later choices, by the network's estimate."""

    def __init__(self, sample: Match, seat: int, move: Move, luck: int) -> None:
        self.seat, self.rng = seat, Random(luck)
        self.episode, self.dead_ends = Episode.within(sample, luck, FURTHEST), DeadEnds()
        self.values: list[float] = []
        with self.dead_ends:
            self.episode.match.play(seat, move)

    def next_choice(self) -> Sequence[Move]:
        """The pieces to choose from, or none at the end."""
        with self.dead_ends:
            if not self.dead_ends.work:
                return self.episode.next_choice()
        return ()


def _play_out(policy: Policy, playouts: Sequence[_Playout]) -> float:
    """Play them all at once, and say how much work that was."""
    worth, work = policy.learnt.reward.worth, 0
    going = playouts
    while waiting := [(each, options) for each in going if (options := each.next_choice())]:
        judged = policy.judge([Posed(p.episode.seat, p.episode.observe(), o) for p, o in waiting])
        start, work = 0, work + len(waiting)
        for (each, options), value in zip(waiting, judged.values.tolist(), strict=True):
            episode, log_odds = (
                each.episode,
                judged.log_odds[start : (start := start + len(options))],
            )
            if episode.seat == each.seat and not episode.begun:
                each.values.append(worth(episode.match, each.seat) + value)
            if len(each.values) < OWN_CHOICES:
                with each.dead_ends:
                    episode.choose(options[policy.draw(log_odds, each.rng)])
        going = [each for each, _ in waiting if len(each.values) < OWN_CHOICES]
    for each in playouts:
        if each.episode.match.result or not each.values:
            each.values += [worth(each.episode.match, each.seat)] * (OWN_CHOICES - len(each.values))
    work += sum(each.dead_ends.work for each in playouts)
    episodes = (each.episode for each in playouts)
    return work + sum(2 + each.moves / 4 + each.slow_moves * SLOW_MOVE for each in episodes)


def _likely(turn: Turn, policy: Policy) -> list[Move]:
    """Whole moves, from the one that the policy thinks best."""
    found: dict[Move, None] = {}
    heap: list[tuple[float, int, tuple[Move, ...]]] = [(0, 0, ())]
    order = count(1)
    for _ in range(MOST_PIECES):
        if not heap or len(found) == MOST_MOVES:
            break
        cost, _, begun = heappop(heap)
        if move := move_of(turn, begun):
            found[move] = None
            continue
        options = options_of(turn, begun)
        log_odds = log_odds_at(policy, turn, begun, options).tolist()
        for option, odds in zip(options, log_odds, strict=True):
            if odds - cost > log(LEAST_CHANCE):
                heappush(heap, (cost - odds, next(order), (*begun, option)))
    return list(found)


def _bound(gains: Sequence[float], errors: float) -> float:
    """Their mean, plus so many standard errors."""
    mean = fsum(gains) / len(gains)
    return mean + errors * sqrt(fsum((each - mean) ** 2 for each in gains)) / (len(gains) - 1)
