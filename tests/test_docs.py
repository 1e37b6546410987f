"""The docs' code runs, their links lead somewhere, and they name the whole public API.

A Python block is run, with any hooks that it defines, unless its fence says `file=NAME` (it is
added to that file) or `from=PATH` (it is cut from that game, with `...` for each gap). The one that
takes arguments is a client, which the server's tests run. Commands must be ones that we understand.
"""

import io
import re
import shlex
import shutil
import subprocess
import sys
from inspect import signature
from pathlib import Path
from types import ModuleType

import attrs
import pytest
import typer

import tablekit
from tablekit.cli.app import _understood, app_for
from tablekit.core.seating import Seating
from tablekit.core.state.counters import Counters
from tablekit.loading.hooks import Hooks
from tablekit.testing import Scenario
from tablekit.testing.promises import PROMISES
from tests.driving import run

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
every_page = pytest.mark.parametrize("name", PAGES)


def text(name):
    return PAGES[name].read_text(encoding="utf-8")


def blocks(name, language="python"):
    return re.findall(rf"(?ms)^```{language}(?: (\w+)=(\S+))?\n(.*?)^```$", text(name))


def succeeds(*words):
    done = subprocess.run([sys.executable, "-m", *words], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("name", [name for name in PAGES if blocks(name)])
def test_the_code_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")  # As in a clone.
    Path("cards.csv").write_text("name\nKraken\n")
    names = {"__file__": str(tmp_path / "game.py")}
    for kind, path, code in blocks(name):
        if kind == "file":
            with Path(path).open("a", encoding="utf-8") as file:
                file.write(code + "\n\n")
        elif kind == "from":
            whole = " ".join((ROOT / path).read_text(encoding="utf-8").split())
            for part in re.split(r"(?m)^\.\.\.$", code):
                assert " ".join(part.split()) in whole
        elif "sys.argv" not in code:
            exec(compile(code, name, "exec"), names)
            for hook in map(names.get, re.findall(r"def (tablekit_\w+)", code)):
                assert hook(*[2] * len(signature(hook).parameters))  # If any, it takes seats.
    if games := [str(file) for file in Path().glob("*.py") if not file.match("test_*")]:
        succeeds("mypy", "--strict", *games)
    if list(Path().glob("test_*.py")):
        succeeds("pytest")


def test_the_references_pieces_make_a_game():
    snap = ModuleType("snap")
    for *_, code in blocks("reference.md"):
        exec(code, vars(snap))
    del snap.tablekit_house_rule
    snap.tablekit_win_condition = tablekit.hookimpl(lambda: lambda table: None)
    steps = [tablekit.Step(snap.new_round), tablekit.Phase("duel", [snap.give, snap.challenge])]
    phases = snap.tablekit_phases() + steps
    snap.tablekit_phases = tablekit.hookimpl(lambda: phases)
    game = tablekit.load(snap)

    table = Scenario(game, {"hand:0": "2H 7H 9C", "discard": "5D"}, turn=0)
    assert table.legal() == ["play 7H"] == [tablekit.suggest(table.match, 0, "miser")]
    assert "A lucky seven" in tablekit.describe(table.play("play 7H").match.view(1))
    assert "began round 2" in tablekit.describe(Scenario(game, phase="new_round").match.view(1))
    table = Scenario(game, {"hand:0": "4S", "hand:1": "2D"}, phase="duel", turn=0)
    assert table.play("give 4S p2", "challenge p2").legal() == ["discard 4S", "pass"]
    assert table.play("pass").match.scores == (1, 0)


def commands(name):
    """The words of each `tablekit` command on a page."""
    lines = [line for *_, code in blocks(name, "(?:sh|console)") for line in code.splitlines()]
    typed = (re.match(r"(?:\$ )?tablekit ([^|<>&]*)", line) for line in lines)
    return [shlex.split(found[1], comments=True) for found in typed if found]


@pytest.mark.parametrize("name", [name for name in PAGES if commands(name)])
def test_commands_and_their_flags_exist(name):
    for words in map(_understood, commands(name)):
        if "--help" not in words:
            command = typer.main.get_command(app_for(words)).commands[words[0]]
            command.make_context(words[0], words[1:])


def test_the_tutorials_commands_work(tmp_path):
    code = [code for _, path, code in blocks("tutorial.md") if path == "sevens.py"]
    (tmp_path / "sevens.py").write_text("\n\n".join(code))
    briefly = {
        "play": ["--players=random"],
        "simulate": ["--games=2", "--jobs=1", "--players=random"],
        "check": ["--matches=1"],
    }
    for words in commands("tutorial.md"):
        if words[0] != "serve":
            done = run(*words, *briefly.get(words[0], ()), cwd=tmp_path)
            assert (done.returncode, "sevens.py, line" in done.stderr) == (0, False), done.stderr
    assert (tmp_path / "sevens/tablekit_sevens/game.py").exists()


@every_page
def test_links_lead_somewhere(name):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(name)):
        target = PAGES[name].parent / (path or name)
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    assert [name for name in PAGES if f"docs/{name}" not in text("README.md")] == ["README.md"]


@every_page
def test_nothing_leads_to_installing_our_name_from_a_registry(name):
    assert not re.search(r"(pip|pipx|uv) (tool )?install\s+\"?tablekit", text(name))


def test_every_public_name_is_in_the_docs():
    written = " ".join(re.findall(r"`([^`\n]+)`", " ".join(map(text, PAGES))))
    public = {*PROMISES, *(name for name in vars(Hooks) if name.startswith("tablekit_"))}
    classes = [Counters, Seating]
    for module in (tablekit, tablekit.testing, tablekit.lab):
        public |= set(module.__all__)
        classes += [each for n in module.__all__ if isinstance(each := getattr(module, n), type)]
    for cls in set(classes) - {tablekit.Action, tablekit.Rule, tablekit.Trigger}:
        inherited = {*dir(list), *dir(str), *dir(Exception)}
        fields = attrs.fields_dict(cls) if attrs.has(cls) else {}
        public |= {name for name in (*dir(cls), *fields) if name[0] != "_"} - inherited
    assert {name for name in public if not re.search(rf"\b{name}\b", written)} == set()


def test_the_example_save_opens():
    ((*_, example),) = blocks("saves.md", "json")
    assert tablekit.resume(io.StringIO(example)).to_act == (0,)
