"""The matches for a balance report: the run, and the experiments that follow it."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from math import inf
from pathlib import Path
from time import monotonic

import attrs

from tablekit.lab.reports.spreadsheet import spreadsheet
from tablekit.lab.simulation import experiments
from tablekit.lab.simulation.crews import Crew
from tablekit.lab.simulation.plan import Plan
from tablekit.lab.simulation.rivals import race, skills
from tablekit.lab.simulation.running import Listener, Run
from tablekit.lab.simulation.tally import Tally

CARD_SECONDS, RIVAL_SECONDS = 120, 15


def _no_bar() -> AbstractContextManager[Callable[[float], None]]:
    return nullcontext(lambda share: None)


@attrs.frozen
class Study:
    """Each part of it opens a `bar`, and tells that what share is done."""

    run: Run
    crew: Crew
    bar: Callable[[], AbstractContextManager[Callable[[float], None]]] = _no_bar

    def play(self, csv: Path | None, seconds: float, tells_skill: bool) -> None:
        """Play the run, for at most so many seconds at each setting, and then its experiments."""
        run, plan, tally = self.run, self.run.plan, self.run.tallies[0]
        with spreadsheet(csv, plan) if csv else nullcontext() as write:
            self._play(run, seconds * len(run.tallies), [write] if write else [])
        if tells_skill and not run.stopped:
            run.skills = skills(tally, plan, self._tried)
            run.rivals = race(tally, plan, self._tried, RIVAL_SECONDS if seconds < inf else inf)
        if plan.notes_deals and tally.games and not run.stopped:
            self.try_cards(plan.games, CARD_SECONDS if seconds < inf else inf)

    def try_cards(self, games: int, seconds: float = inf) -> None:
        """Give the run its `card_tests`, of so many matches each."""
        ways = list(experiments.steerings(tally := self.run.tallies[0]))
        plan = experiments.steering_plan(tally, self.run.plan, ways, games)
        steered = self._tried(plan, (), seconds) if plan.variants else []
        self.run.card_tests = list(experiments.card_tests(tally, ways, steered))

    def _tried(self, plan: Plan, tallies: Sequence[Tally] = (), most: float = inf) -> list[Tally]:
        if self.run.stopped:
            return []
        self._play(trial := Run(plan, tallies), most, [])
        self.run.stopped = trial.stopped
        self.run.left_out += trial.failures.count
        return trial.tallies

    def _play(self, run: Run, seconds: float, listeners: Sequence[Listener]) -> None:
        def advance(_: object) -> None:
            show(max(run.played / run.plan.size, (monotonic() - began) / seconds))

        began = monotonic()
        with self.bar() as show:
            run.play(self.crew, [advance, *listeners], seconds)
