"""Judging a player's moves afterwards, by what that player knew at the time.

A move is in doubt if the usual bot would have made another. Both are then played out in the same
samples of the player's view, with the same luck. The few that do worst are tried again in many
fresh samples, and a move is marked only if its loss there is more than luck, and the best bot would
not have made it either.
"""

from collections import defaultdict
from collections.abc import Generator, Sequence
from math import sqrt
from random import Random
from statistics import NormalDist, fmean, stdev
from time import monotonic
from typing import NamedTuple

from tablekit import Match, Move
from tablekit.bots.dead_ends import DeadEnds
from tablekit.bots.pieces import FEW, any_move
from tablekit.bots.roster import best_bot, suggest
from tablekit.bots.standing import standing
from tablekit.bots.turn import turn_of
from tablekit.core.internal import RESIGN, rulebook

SECONDS = 10.0
"""For going through the moves, and at most as much again for those in doubt."""
_MOST_DOUBTED, _MOST_MARKED = 8, 3
_FIRST_SAMPLES, _SECOND_SAMPLES, _FEWEST_SAMPLES = 12, 160, 20
_FALSE_ALARMS = 0.05
"""The chance that luck alone marks any move of a match."""
_LEAST_COST = 0.02
"""On the scale of `standing`, where a win is 1 and a loss -1."""
_HORIZON, _ROUNDS_IF_SCORED = 50, 3
"""How many moves a playout has or, if the game can score a position, how many for each seat."""


class Decision(NamedTuple):
    """A seat's move, with its place in the history and the match just before it."""

    at: int
    match: Match
    seat: int
    move: str


class Mistake(NamedTuple):
    """A decision, a better move, and by how much that does better on average."""

    decision: Decision
    better: Move
    cost: float


def mistakes_in(
    decisions: Sequence[Decision], seconds: float = SECONDS
) -> Generator[float, None, tuple[list[Mistake], int]]:
    """The costliest moves in order of play, and how many moves there was time to look at.

    It yields how far it has got, from 0 to 1, and time between those is not counted.
    """
    doubted, looked_at, spent = [], 0, 0.0
    for done, decision in enumerate(decisions):
        yield done / len(decisions) / 2
        if spent > seconds * (done / len(decisions) + 0.2):
            continue
        began, looked_at = monotonic(), looked_at + 1
        if (other := _choice(decision, None)) not in (decision.move, RESIGN):
            gains = _gains(decision, other, 0, _FIRST_SAMPLES, seconds / len(decisions))
            doubted.append(Mistake(decision, other, fmean(gains or [0])))
        spent += monotonic() - began
    doubted = sorted((x for x in doubted if x.cost > 0), key=lambda x: -x.cost)[:_MOST_DOUBTED]
    margin, found = NormalDist().inv_cdf(1 - _FALSE_ALARMS / max(looked_at, 1)), []
    for done, (decision, other, _) in enumerate(doubted):
        yield (1 + done / len(doubted)) / 2
        gains = _gains(decision, other, 1, _SECOND_SAMPLES, seconds / len(doubted))
        if len(gains) < _FEWEST_SAMPLES or (cost := fmean(gains)) < _LEAST_COST:
            continue
        is_sure = cost > margin * stdev(gains) / sqrt(len(gains))
        if is_sure and _choice(decision, best_bot(decision.match.game)) != decision.move:
            found.append(Mistake(decision, other, cost))
    worst = sorted(found, key=lambda each: -each.cost)[:_MOST_MARKED]
    return sorted(worst, key=lambda each: each.decision.at), looked_at


def _choice(decision: Decision, bot: str | None) -> Move:
    """The seed is fixed, since the match's own would tell of its deal."""
    return suggest(decision.match, decision.seat, bot, 0, people=[decision.seat])


def _gains(decision: Decision, other: Move, seed: int, most: int, seconds: float) -> list[float]:
    """By how much the other move does better than the one made, in each of some samples."""
    turn, until = turn_of(decision.match, decision.seat, seed), monotonic() + seconds
    gains: list[float] = []
    for _ in range(most):
        sample, luck = turn.sample(), Random(turn.rng.getrandbits(32))
        likings = defaultdict[object, float](luck.random)
        with DeadEnds():
            made, better = (
                _played_out(sample.copy(), turn.seat, move, likings)
                for move in (decision.move, other)
            )
            gains.append(better - made)
        if monotonic() > until:
            break
    return gains


def _played_out(match: Match, seat: int, move: str, likings: defaultdict[object, float]) -> float:
    """How a seat stands after a move: the mean of a round later, and some way on.

    Everyone plays at random, but with the same liking for each move in both playouts of a
    sample, so that the two stay alike wherever they can.
    """
    game, times, standings = match.game, defaultdict[tuple[int, Move], int](int), []
    match.play(seat, move)
    for made in range(_ROUNDS_IF_SCORED * game.seats if rulebook(game).bots.score else _HORIZON):
        if not match.to_act or not (moves := match.legal_moves(mover := match.to_act[0])):
            break
        if made == game.seats:
            standings.append(standing(match, seat))
        if len(moves) > FEW:
            move = any_move(match, mover, Random(likings[made]))
        else:
            move = max(moves, key=lambda each: likings[mover, each, times[mover, each]])
            times[mover, move] += 1
        match.play(mover, move)
    return fmean([*standings, standing(match, seat)])
