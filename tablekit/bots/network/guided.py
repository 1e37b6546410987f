"""A search that uses what was learnt: for the moves to try, for every seat's play, and for values.

Each move that the policy finds likely is played on in the same samples. The policy's own choice
stands unless another does better by more than luck would explain.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, cycle, islice
from math import log
from operator import sub
from random import Random
from statistics import fmean

import attrs

from tablekit import Match, Move
from tablekit.bots.dead_ends import DeadEnds
from tablekit.bots.estimates import Mean
from tablekit.bots.network.deals import Deals
from tablekit.bots.network.episode import Episode
from tablekit.bots.network.policy import Policy, Posed
from tablekit.bots.network.trained import Trained, log_odds_at, policy_of
from tablekit.bots.standing import has_sides
from tablekit.bots.turn import Turn, match_of, move_of, options_of
from tablekit.core.internal import RESIGN, is_sealed_now

LEAST_CHANCE, MOST_PIECES = 0.01, 40
SAMPLES_AT_ONCE = 8
FURTHEST = 60
"""A playout ends after so many moves at the latest."""
DOUBT = 0.8
"""How many standard errors are taken off the gain of another move."""
SLOW_MOVE = 6
"""What a move with a set of cards or a question costs, in units of work."""


@attrs.frozen
class Guided:
    """A unit of `work` is about one choice by the network."""

    bot: Trained
    work: float
    breadth: int = 4
    """How many moves it tries."""
    depth: int = 4
    """At how many choices of its own it values each playout."""
    slip: float = 0
    """It makes any of the moves that cost less than this much of the reward."""

    def __call__(self, turn: Turn) -> Move:
        policy, usual = policy_of(self.bot, turn.game), self.bot(turn)
        # Samples do not guess what a run of bets gives away, but the policy has learnt to.
        is_for_stakes = has_sides(turn.game) and not self.bot.learnt.reward.win
        if usual is RESIGN or (is_for_stakes and not (self.slip or is_sealed_now(match_of(turn)))):
            return usual
        moves = [*dict.fromkeys([usual, *islice(_likely(turn, policy), self.breadth)])]
        values: dict[Move, list[float]] = {move: [] for move in moves[: self.breadth]}
        work, deals, hopes = 0.0, Deals(turn, self.bot), {usual: 0.0}
        while len(values) > 1 and work + deals.work < self.work:
            samples = [(deals.sample(), turn.rng.getrandbits(32)) for _ in range(SAMPLES_AT_ONCE)]
            playouts = [_Playout(s, turn.seat, m, luck) for s, luck in samples for m in values]
            work += _play_out(policy, playouts, self.depth)
            for each, playout in zip(cycle(values.values()), playouts):
                each.append(fmean(playout.values))
            gains = {move: Mean.of(map(sub, each, values[usual])) for move, each in values.items()}
            hopes = {move: gain.value - DOUBT * gain.error for move, gain in gains.items()}
            for move, gain in gains.items():
                if move != usual and gain.value + 2 * gain.error <= 0:
                    del values[move]
        least = max(hopes.values()) - self.slip
        good = [move for move, hope in hopes.items() if hope >= least]
        return turn.rng.choice(good) if self.slip else good[0]


class _Playout:
    """`values` are how the seat stood at each of its later choices, by the network's estimate."""

    def __init__(self, sample: Match, seat: int, move: Move, luck: int) -> None:
        self.seat, self.rng = seat, Random(luck)
        self.episode, self.dead_ends = Episode.within(sample, luck, FURTHEST), DeadEnds()
        self.values: list[float] = []
        with self.dead_ends:
            self.episode.match.play(seat, move)

    def next_choice(self) -> Posed | None:
        """The choice that is due, or None at the end."""
        with self.dead_ends:
            if not self.dead_ends.work:
                return self.episode.next_choice()
        return None


def _play_out(policy: Policy, playouts: Sequence[_Playout], depth: int) -> float:
    """Play them all at once, and say how much work that was."""
    worth, work = policy.learnt.reward.worth, 0
    going = playouts
    while waiting := {each: asked for each in going if (asked := each.next_choice())}:
        work += len(waiting)
        for each, (value, log_odds) in zip(waiting, policy.judge([*waiting.values()]), strict=True):
            episode, (_, _, options) = each.episode, waiting[each]
            if episode.seat == each.seat and not episode.begun:
                each.values.append(worth(episode.match, each.seat) + value)
            if len(each.values) < depth:
                with each.dead_ends:
                    episode.choose(policy.draw(options, log_odds, each.rng))
        going = [each for each in waiting if len(each.values) < depth]
    for each in playouts:
        if each.episode.match.result or not each.values:
            each.values += [worth(each.episode.match, each.seat)] * (depth - len(each.values))
    work += sum(each.dead_ends.work for each in playouts)
    episodes = (each.episode for each in playouts)
    return work + sum(2 + each.moves / 4 + each.slow_moves * SLOW_MOVE for each in episodes)


def _likely(turn: Turn, policy: Policy) -> Iterator[Move]:
    """Whole moves, from the one that the policy thinks best."""
    heap: list[tuple[float, int, tuple[Move, ...]]] = [(0, 0, ())]
    order = count(1)
    for _ in range(MOST_PIECES):
        if not heap:
            break
        cost, _, begun = heappop(heap)
        if move := move_of(turn, begun):
            yield move
            continue
        options = options_of(turn, begun)
        log_odds = log_odds_at(policy, turn, begun, options).tolist()
        for option, odds in zip(options, log_odds, strict=True):
            if odds - cost > log(LEAST_CHANCE):
                heappush(heap, (cost - odds, next(order), (*begun, option)))
