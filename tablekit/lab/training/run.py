"""A run of training, from the survey to the last test."""

from collections.abc import Callable, Sequence
from math import ceil, inf
from time import monotonic

import attrs
import numpy as np

from tablekit.bots.network.file import Learnt
from tablekit.bots.network.policy import Policy
from tablekit.core.play.game import Game
from tablekit.lab.training.learners import AskAll, Learner, learners
from tablekit.lab.training.sparring import Bout, is_beaten
from tablekit.lab.training.survey import Survey

CHOICES, FEWEST_CHOICES = 1_024, 512
"""In a round: for all the learners together, and for each."""
RATE = 0.0012
TESTS = 4
EARLIER_ROUNDS = 200
"""The bot is a mean over its last rounds, where one that it goes on from counts as so many."""
TESTED_SHARE, FEWEST_TESTED, MOST_TESTED, FEWEST_MOVES = 0.04, 6, 1_000, 150


@attrs.frozen
class Checkpoint:
    """How the bot played part of the way through. See `Learner.test`."""

    seconds: float
    matches: int
    against_random: Sequence[Bout]
    second: Sequence[Bout]


@attrs.define
class Training:
    """It ends after `seconds` or `matches`, whichever is sooner."""

    game: Game
    earlier: Learnt | None = None
    seconds: float = inf
    matches: float = inf
    jobs: int = 1
    seed: int = 0
    clock: Callable[[], float] = monotonic
    played: int = attrs.field(default=0, init=False)
    is_worse: bool = attrs.field(default=False, init=False)
    """Whether, at the last test, it clearly played worse than the bot that it went on from."""
    _policy: Policy | None = attrs.field(default=None, init=False)
    _began: float = attrs.field(default=0, init=False)

    @property
    def learnt(self) -> Learnt | None:
        """What it has so far, even after Ctrl-C or an error; None before the first round ends."""
        policy = self._policy
        return policy.snapshot(policy.learnt.matches + self.played) if policy else None

    @property
    def done(self) -> float:
        """The share of the run that is over."""
        return max((self.clock() - self._began) / self.seconds, self.played / self.matches)

    def run(
        self,
        on_round: Callable[[], object] = lambda: None,
        on_test: Callable[[Checkpoint], object] | None = None,
    ) -> None:
        """Train. With no `on_test` it plays no tests."""
        self._began = self.clock()
        survey = Survey.of(self.game, self.seed)
        policy = Policy(self.game, survey.beginner(self.earlier, self.seed))
        (high, low), tests = survey.recipe.entropy, 0
        latest, rounds = policy.network.flat.copy(), 0
        choices = max(CHOICES // self.jobs, FEWEST_CHOICES)
        # A mean of several learners' steps is steadier than one, so each may go further.
        rate = RATE * min(self.jobs, 4) ** 0.5
        with learners(self.jobs, self.game, policy.learnt, survey.recipe, self.seed) as ask:
            while tests < TESTS:
                done, left = min(self.done, 1), max((self.matches - self.played) / self.jobs, 1)
                now = rate * (1 - 0.9 * done), high + (low - high) * done
                answers, rounds = ask(Learner.learn, latest, choices, left, *now), rounds + 1
                latest = np.mean([weights for weights, _ in answers], axis=0)
                self.played = sum(played for _, played in answers)
                span = (rounds + self._rounds_before(rounds)) * survey.recipe.averaged
                policy.network.flat += min(1 / span, 1) * (latest - policy.network.flat)
                self._policy = policy
                on_round()
                if (due := int(self.done * TESTS)) > tests:
                    if on_test:
                        made = rounds * choices * self.jobs
                        on_test(self._test(ask, policy, survey.recipe.longest, made, due))
                    tests = due

    def _rounds_before(self, rounds: int) -> float:
        """So that the rough first steps of a short run cannot undo a long one."""
        before = self.earlier.matches if self.earlier else 0
        return min(rounds * before / max(self.played, 1), EARLIER_ROUNDS)

    def _test(self, ask: AskAll, policy: Policy, longest: int, made: int, tests: int) -> Checkpoint:
        """Tests take a small share of the time, so in a long game their matches are cut short."""
        count = min(max(self.played * TESTED_SHARE / tests, FEWEST_TESTED), MOST_TESTED)
        moves = min(longest, max(FEWEST_MOVES, int(4 * made * TESTED_SHARE / tests / count)))
        answers = ask(Learner.test, policy.network.flat, ceil(count / self.jobs), moves)
        first, second = ([bout for each in answers for bout in each[at]] for at in (0, 1))
        self.is_worse = bool(self.earlier) and is_beaten(self.game, first, second)
        return Checkpoint(self.clock() - self._began, self.played, first, second)
