"""A run of training, from the survey to the last test."""

from collections.abc import Callable
from math import ceil, inf
from time import monotonic

import attrs
import numpy as np

from tablekit import Game
from tablekit.bots.network.file import Learnt
from tablekit.bots.network.policy import Policy
from tablekit.lab.training.learners import AskAll, Learner, learners
from tablekit.lab.training.sparring import Bouts, is_beaten
from tablekit.lab.training.survey import Survey

TESTS = 4
EARLIER_ROUNDS = 200
"""The bot is a mean over its last rounds, where one that it goes on from counts as so many."""
TESTED_SHARE, FEWEST_TESTED, MOST_TESTED, FEWEST_MOVES = 0.04, 6, 1_000, 150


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
    def elapsed(self) -> float:
        """The seconds since it began."""
        return self.clock() - self._began

    @property
    def done(self) -> float:
        """The share of the run that is over."""
        return max(self.elapsed / self.seconds, self.played / self.matches)

    def run(
        self,
        on_round: Callable[[], object] = lambda: None,
        on_test: Callable[[Bouts], object] | None = None,
    ) -> None:
        """Train. With no `on_test` it plays no tests."""
        self._began = self.clock()
        survey = Survey.of(self.game, self.seed)
        policy = Policy(self.game, survey.beginner(self.earlier, self.seed))
        latest, rounds, tests = policy.network.flat.copy(), 0, 0
        with learners(self.jobs, self.game, policy.learnt, survey.recipe, self.seed) as ask:
            while tests < TESTS:
                answers = ask(Learner.learn, latest, self.matches / self.jobs, min(self.done, 1))
                rounds += 1
                latest = np.mean([weights for weights, _ in answers], axis=0)
                self.played = sum(played for _, played in answers)
                span = (rounds + self._rounds_before(rounds)) * survey.recipe.averaged
                policy.network.flat += min(1 / span, 1) * (latest - policy.network.flat)
                self._policy = policy
                on_round()
                if (due := int(self.done * TESTS)) > tests:
                    if on_test:
                        made = rounds * survey.recipe.choices * self.jobs
                        on_test(self._test(ask, policy, survey.recipe.longest, made, due))
                    tests = due

    def _rounds_before(self, rounds: int) -> float:
        """So that the rough first steps of a short run cannot undo a long one."""
        before = self.earlier.matches if self.earlier else 0
        return min(rounds * before / max(self.played, 1), EARLIER_ROUNDS)

    def _test(self, ask: AskAll, policy: Policy, longest: int, made: int, tests: int) -> Bouts:
        """Tests take a small share of the time, so in a long game their matches are cut short."""
        count = min(max(self.played * TESTED_SHARE / tests, FEWEST_TESTED), MOST_TESTED)
        moves = min(longest, max(FEWEST_MOVES, int(4 * made * TESTED_SHARE / tests / count)))
        answers = ask(Learner.test, policy.network.flat, ceil(count / self.jobs), moves)
        bouts = [pair for each in answers for pair in each]
        self.is_worse = bool(self.earlier) and is_beaten(bouts)
        return bouts
