"""The docs' code runs, their links lead somewhere, and they name the whole public API.

A Python block is run, unless its fence says `file=NAME` (it is added to that file) or `from=PATH`
(it is cut from that game, with `...` for each gap). One that takes arguments has its own test.
"""

import io
import re
import shutil
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

import tablekit
from tablekit.core.seating import Seating
from tablekit.core.state.counters import Counters
from tablekit.loading.hooks import Hooks
from tablekit.testing.promises import PROMISES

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
    names = {}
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
    if games := [str(file) for file in Path().glob("*.py") if not file.match("test_*")]:
        succeeds("mypy", "--strict", *games)
    if list(Path().glob("test_*.py")):
        succeeds("pytest")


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
