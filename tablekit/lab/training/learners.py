"""A learner on each core. Each plays and learns for a moment, and then all take the mean."""

import gc
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from tablekit import Game
from tablekit.bots.network.file import Learnt
from tablekit.bots.network.numbers import Vector
from tablekit.bots.network.policy import Policy
from tablekit.core.randomness import derive
from tablekit.lab.simulation.crews import workers
from tablekit.lab.training.improving import Improver
from tablekit.lab.training.recipe import Recipe
from tablekit.lab.training.self_play import SelfPlay
from tablekit.lab.training.sparring import Bouts, spar

AskAll = Callable[..., list[Any]]
"""Calls a method of every learner, with the same arguments, and gives their answers."""


class Learner:
    """It keeps its matches and its optimiser from one round to the next."""

    def __init__(self, game: Game, learnt: Learnt, recipe: Recipe, seed: int, number: int) -> None:
        self._policy, self._entropy = Policy(game, learnt), recipe.entropy
        self._seed = derive(seed, "learner", number) % 2**48
        self._play = SelfPlay(self._policy, recipe, self._seed)
        self._improver = Improver(self._policy, recipe.stride, self._seed)

    def learn(self, weights: Vector, matches: float, done: float) -> tuple[Vector, int]:
        """A round, with a share of the run `done`: the new weights, and its matches so far."""
        self._policy.network.flat[:] = weights
        high, low = self._entropy
        gc.disable()  # A round makes many objects and few circles of them, so it is swept once.
        try:
            if lessons := self._play.collect(matches):
                self._improver.improve(lessons, 1 - 0.9 * done, high + (low - high) * done)
        finally:
            gc.enable()
        return self._policy.network.flat, self._play.matches

    def test(self, weights: Vector, matches: int, moves: int) -> Bouts:
        """Matches of at most so many moves, against the bot that it began as or random play."""
        policy, self._seed = self._policy, self._seed + matches
        policy.network.flat[:] = weights
        earlier = Policy(policy.game, policy.learnt)
        earlier.network.flat *= bool(policy.learnt.matches)  # With no weights it plays at random.
        return spar(policy, earlier, range(self._seed - matches, self._seed), moves)


@contextmanager
def learners(jobs: int, game: Game, learnt: Learnt, recipe: Recipe, seed: int) -> Iterator[AskAll]:
    """One learner in this process, and the rest in their own. Leaving stops them at once."""
    with ExitStack() as stack:
        others = [stack.enter_context(workers(1)) for _ in range(1, jobs)]
        own = Learner(game, learnt, recipe, seed, 0)

        def ask(method: Callable[..., Any], *arguments: Any) -> list[Any]:
            waiting = [begin(_ask_learner, method, *arguments) for begin in others]
            return [method(own, *arguments), *(answer() for answer in waiting)]

        terms = game, learnt, recipe, seed
        for ready in [begin(_make_learner, *terms, n) for n, begin in enumerate(others, 1)]:
            ready()
        yield ask


_in_worker: list[Learner] = []


def _make_learner(*terms: Any) -> None:
    _in_worker.append(Learner(*terms))


def _ask_learner(method: Callable[..., object], *arguments: object) -> object:
    return method(*_in_worker, *arguments)
