"""Information-set Monte Carlo tree search, for any game.

The luck of a deal swamps the difference between two moves. So each sample is played out, with the
same luck, once for every move still in the running, and the worse ones drop out as the budget
goes. Below that first move, each seat chooses in the tree.
"""

from collections.abc import Sequence
from itertools import chain, zip_longest
from math import ceil, fsum, inf, sqrt
from operator import sub
from statistics import fmean

import attrs

from tablekit import Move
from tablekit.bots.candidates import candidates, worth
from tablekit.bots.estimates import Mean
from tablekit.bots.pieces import by_action
from tablekit.bots.search.habits import leanings, liking, rungs
from tablekit.bots.search.tree import Prospect, Tree
from tablekit.bots.search.work import Work
from tablekit.bots.standing import parties
from tablekit.bots.turn import Turn, match_of
from tablekit.core.internal import events as ev
from tablekit.core.internal import log_as_seen, offer_of, rulebook

_PRACTICE, _FIRST_SAMPLE = 0.25, 0.42
"""How much of the budget may have gone on learning habits, and by the end of the first sample."""
_DOUBTS, _LEAST_TRUST = (1, 2, 3), 0.05
"""How far a difference must stand out from luck to count in full, for each part of a prospect."""
_LEANING = 4
"""A leaning counts as so many samples in which the move was that much luckier."""
_CAUTION = 0.7
"""How many standard errors are taken off a move's mean, so that a gamble has more to prove."""
_AFTER_A_RIVAL, _OVER_A_PARTNER = 0.3, 1
"""The same in whole spreads, after others' bids: samples give a bidder no better cards."""


@attrs.frozen
class Search:
    """A bot that stops after so many playouts or samples, or so much work."""

    iterations: float = inf
    samples: float = inf
    work: float = inf
    long_work: float = inf
    """It stands for `work` where the game scores no position, and so playouts are long."""
    slip: float = 0
    """By up to how many spreads of its luck a move is misjudged, where positions are scored."""

    def __call__(self, turn: Turn) -> Move:
        if len(moves := candidates(turn)) == 1:
            return moves[0]
        work = Work(turn, self.work if rulebook(turn.game).bots.score else self.long_work)
        tree = Tree(turn.seat, work, work.budget / (8 * len(moves) * work.a_move))

        def spent(samples: float) -> float:
            shares = work.done / work.budget, tree.playouts / self.iterations
            return max(*shares, samples / self.samples)

        while not work.has_score and spent(tree.playouts / 4) < _PRACTICE:
            tree.practise(turn.rng.choice(moves))
        race = _Race(turn, moves, tree, self.slip * work.has_score)
        for move, prospect in zip(race.moves, tree.play_out(race.moves), strict=True):
            race.seen[move] = [prospect]
            if len(race.seen) > 1 and spent(0) > (1 if work.has_score else _FIRST_SAMPLE):
                break
        moves, samples, kept = [*race.seen], 1, inf
        while (share := spent(samples)) < 1:
            if kept > (kept := max(2, ceil(len(race.seen) ** (1 - share)))):
                # The best actions stay in, or one lucky sample could leave only rash bids.
                moves = race.ranked(moves)
                bests = [group[0] for group in by_action(moves).values()]
                moves = [move for at, move in enumerate(moves) if at < kept or move in bests[:3]]
            for move, prospect in zip(moves, tree.play_out(moves), strict=True):
                race.seen[move].append(prospect)
            samples += 1
        return race.ranked(moves)[0]


class _Race:
    """Some `moves` in the order in which to try them, and what has been `seen` of each."""

    def __init__(self, turn: Turn, moves: Sequence[Move], tree: Tree, slip: float) -> None:
        self.seen: dict[Move, list[Prospect]] = {}
        groups, sample = by_action(moves).values(), turn.sample()
        self._leans = {
            move: lean + liking(tree.habits, ((turn.seat, move.action), move))
            for group in groups
            for move, lean in zip(group, leanings(group), strict=True)
        }
        shuffled = turn.rng.sample(moves, len(moves))
        moves = sorted(shuffled, key=lambda m: (worth(turn, sample, m)[:2], self._leans[m]))[::-1]
        # The actions take turns, in case there is no time to try every move.
        self.moves = [*filter(None, chain(*zip_longest(*by_action(moves).values())))]
        bids, (own, _) = _bids(turn, moves), parties(sample, turn.seat)
        wary = _AFTER_A_RIVAL * any(seat not in own for seat, _ in bids)
        partners = {action for seat, action in bids if seat in own}
        self._wary = {
            move: wary + _OVER_A_PARTNER * (move.action in partners) + slip * turn.rng.random()
            for move in moves
        }

    def ranked(self, moves: Sequence[Move]) -> list[Move]:
        """Best first. A sure gain soon is not given up for what may be mere luck later."""
        parts = zip(*(self._trusted(moves, part) for part in range(len(_DOUBTS))), strict=True)
        totals = {move: round(fsum(each), 6) for move, each in zip(moves, parts, strict=True)}
        return sorted(moves, key=lambda move: (totals[move], self._leans[move]), reverse=True)

    def _trusted(self, moves: Sequence[Move], part: int) -> list[float]:
        """One part of each move's worth, shrunk as far as their differences may be luck."""
        rows = [[prospect[part] for prospect in self.seen[move]] for move in moves]
        lucks = [fmean(column) for column in zip(*rows, strict=True)]
        gains = [Mean.of(map(sub, row, lucks)) for row in rows]
        signal = fmean(gain.value**2 for gain in gains)
        noise = fmean(gain.error**2 for gain in gains) if len(lucks) > 1 else signal
        trust = max(1 - _DOUBTS[part] * noise / signal if signal else 0, _LEAST_TRUST)
        lean, caution = _LEANING * sqrt(2 * noise / len(lucks)), _CAUTION / sqrt(len(lucks))
        return [
            trust * (gain.value + lean * self._leans[m] - (caution + self._wary[m]) * row.spread)
            for m, gain, row in zip(moves, gains, map(Mean.of, rows), strict=True)
        ]


def _bids(turn: Turn, moves: Sequence[Move]) -> list[tuple[int, str]]:
    """Who else has lately named something that this seat could only outbid, by which action."""
    log = log_as_seen(match_of(turn), turn.seat, max(turn.log_length - 100, 0))
    played = [event[1:3] for event in log if event[0] == ev.PLAYED][-3 * turn.game.seats :]
    actions = {move.action for move in moves if rungs(offer_of(move))}
    return [
        (seat, move.action)
        for seat, move in played
        if move and seat != turn.seat and move.action in actions and move not in turn.moves
    ]
