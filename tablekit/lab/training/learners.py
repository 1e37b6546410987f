"""A learner on each core. Each plays and learns for a moment, and then all take the mean."""

import gc
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager
from typing import Any

from tablekit.bots.network.episode import Episode
from tablekit.bots.network.file import Learnt
from tablekit.bots.network.numbers import Vector
from tablekit.bots.network.policy import Policy
from tablekit.bots.standing import has_sides
from tablekit.core.errors import GameError
from tablekit.core.play.game import Game
from tablekit.core.randomness import derive
from tablekit.lab.simulation.crews import workers
from tablekit.lab.training.improving import Improver
from tablekit.lab.training.recipe import Recipe
from tablekit.lab.training.self_play import SelfPlay
from tablekit.lab.training.sparring import Bout, spar

AT_ONCE = 48

AskAll = Callable[..., list[Any]]
"""Calls a method of every learner, with the same arguments, and gives their answers."""


class Learner:
    """It keeps its matches and its optimiser from one round to the next."""

    def __init__(self, game: Game, learnt: Learnt, recipe: Recipe, seed: int, number: int) -> None:
        self._policy, self._earlier = Policy(game, learnt), Policy(game, learnt)
        self._seed = derive(seed, "learner", number) % 2**48
        self._play = SelfPlay(self._policy, recipe, self._seed)
        self._improver = Improver(self._policy, recipe, self._seed)

    def learn(
        self, weights: Vector, choices: int, matches: float, rate: float, entropy: float
    ) -> tuple[Vector, int]:
        """One round from these weights: the new ones, and how many matches it has played in all."""
        self._policy.network.flat[:] = weights
        with _uncollected():
            self._improver.improve(self._play.collect(choices, matches), rate, entropy)
        return self._policy.network.flat, self._play.matches

    def test(self, weights: Vector, matches: int, moves: int) -> tuple[list[Bout], list[Bout]]:
        """Matches of at most so many moves, against random play and the bot that it began as.

        Where there is no other side, the second are that bot's own matches, on the same deals.
        """
        policy, game = self._policy, self._policy.game
        policy.network.flat[:] = weights
        second = (policy, self._earlier) if has_sides(game) else (self._earlier, None)
        bouts: tuple[list[Bout], list[Bout]] = ([], [])
        for results, players in zip(bouts, [(policy, None), second], strict=True):
            for first in range(0, matches, AT_ONCE):
                seeds = range(self._seed + first, self._seed + min(first + AT_ONCE, matches))
                results += spar(*players, *(Episode.dealt(game, each, moves) for each in seeds))
        self._seed += matches
        return bouts


@contextmanager
def _uncollected() -> Iterator[None]:
    """A round makes many objects and few circles of them, so it is swept once, at its end."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def learners(jobs: int, game: Game, learnt: Learnt, recipe: Recipe, seed: int) -> Iterator[AskAll]:
    """One learner in this process, and the rest in their own. Leaving stops them at once."""
    with ExitStack() as stack:
        others = [stack.enter_context(workers(1)) for _ in range(1, jobs)]
        own = Learner(game, learnt, recipe, seed, 0)

        def ask(method: Callable[..., Any], *arguments: Any) -> list[Any]:
            waiting = [begin(_ask_learner, method, *arguments) for begin in others]
            return [method(own, *arguments), *(answer() for answer in waiting)]

        try:
            packed = [pickle.dumps((game, learnt, recipe, seed, n)) for n in range(1, jobs)]
            for ready in [begin(_make_learner, p) for begin, p in zip(others, packed, strict=True)]:
                ready()
            yield ask
        except BrokenExecutor:
            raise GameError("a worker died; the game's code may have crashed it") from None


_in_worker: list[Learner] = []


def _make_learner(packed: bytes) -> None:
    """It is unpickled here, where a failure can be reported."""
    _in_worker.append(Learner(*pickle.loads(packed)))


def _ask_learner(method: Callable[..., object], *arguments: object) -> object:
    return method(*_in_worker, *arguments)
