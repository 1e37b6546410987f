"""Ways to run a simulation, in this process and as a user does."""

import csv
import json
from pathlib import Path

import tablekit
from tablekit.lab.simulation.crews import local_crew
from tablekit.lab.simulation.plan import Plan, Variant
from tablekit.lab.simulation.running import Run
from tests.driving import run

RIGGED = Path(__file__).with_name("rigged.py")


def planned(game=RIGGED, players=None, *, games=200, seed=1, sweep=({},), seats=None, **options):
    """A run that has not begun. Every seat is `random`, unless `players` says otherwise."""
    limits = {"max_moves": options.pop("max_moves", 5_000), "max_seconds": 600}
    house_rules, variants = options.pop("house_rules", ()), []
    for point in sweep:
        loaded = tablekit.load(game, seats, {**options, **point}, house_rules)
        swept = {key: str(value) for key, value in point.items()}
        variants.append(Variant.of(loaded, players or ",".join(["random"] * loaded.seats), swept))
    return Run(Plan(variants=tuple(variants), games=games, seed=seed, **limits))


def simulated(*args, jobs=1, listeners=(), **keywords):
    """The same run, played."""
    trial = planned(*args, **keywords)
    with local_crew(jobs) as crew:
        trial.play(crew, listeners)
    assert trial.stopped is None, trial.stopped
    return trial


def simulate(*words, code=0, **keywords):
    """Run the command, with one job unless the words ask for more."""
    done = run("simulate", "--jobs", 1, *words, **keywords)
    assert done.returncode == code, done.stderr
    return done


def simulate_json(*words, **keywords):
    return json.loads(simulate(*words, "--json", **keywords).stdout)


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
