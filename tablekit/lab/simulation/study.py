"""A run, and the experiments that follow it."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from math import inf

from tablekit.lab.simulation import experiments
from tablekit.lab.simulation.crews import Crew
from tablekit.lab.simulation.plan import Plan
from tablekit.lab.simulation.running import Listener, Run
from tablekit.lab.simulation.tally import Tally

Progress = Callable[[int, float], AbstractContextManager[Listener]]
"""Shows the progress of so many matches, which may take so many seconds."""


def measure_skill(run: Run, crew: Crew, progress: Progress) -> None:
    """Give a run its `skills`. In a sweep they are those at the first setting."""
    if plan := experiments.skill_plan(run.tallies[0], run.plan):
        run.skills = list(experiments.skills(_played(run, plan, crew, progress, inf)))


def try_cards(run: Run, crew: Crew, progress: Progress, games: int, seconds: float = inf) -> None:
    """Give a run its `card_tests`, of so many matches each."""
    (tally,) = run.tallies
    plan, methods = experiments.steering_plan(tally, run.plan, games)
    steered = _played(run, plan, crew, progress, seconds) if plan.variants else []
    run.card_tests = experiments.card_tests(tally, methods, steered)


def _played(
    run: Run, plan: Plan, crew: Crew, progress: Progress, seconds: float
) -> Sequence[Tally]:
    trial = Run(plan)
    with progress(plan.size, seconds) as listener:
        trial.play(crew, [listener], seconds)
    run.stopped = trial.stopped
    run.left_out += trial.failures.count
    return trial.tallies
