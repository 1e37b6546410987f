"""Plugins are found through entry points, and a broken one spoils no other."""

import json
import subprocess
import sys

import pytest

import tablekit
from tablekit import BadInput
from tests.driving import BUNDLED, run
from tests.toys import TOYS

INSTALLED = {game.name for game in tablekit.games()}
BOX = "import tablekit; IT = tablekit.About('box', seats=2, summary={!r})"


@pytest.fixture
def install(tmp_path):
    """Installs a module as a plugin, and gives a way to run the command with it."""

    def install(name, source, entry=None):
        (tmp_path / f"{name}.py").write_text(source)
        record = tmp_path / f"{name}-1.0.dist-info"
        record.mkdir()
        (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        (record / "entry_points.txt").write_text(f"[tablekit]\n{name} = {entry or name}\n")
        return lambda *words: run(*words, PYTHONPATH=str(tmp_path))

    return install


def listed(done):
    return {game["name"] for game in json.loads(done.stdout)}


def test_the_bundled_games_are_installed():
    titles = {game.name: game.title for game in tablekit.games()}
    assert set(BUNDLED) <= set(titles)
    assert titles["couch-skeletons"] == "Couch Skeletons"


def test_a_strangers_plugin_is_listed_and_plays(install):
    command = install("stranger", TOYS["bust"].read_text())
    assert "bust" in listed(command("list", "--json"))
    assert "Game over" in command("play", "bust", "--players", "random,random").stdout


def test_listing_imports_no_games_rules():
    program = "import sys, tablekit; tablekit.games(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    ours = [name for name in loaded if name.startswith("tablekit_")]
    assert "tablekit_classics.hearts.about" in ours
    assert [name for name in ours if name.endswith((".game", ".looks", ".score"))] == []


def imported_by(*words):
    """The modules that a command imports."""
    program = "import atexit, sys, tablekit.cli; atexit.register(lambda: print(*sys.modules))"
    command = [sys.executable, "-c", f"{program}; tablekit.cli.main()", *words]
    return subprocess.check_output(command, text=True).splitlines()[-1].split()


def test_a_second_list_imports_no_plugin_and_not_the_engine():
    first = run("list").stdout
    heavy = ("tablekit_", "tablekit.core.state", "pluggy")
    assert [name for name in imported_by("list") if name.startswith(heavy)] == []
    assert run("list").stdout == first


@pytest.mark.parametrize("command", [["rules"], ["play", "--players", "random,random"]])
def test_a_command_for_one_game_imports_no_other(command):
    run("list")
    ours = [name for name in imported_by(*command, "leduc") if name.startswith("tablekit_")]
    assert {name for name in ours if "leduc" not in name} == {"tablekit_classics"}


def test_the_list_follows_a_plugin_that_comes_changes_or_breaks(install, tmp_path, home):
    run("list")
    command = install("box", BOX.format("Open it."), "box:IT")
    assert "Open it." in command("list").stdout
    (tmp_path / "box.py").write_text(BOX.format("Shut it again."))
    assert "Shut it again." in command("list").stdout
    (home / "installed.json").write_text('{"setting": ')
    assert "Shut it again." in command("list").stdout
    (tmp_path / "box.py").write_text("def (")
    assert all("plugin box" in command("list").stderr for _ in range(2))


def test_the_list_follows_a_plugin_that_is_installed_again_from_elsewhere(install, tmp_path):
    command = install("box", BOX.format("Open it."), "box:IT")
    assert "Open it." in command("list").stdout
    (tmp_path / "box").mkdir()  # A package is found before a module, whose file is as it was.
    (tmp_path / "box/__init__.py").write_text(BOX.format("Shut it again."))
    assert "Shut it again." in command("list").stdout


@pytest.mark.parametrize("name", ["summary.txt", "data/summary.txt"])
def test_the_list_follows_a_file_that_a_plugin_reads(install, tmp_path, name):
    command = install("box", "", "box:IT")
    (data := tmp_path / "box" / name).parent.mkdir(parents=True)
    source = BOX.replace("{!r}", f"open({str(data)!r}).read()")
    (tmp_path / "box/__init__.py").write_text(source)
    for summary in ("Open it.", "Shut it again."):
        data.write_text(summary)
        assert summary in command("list").stdout


def test_the_list_follows_a_plugin_that_was_saved_after_it_was_imported(install):
    saving = f"; import pathlib; pathlib.Path(__file__).write_text({BOX.format('Shut it.')!r})"
    command = install("box", BOX.format("Open it.") + saving, "box:IT")
    assert "Open it." in command("list").stdout
    assert "Shut it." in command("list").stdout


def test_an_entry_point_that_names_no_module_spoils_no_other(install):
    done = install("box", "", "../box!")("list", "--json")
    assert listed(done) == INSTALLED and "plugin box" in done.stderr


def test_games_are_listed_where_nothing_can_be_remembered(tmp_path):
    (tmp_path / "file").touch()
    assert listed(run("list", "--json", TABLEKIT_HOME=str(tmp_path / "file"))) == INSTALLED


def test_a_game_named_by_its_about_is_listed_though_its_rules_are_broken(install, tmp_path):
    (tmp_path / "game.py").write_text("def (")
    command = install("box", "import tablekit; IT = tablekit.About('box', seats=2)", "box:IT")
    assert "box" in listed(command("list", "--json"))
    assert "plugin box" in (said := command("play", "box").stderr) and "SyntaxError" in said


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_module", "ModuleNotFoundError"),
        ("def (", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("", "needs a tablekit_game hook"),
        ("def tablekit_game(): pass", "needs @hookimpl"),
    ],
)
def test_a_broken_plugin_is_reported_by_name_and_the_others_work(install, source, cause):
    command = install("faulty", source)
    done = command("list", "--json")
    assert (done.returncode, listed(done)) == (0, INSTALLED)
    assert "plugin faulty" in done.stderr
    assert cause in done.stderr
    assert cause in command("play", "faulty").stderr
    assert command("rules", "hearts").returncode == 0


def test_two_plugins_with_one_name_are_both_named(install):
    install("one", TOYS["bust"].read_text())
    done = install("other", TOYS["bust"].read_text())("list", "--json")
    assert listed(done) == INSTALLED
    assert "two plugins are called 'bust': one and other" in done.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        {"game": str(TOYS["bust"])},
        {"game": TOYS["bust"]},
        {"game": "hearts", "house_rules": ["mine.py"]},
        {"game": "compatibility", "options": {"topics": "topics.txt"}},
        {"game": "compatibility", "options": {"pictures": "."}},
    ],
)
def test_untrusted_input_cannot_name_a_path(arguments):
    with pytest.raises(BadInput, match="path"):
        tablekit.load(**arguments, trusted=False)


def test_importing_tablekit_loads_only_attrs():
    declaring = "About, Action, Card, CardIn, Looks, Pack, Phase, Result, SUITS, Trigger, Zone"
    importing = f"from tablekit import {declaring}"
    program = f"import sys; was = set(sys.modules); {importing}; print(*set(sys.modules) - was)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    packages = {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names
    assert packages == {"attr", "attrs", "tablekit"}


def test_a_file_can_import_the_file_beside_it(tmp_path):
    (tmp_path / "bust_rules.py").write_text(TOYS["bust"].read_text())
    (tmp_path / "mine.py").write_text("from bust_rules import *")
    assert tablekit.load(tmp_path / "mine.py").name == "bust"
    assert str(tmp_path) not in sys.path
