"""The package as a stranger gets it: built, and installed in a clean environment."""

import json
import os
import shlex
import subprocess
import sys
import tomllib
from itertools import chain
from pathlib import Path
from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tablekit import games
from tests.driving import COMMAND

ROOT = Path(__file__).parents[1]


def call(*words, cwd):
    clean = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    done = subprocess.run(words, cwd=cwd, env=clean, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def scripts(tmp_path):
    """Where a new environment keeps its commands."""
    call(sys.executable, "-m", "venv", "clean", cwd=tmp_path)
    return tmp_path / "clean" / ("Scripts" if os.name == "nt" else "bin")


def test_the_lock_pins_every_dependency_within_its_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = (ROOT / "requirements.lock").read_text("utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    wanted = chain(project["dependencies"], *project["optional-dependencies"].values())
    for need in map(Requirement, wanted):
        own = [pin for pin in pins if pin.name == canonicalize_name(need.name)]
        versions = [each.version for pin in own for each in pin.specifier]
        assert versions and all(map(need.specifier.contains, versions)), f"{need}: run `make lock`"


def test_the_parting_message_names_a_command_that_works_with_tablekit_off_the_path(tmp_path):
    def said(words):
        off_the_path = {**os.environ, "PATH": str(tmp_path)}
        done = subprocess.run(words, input="quit", env=off_the_path, capture_output=True, text=True)
        return done.stdout

    for program in ([Path(sys.executable).with_name("tablekit")], COMMAND):
        command = said([*program, "play", "goofspiel"]).rpartition("To go on: ")[2]
        assert said(shlex.split(command, posix=os.name != "nt")).startswith("Goofspiel")


def test_from_a_wheel_it_plays_and_a_new_game_is_installed_listed_checked_played_and_published(
    tmp_path, scripts
):
    def tablekit(*words):
        return call(scripts / "tablekit", *words, cwd=tmp_path)

    call(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    call(scripts / "pip", "install", "--no-compile", *tmp_path.glob("*.whl"), cwd=tmp_path)
    assert list(tmp_path.glob("clean/**/tablekit/py.typed"))
    assert "Game over" in tablekit("play", "couch-skeletons", "--players", "greedy,greedy")
    assert "Game over" in tablekit("play", "compatibility", "--players", "associate")

    tablekit("new", "sea-monsters")
    said = call(scripts / "pip", "install", "-e", "./sea-monsters", cwd=tmp_path)
    assert "Collecting tablekit" not in said
    listed = {game["name"] for game in json.loads(tablekit("list", "--json"))}
    assert listed == {*(game.name for game in games()), "sea-monsters"}
    assert "All checks passed" in tablekit("check", "sea-monsters")
    assert "Game over" in tablekit("play", "sea-monsters", "--players", "easy,normal")

    runtime = ROOT / "node_modules" / "pyodide"
    tablekit("publish", "compatibility", "sea-monsters", "--out", "site", "--runtime", runtime)
    (python,) = tmp_path.glob("site/python-*.zip")
    assert {
        "lib/tablekit/web/site/inside/tables.py",
        "lib/tablekit_compatibility/data/associations.csv",
        "lib/tablekit_compatibility/looks.py",
        "lib/tablekit_sea_monsters/cards.csv",
    } < {*ZipFile(python).namelist()}
    assert list(tmp_path.glob("site/app-*/site/page/main.js"))
