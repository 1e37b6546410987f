"""The search's playouts and their tree. All samples share it, so no choice rests on one deal."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from math import inf, log, sqrt
from random import Random

from tablekit import Match, Move
from tablekit.bots.memory import memory_of
from tablekit.bots.pieces import FEW, any_move
from tablekit.bots.search.habits import Actor, Arm, Pick
from tablekit.bots.search.market import Buyer, market_of
from tablekit.bots.search.work import Work
from tablekit.bots.standing import lead_of, side_outcome, standing
from tablekit.bots.turn import match_of
from tablekit.core.internal import events as ev
from tablekit.core.internal import in_answering_order, is_sealed_now, offer_of, rulebook, seen_since

EXPLORATION = 0.2
SHORT_PLAYOUT, LONG_PLAYOUT = 2, 300
"""The most moves past the tree, where the game scores a position and where it does not."""
MARKET_TURNS = 3
"""With a market, a playout has so many of the seat's turns, and hopes stand for the rest."""
MOST_ARMS = 6
"""Of very many moves, a choice is among so many, drawn afresh each time."""
PATIENCE = 8
"""With no score of a position, the tree overrules a habit only when it has seen it so often."""

Prospect = tuple[float, float, float]
"""How a seat stands just after a move, and what is added by the next points and by the rest."""
_Path = list[tuple[int, Arm]]


class Tree:
    """What the playouts for one decision of `seat` have taught."""

    def __init__(self, seat: int, work: Work, enough: float = LONG_PLAYOUT) -> None:
        """A playout in which points have been scored is long `enough` after so many moves."""
        self.seat, self.work, self.playouts, self._enough = seat, work, 0, enough
        self._arms: dict[Hashable, dict[Move, Arm]] = defaultdict(lambda: defaultdict(Arm))
        """By a seat, the moves so far as everyone sees them, and its own sealed ones."""
        self.habits: dict[Pick, Arm] = {}
        self._market = market_of(work.turn.game)
        self._made = memory_of(match_of(work.turn), seat).moves_made
        self._low, self._high, self._swing = inf, -inf, 0.0

    def play_out(self, moves: Sequence[Move]) -> Iterator[Prospect]:
        """Try each move in one new sample, with the same luck."""
        sample, luck, whim = self._deal()
        for move in moves:
            values, early, _ = self._play(sample, move, luck, whim, path := _Path())
            for seat, arm in path:
                arm.total, arm.tried = arm.total + values(seat), arm.tried + 1
            at_once, soon, *_ = *early, (end := values(self.seat)), end
            self._low, self._high = min(self._low, end), max(self._high, end)
            yield at_once, soon - at_once, end - soon

    def practise(self, move: Move) -> None:
        """Learn habits from two playouts after a move, on one deal and with opposite whims."""
        sample, luck, whim = self._deal()
        values, _, actors = self._play(sample, move, luck, whim)
        others, _, twins = self._play(sample, move, luck, lambda option: 1 - whim(option))
        for seat, (actor, twin) in enumerate(zip(actors, twins, strict=True)):
            if gain := values(seat) - others(seat):
                actor.learn(twin, 1 if gain > 0 else -1)
                twin.learn(actor, -1 if gain > 0 else 1)

    def _deal(self) -> tuple[Match, int, Callable[[Hashable], float]]:
        whims: dict[Hashable, float] = defaultdict(self.work.rng.random)
        return self.work.sample(), self.work.rng.getrandbits(32), whims.__getitem__

    def _play(
        self,
        sample: Match,
        move: Move,
        luck: int,
        whim: Callable[[Hashable], float],
        path: _Path | None = None,
    ) -> tuple[Callable[[int], float], list[float], list[Buyer]]:
        """Give each seat's value at the end, this seat's early values, and the actors."""
        match, start, made, early = self.work.copy(sample), sample.scores, 0, list[float]()
        market, seats = self._market, match.game.seating.seats
        actors = [Buyer(seat, self.habits, whim, market, self._made) for seat in seats]
        par = list(start)  # The scores that are no gain, less what purchases are yet to bring.

        def value(seat: int) -> float:
            if self.work.has_score:
                return standing(match, seat)
            # A win is worth a usual swing of points. To win sooner or lose later is a margin too.
            stake = (1 + self._swing) * (1 - made / (4 * LONG_PLAYOUT))
            return lead_of(match, seat, par) + stake * side_outcome(match, seat)

        with self.work.dead_ends:
            for made, seat, last in self._moves(match, move, actors, path, Random(luck)):
                if offer_of(last) in market.offers:
                    par[seat] -= market.gain * market.hope(last.args[0].name, self._made)
                has_points = not self.work.has_score and match.scores != tuple(par)
                if made == 1 or (len(early) == 1 and has_points):
                    early.append(value(self.seat))
        self.playouts += 1
        if path is None:
            self._swing += (abs(lead_of(match, self.seat, start)) - self._swing) / self.playouts
        return value, early, actors

    def _moves(
        self, match: Match, move: Move, actors: list[Buyer], path: _Path | None, rng: Random
    ) -> Iterator[tuple[int, int, Move]]:
        """Count and give each move. With a `path`, the tree chooses until one is new to it."""
        seat, start, turns = self.seat, match.scores, 0
        left = SHORT_PLAYOUT if self.work.has_score else LONG_PLAYOUT
        told: tuple[tuple[int, Move | None], ...] = ()
        sealed: dict[int, tuple[Move, ...]] = defaultdict(tuple)
        for made in range(1, 2 * LONG_PLAYOUT):
            if is_in_tree := path is not None and not (path and not path[-1][1].tried):
                is_sealed = is_sealed_now(match) or offer_of(move).action.secret
                sealed[seat] += (move,) if is_sealed else ()
                told += ((seat, None if is_sealed else move),)
            scores, since = match.scores, match.log_length
            match.play(seat, move)
            yield made, seat, move
            is_enough = scores != start and made > self._enough
            if self._market.offers:  # By turns, or each card that is played would use one up.
                turns += seat != self.seat and self.seat in match.to_act
                is_enough = turns >= MARKET_TURNS
            is_over = not match.to_act or (scores != match.scores and _is_dealt(match, since))
            if is_over or is_enough or self.work.is_spent or not left:
                return
            seat = seat if seat in match.to_act else _next_seat(match, rng)
            if len(moves := self.work.moves(match, seat)) > 2 * FEW:
                moves = [*dict.fromkeys(any_move(match, seat, rng) for _ in range(MOST_ARMS))]
            if path is not None and is_in_tree:
                arms = self._arms[seat, told, sealed[seat]]
                path.append((seat, arms[move := self._choose(actors[seat], moves, arms)]))
            else:
                left, move = left - 1, actors[seat].choose(moves)

    def _choose(self, actor: Actor, moves: Sequence[Move], arms: dict[Move, Arm]) -> Move:
        """UCB, counting for each move only the times that a sample made it legal."""
        for move in moves:
            arms[move].offered += 1
        if self.work.has_score:
            if untried := [move for move in moves if not arms[move].tried]:
                return actor.choose(untried)
        elif arms[move := actor.choose(moves)].tried < PATIENCE:
            return move
        reach = EXPLORATION * (self._high - self._low)
        hopes = {
            move: arm.total / arm.tried + reach * sqrt(log(arm.offered) / arm.tried)
            for move in moves
            if (arm := arms[move]).tried
        }
        return max(hopes, key=hopes.__getitem__)


def _is_dealt(match: Match, since: int) -> bool:
    """Whether a shared pile has been shuffled. Along with points, that ends a hand."""
    news = seen_since(match, 0, since)
    return any(event[0] == ev.SHUFFLED and not event[1].zone.per for event in news)


def _next_seat(match: Match, rng: Random) -> int:
    if len(match.to_act) == 1 or not rulebook(match.game).may_ask:
        return match.to_act[0]
    return in_answering_order(match, rng.getrandbits(32))[0]
