"""One network in every seat of many matches at once, and what came of each choice."""

from itertools import count
from random import Random
from typing import NamedTuple

import attrs
import numpy as np

from tablekit.bots.network.episode import Episode
from tablekit.bots.network.numbers import Indexes, Vector
from tablekit.bots.network.policy import Encoded, Policy, Posed
from tablekit.bots.standing import has_sides
from tablekit.lab.training.recipe import Recipe

VALUE_TRACE = 0.96
"""Like a recipe's `trace`, but for what the values are to learn."""
FIRST_ROUND, GROWTH = 400, 1.12
"""Rounds begin with few choices, so that even a slow game or a short run has some."""
FEWEST_AT_ONCE, MOST_AT_ONCE = 16, 64
"""Matches side by side. They grow with those that end, as too many long ones never would."""
CIRCLING = 0.01
"""The cost of coming back to a position."""


@attrs.define(on_setattr=attrs.setters.NO_OP)
class Example:
    """One choice, whose inputs are in `row` of its round's."""

    row: int
    chosen: int
    log_odds: float
    value: float
    worth: float
    scores: tuple[float, ...]
    is_later_piece: bool
    hand: int
    cost: float = 0.0


class Lessons(NamedTuple):
    """How much better some choices turned out than foretold, and what their values should be."""

    encoded: Encoded
    rows: Indexes
    chosen: Indexes
    log_odds: Vector
    advantages: Vector
    targets: Vector


class SelfPlay:
    """A match that ends is replaced at once, so that no batch waits for its longest."""

    def __init__(self, policy: Policy, recipe: Recipe, seed: int) -> None:
        self._policy, self._recipe = policy, recipe
        self._seeds, self._rng = Random(seed), np.random.default_rng(seed)
        self._going: list[tuple[Episode, list[list[Example]], Posed]] = []
        """Each match, with each seat's choices that are not yet judged, and the one that is due."""
        self._encoded: list[Encoded] = []
        self._judged: list[tuple[float, ...]] = []
        self._size: float = FIRST_ROUND
        self.matches = 0

    def collect(self, matches: float) -> Lessons | None:
        """Play on for a round, or until so many matches have ended in all."""
        made = first = sum(len(each.counts) for each in self._encoded)
        size, self._size = self._size, min(self._size * GROWTH, self._recipe.choices)
        while made < first + size and self.matches < matches:
            room = min(FEWEST_AT_ONCE + self.matches // 4, MOST_AT_ONCE, size // 16)
            if len(self._going) < min(room, matches - self.matches):
                self._deal()
            else:
                made += self._step(made)
        waiting: list[Example] = []
        for trail in (trail for _, trails, _ in self._going for trail in trails if trail):
            latest, recent = trail[-1], trail[-self._recipe.reach :]
            if ready := len(trail) - [each.hand for each in recent].count(latest.hand):
                self._judged += self._settled(trail[:-1], latest.worth, latest.value)[:ready]
                del trail[:ready]
            waiting += trail
        if not self._judged:
            return None
        encoded = Encoded(*map(np.concatenate, zip(*self._encoded, strict=True)))
        columns, self._judged = np.array(self._judged, dtype=np.float32).T, []
        self._encoded = [encoded.some(np.array([each.row for each in waiting], dtype=np.intp))]
        for row, each in enumerate(waiting):
            each.row = row
        return Lessons(encoded, *columns[:2].astype(np.intp), *columns[2:])

    def _deal(self) -> None:
        game, recipe, seed = self._policy.game, self._recipe, self._seeds.getrandbits(48)
        episode = Episode.dealt(game, seed, recipe.longest, recipe.may_circle)
        self._go_on(episode, [[] for _ in game.seating.seats])

    def _go_on(self, episode: Episode, trails: list[list[Example]]) -> None:
        if asked := episode.next_choice():
            self._going.append((episode, trails, asked))
            return
        match, reward = episode.match, self._recipe.reward
        forfeit = reward.win if has_sides(match.game) and not match.result else 0
        for seat, trail in enumerate(trails):
            self._judged += self._settled(trail, reward.worth(match, seat) - forfeit, 0)
        self.matches += 1

    def _step(self, first_row: int) -> int:
        """Make a choice in each match, and say how many that was."""
        policy, reward, going = self._policy, self._recipe.reward, self._going
        self._encoded.append(encoded := policy.encode([asked for _, _, asked in going]))
        decisions = policy.decisions(encoded)
        judged, starts = policy.network.judge(decisions), decisions.starts
        drawn = judged.log_odds + self._rng.gumbel(size=len(judged.log_odds))
        (best,) = (drawn == np.maximum.reduceat(drawn, starts)[decisions.row]).nonzero()
        outlooks = (best - starts).tolist(), judged.log_odds[best].tolist(), judged.values.tolist()
        self._going = []
        for row, waiting, chosen, odds, value in zip(count(first_row), going, *outlooks):
            episode, trails, (seat, _, options) = waiting
            trail, scores, hand = trails[seat], episode.match.scores, episode.memory.hand
            if trail and episode.is_circling:
                trail[-1].cost = CIRCLING
            is_same = trail and trail[-1].scores == scores and not reward.by_evaluation
            worth = trail[-1].worth if is_same else reward.worth(episode.match, seat)
            trail.append(
                Example(row, chosen, odds, value, worth, scores, bool(episode.begun), hand)
            )
            episode.choose(options[chosen])
            self._go_on(episode, trails)
        return len(going)

    def _settled(self, trail: list[Example], worth: float, value: float) -> list[tuple[float, ...]]:
        """A row of `Lessons` for each of a seat's choices, from how it stood after the last."""
        between_moves = self._recipe.discount, self._recipe.trace, VALUE_TRACE
        advantage, error, goes_on, hand = 0.0, 0.0, False, 0
        rows: list[tuple[float, ...]] = []
        for each in reversed(trail):
            if each.hand != hand:  # How the next hand goes is luck, as far as this one can tell.
                advantage, error, hand = 0, 0, each.hand
            discount, trace, value_trace = (1, 1, 1) if goes_on else between_moves
            surprise = worth - each.worth - each.cost + discount * value - each.value
            advantage = surprise + discount * trace * advantage
            error = surprise + discount * value_trace * error
            worth, value, goes_on = each.worth, each.value, each.is_later_piece
            rows.append((each.row, each.chosen, each.log_odds, advantage, value + error))
        return rows[::-1]
