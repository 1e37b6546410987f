"""The package as a stranger gets it: built, and installed in a clean environment."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tablekit import games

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


def test_from_a_wheel_it_plays_and_a_new_game_is_installed_listed_checked_and_played(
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
