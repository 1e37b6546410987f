"""One network in every seat of many matches at once, and what came of each choice."""

from collections.abc import Sequence
from random import Random

import attrs
import numpy as np

from tablekit.bots.network.episode import Episode
from tablekit.bots.network.inputs import Indexes
from tablekit.bots.network.numbers import Vector
from tablekit.bots.network.policy import Policy, Posed
from tablekit.bots.pieces import has_amount
from tablekit.bots.standing import has_sides
from tablekit.core.rulebook.moves import Move
from tablekit.lab.training.recipe import Recipe

VALUE_TRACE = 0.96
"""Like a recipe's `trace`, but for what the values are to learn."""
CIRCLING = 0.01
"""The cost of coming back to a position."""
BIDS_REACH = 20
"""A bid is judged by the rest of its hand, for up to so many choices.

Values are slow to learn how a bid suits a hand, so bids judged by them would all be alike.
"""


@attrs.define(on_setattr=attrs.setters.NO_OP)
class Example:
    """One choice. `advantage` is how much better it turned out than `value` foretold.

    `target` is what the value should have been.
    """

    position: Vector
    relations: Vector
    numbers: Indexes
    chosen: int
    log_odds: float
    value: float
    worth: float
    is_later_piece: bool
    is_bid: bool
    hand: int
    cost: float = 0.0
    advantage: float = 0.0
    target: float = 0.0


class SelfPlay:
    """A match that ends is replaced at once, so that no batch waits for its longest."""

    def __init__(self, policy: Policy, recipe: Recipe, seed: int) -> None:
        self._policy, self._recipe = policy, recipe
        self._seeds, self._rng = Random(seed), np.random.default_rng(seed)
        self._episodes: list[tuple[Episode, list[list[Example]]]] = []
        self.matches = 0

    def collect(self, count: int, matches: float) -> list[Example]:
        """Play on for about `count` choices, or until so many more matches have ended."""
        examples: list[Example] = []
        made, enough = 0, self.matches + matches
        while len(self._episodes) < min(self._recipe.at_once, matches):
            self._episodes.append(self._deal())
        while made < count and self.matches < enough:
            self._choose([self._next(at, examples) for at in range(len(self._episodes))])
            made += len(self._episodes)
        for _, trails in self._episodes:
            for trail in filter(None, trails):
                # The latest choice stays for the next batch, and its value stands for the rest.
                ready = _first_open(trail)
                examples += self._settled(trail[:-1], trail[-1].worth, trail[-1].value)[:ready]
                del trail[:ready]
        return examples

    def _deal(self) -> tuple[Episode, list[list[Example]]]:
        game = self._policy.game
        episode = Episode.dealt(game, self._seeds.getrandbits(48), self._recipe.longest)
        return episode, [[] for _ in game.seating.seats]

    def _next(self, at: int, examples: list[Example]) -> Sequence[Move]:
        (episode, trails), reward = self._episodes[at], self._recipe.reward
        while not (options := episode.next_choice()):
            match = episode.match
            forfeit = reward.win if has_sides(match.game) and not match.result else 0
            for seat, trail in enumerate(trails):
                examples += self._settled(trail, reward.worth(match, seat) - forfeit, 0)
            self.matches += 1
            episode, trails = self._episodes[at] = self._deal()
        return options

    def _choose(self, options: Sequence[Sequence[Move]]) -> None:
        policy, both = self._policy, list(zip(self._episodes, options, strict=True))
        encoded = policy.encode([Posed(e.seat, e.observe(), each) for (e, _), each in both])
        decisions = policy.decisions(encoded)
        judged = policy.network.judge(decisions)
        drawn = (judged.log_odds + self._rng.gumbel(size=len(judged.log_odds))).tolist()
        log_odds, values, start = judged.log_odds.tolist(), judged.values.tolist(), 0
        for row, ((episode, trails), moves) in enumerate(both):
            end, trail = start + len(moves), trails[episode.seat]
            best = max(range(start, end), key=drawn.__getitem__)
            if trail and episode.is_circling:
                trail[-1].cost = CIRCLING
            inputs = (
                encoded.positions[row],
                encoded.relations[start:end],
                encoded.numbers[start:end],
            )
            worth = self._recipe.reward.worth(episode.match, episode.seat)
            outlook = log_odds[best], values[row], worth
            kind = bool(episode.begun), has_amount(moves[best - start]), episode.hand
            trail.append(Example(*inputs, best - start, *outlook, *kind))
            episode.choose(moves[best - start])
            start = end

    def _settled(self, trail: list[Example], worth: float, value: float) -> list[Example]:
        """Give a seat's choices their advantages, from how it stood after the last."""
        between_moves = self._recipe.discount, self._recipe.trace, VALUE_TRACE
        advantage, error, whole, goes_on, hand = 0.0, 0.0, 0.0, False, 0
        for each in reversed(trail):
            if each.hand != hand:  # How the next hand goes is luck, as far as this one can tell.
                advantage, error, whole, hand = 0, 0, 0, each.hand
            discount, trace, value_trace = (1, 1, 1) if goes_on else between_moves
            surprise = worth - each.worth - each.cost + discount * value - each.value
            advantage, whole = surprise + discount * trace * advantage, surprise + discount * whole
            each.advantage = whole if each.is_bid else advantage
            error = surprise + discount * value_trace * error
            each.target = each.value + error
            worth, value, goes_on = each.worth, each.value, each.is_later_piece
        return trail


def _first_open(trail: Sequence[Example]) -> int:
    """Where the choices begin that must wait: at a bid of the hand in play, or at the latest."""
    recent, hand = range(len(trail))[-BIDS_REACH:], trail[-1].hand
    return next((at for at in recent if trail[at].is_bid and trail[at].hand == hand), recent[-1])
