"""A learner on each core. Each plays and learns for a moment, and then all take the mean."""

import pickle
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from typing import Any

from tablekit.bots.network.episode import Episode
from tablekit.bots.network.file import Learnt
from tablekit.bots.network.numbers import Vector
from tablekit.bots.network.policy import Policy
from tablekit.bots.standing import has_sides
from tablekit.core.errors import GameError, TablekitError
from tablekit.core.play.game import Game
from tablekit.core.randomness import derive
from tablekit.lab.simulation.crews import on_ctrl_c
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
def learners(jobs: int, game: Game, learnt: Learnt, recipe: Recipe, seed: int) -> Iterator[AskAll]:
    """One learner in this process, and the rest in their own. Leaving stops them at once."""
    context, lines, workers = get_context("spawn"), [], []
    try:
        for _ in range(1, jobs):
            ours, theirs = context.Pipe()
            worker = context.Process(target=_serve, args=(theirs,), daemon=True)
            # A terminal sends Ctrl-C to the workers too. They inherit this, and so ignore it.
            with on_ctrl_c(signal.SIG_IGN):
                worker.start()
            theirs.close()
            lines.append(ours)
            workers.append(worker)
        with _watching():
            for number, line in enumerate(lines, 1):
                line.send(pickle.dumps((game, learnt, recipe, seed, number)))
        own = Learner(game, learnt, recipe, seed, 0)
        yield lambda method, *arguments: _ask(own, lines, method, arguments)
    finally:
        for each in workers:
            each.kill()
            each.join()


def _ask(own: Learner, lines: Sequence[Any], method: Any, arguments: Sequence[Any]) -> list[Any]:
    with _watching():
        for line in lines:
            line.send((method, arguments))
    answers = [method(own, *arguments)]
    with _watching():
        answers += [line.recv() for line in lines]
    for answer in answers:
        if isinstance(answer, TablekitError):
            raise answer
    return answers


@contextmanager
def _watching() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise GameError("a worker died; the game's code may have crashed it") from None


def _serve(line: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    with suppress(EOFError, OSError):  # The parent has gone.
        packed, learner = line.recv(), None
        while True:
            method, arguments = line.recv()
            try:
                learner = learner or Learner(*pickle.loads(packed))
                line.send(method(learner, *arguments))
            except TablekitError as error:
                line.send(error)
