"""A game that is a file keeps to the files beside it, and takes them along when it is pickled."""

import copy
import pickle
import shutil
import subprocess
import sys

import pytest

import tablekit
from tests.driving import everything, played, run
from tests.sketch import plugin
from tests.toys import TOYS

GAME = (
    TOYS["bust"].read_text()
    + """
import helpers
from pathlib import Path

@tk.hookimpl
def tablekit_bots():
    from words.late import WORD

    worth = int(Path(__file__).with_name("worth.txt").read_text())
    return tk.Bots(score=lambda table, seat: (helpers.NAME, WORD, worth))
"""
)


def game_in(folder, name):
    (folder / "words").mkdir(parents=True, exist_ok=True)
    (folder / "helpers.py").write_text(f"NAME = {name!r}")
    (folder / "words" / "late.py").write_text("from helpers import NAME\nWORD = NAME.upper()")
    (folder / "worth.txt").write_text(str(len(name)))
    (folder / "game.py").write_text(GAME)
    return folder / "game.py"


def test_two_games_each_get_the_modules_beside_them(tmp_path):
    games = [tablekit.load(game_in(tmp_path / name, name)) for name in ("one", "other")]
    seen = [game.start(0).evaluate(0) for game in games]
    assert seen == [("one", "ONE", 3), ("other", "OTHER", 5)]
    assert "helpers" not in sys.modules


def test_an_edit_to_a_module_beside_a_game_shows_at_the_next_load(tmp_path):
    tablekit.load(game_in(tmp_path, "old"))
    assert tablekit.load(game_in(tmp_path, "new")).start(0).evaluate(0) == ("new", "NEW", 3)


def test_a_pickled_game_brings_the_files_that_it_needs(tmp_path):
    sent = pickle.dumps(played(tablekit.load(game_in(tmp_path / "gone", "far")).start(0), 3))
    shutil.rmtree(tmp_path / "gone")
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).evaluate(0))"
    done = subprocess.run([sys.executable, "-c", code], input=sent, capture_output=True)
    assert done.stdout.decode().strip() == "('far', 'FAR', 3)", done.stderr


@pytest.mark.parametrize("source", ["hearts", "compatibility", TOYS["auction"], TOYS["spyglass"]])
def test_a_match_and_a_sample_come_back_from_a_pickle_with_the_same_future(source):
    match = played(tablekit.load(source).start(1), 5)
    for each in (match, played(match.sample(0, 1), 2)):
        twin = pickle.loads(pickle.dumps(each))
        assert everything(played(twin, 20)) == everything(played(each.copy(), 20))
    assert copy.deepcopy(match.game) is match.game


def test_loading_one_game_by_name_imports_no_other():
    code = "import sys, tablekit; tablekit.load('goofspiel'); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "goofspiel" in imported and "compatibility" not in imported and "hearts" not in imported


@pytest.mark.parametrize("mark", [{"trylast": True}, {"tryfirst": True}])
def test_a_house_rule_is_never_taken_for_the_game(mark):
    def score(table):
        table.score(0, 1)

    change = plugin(house_rule=tablekit.HouseRule("mine", game="hearts"))
    change.tablekit_phases = tablekit.hookimpl(**mark)(lambda: [tablekit.Step(score)])
    assert tablekit.load("hearts", house_rules=[change]).start(0).view(0).phase == "pass"


def test_a_house_rule_that_adds_a_bot_leaves_the_games_score():
    bots = tablekit.Bots(own={"first": lambda turn: turn.moves[0]})
    change = plugin(house_rule=tablekit.HouseRule("mine", game="hearts"), bots=bots)
    match = tablekit.load("hearts", house_rules=[change]).start(0)
    assert match.evaluate(0) == 0
    assert tablekit.suggest(match, 0, "first") == match.legal_moves(0)[0]


@pytest.mark.parametrize("words", [("simulate", "--jobs=2", "--games=4"), ("check", "--matches=1")])
def test_a_file_in_the_current_folder_never_stands_in_for_a_library(words, tmp_path):
    for name in ("select", "signal", "sqlite3"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the wrong module')")
    done = run(words[0], "goofspiel", *words[1:], cwd=tmp_path)
    assert done.returncode == 0, done.stderr
