"""How much sooner `tablekit simulate` ends with `--jobs 2` than with `--jobs 1`.

The whole command is timed, with its start-up. It needs two cores that nothing else is using.
"""

import subprocess
import sys
from time import perf_counter

REPEATS = 3
SECONDS = 24
"""About how long a run with one job should take, so that one with two takes over ten."""
TRIAL_GAMES = 300


def simulate(games: int, jobs: int) -> tuple[float, bytes]:
    words = f"-m tablekit simulate couch-skeletons --seed 1 --json --games {games} --jobs {jobs}"
    began = perf_counter()
    done = subprocess.run([sys.executable, *words.split()], check=True, capture_output=True)
    return perf_counter() - began, done.stdout


def run() -> None:
    start_up, trial = simulate(1, 1)[0], simulate(TRIAL_GAMES, 1)[0]
    games = round(TRIAL_GAMES * SECONDS / (trial - start_up))
    runs = [simulate(games, jobs) for _ in range(REPEATS) for jobs in (1, 2)]
    if len({figures for _, figures in runs}) > 1:
        sys.exit("the runs gave different figures")
    one, two = (min(seconds for seconds, _ in runs[at::2]) for at in (0, 1))
    print(f"{games:,} matches: one job {one:.1f} s; two jobs {two:.1f} s; ratio {one / two:.2f}")
