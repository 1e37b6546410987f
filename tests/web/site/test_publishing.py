"""What `tablekit publish` writes, what it leaves at home, and what it refuses."""

import json
import re
import shutil
import zipfile
from io import BytesIO

import pytest
from PIL import Image

from tablekit.core.errors import BadInput
from tablekit.web.site import runtime
from tablekit.web.site.imports import GameCode, Root
from tablekit.web.site.output import LIST, write_site
from tests.web.site.sites import RUNTIME, hosting, publish, tablekit, write_pirates


@pytest.fixture(scope="module")
def shared_home(tmp_path_factory):
    """So that the wheels are fetched once."""
    return tmp_path_factory.mktemp("home")


def unpacked(files):
    """Each file of a site, and each inside its own archive."""
    (python,) = (content for name, content in files.items() if name.startswith("python-"))
    archive = zipfile.ZipFile(BytesIO(python))
    return files | {name: archive.read(name) for name in archive.namelist()}


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def test_only_what_a_game_needs_is_published_and_that_is_listed(tmp_path, shared_home):
    game = write_pirates(tmp_path / "ann" / "pirates")
    game.write_text(game.read_text() + "\nLATE = lambda: open('late.txt')  # Not notes.txt\n")
    game.with_name("late.txt").write_text("Read only in the last round.")

    said = publish(game, out=tmp_path / "game.zip", home=shared_home)

    archive = zipfile.ZipFile(tmp_path / "game.zip")
    files = unpacked({name: archive.read(name) for name in archive.namelist()})
    needed = {"game.py", "loot.py", "cards.csv", "late.txt", "art/gold.jpg", "art/rum.png"}
    assert {name.removeprefix("games/0/") for name in files if name.startswith("games/")} == needed
    assert "source code" in said and all(name.split("/")[-1] in said for name in needed)
    for secret in (b"SECRET place", b"SECRET = 1", str(tmp_path).encode()):
        assert not [name for name, content in files.items() if secret in content]
    assert not [name for name in files if re.search("numpy|tablekit_|tablekit/cli", name)]
    photos = [Image.open(BytesIO(files[name])) for name in files if name.startswith("pictures/")]
    assert len(photos) == 2 and max(max(photo.size) for photo in photos) < 1_000
    assert b"<b>" not in files["index.html"]


def test_couch_skeletons_is_under_nine_megabytes_in_all(tmp_path, shared_home):
    publish("couch", out=tmp_path, home=shared_home)
    files = files_in(tmp_path)
    assert sum(map(len, files.values())) < 9_000_000
    games = {name.split("/")[1] for name in unpacked(files) if name.startswith("lib/tablekit_")}
    assert games == {"tablekit_couch_skeletons"}


def test_house_rules_that_are_named_are_in_force(tmp_path, shared_home):
    rule = tmp_path / "quiet.py"
    rule.write_text(
        "import tablekit as tk\n@tk.hookimpl\ndef tablekit_house_rule():\n"
        "    return tk.HouseRule('quiet', game='hearts', summary='No talking.')"
    )
    publish("hearts", "--with", rule, out=tmp_path / "site", home=shared_home)
    files = unpacked(files_in(tmp_path / "site"))
    assert json.loads(files["plan.json"])["in_force"] == ["quiet"]
    assert {"games/0/quiet.py", "lib/tablekit_classics/hearts/trained/4-seats.bot"} < {*files}
    assert not [name for name in files if "spades" in name]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("open('HERE/cards.csv')", r"opens .* which a browser would not find"),
        ("import rich", r"game.py, line \d+, imports rich"),
        ("Path(__file__).with_name('.env').read_text()", r"reads .*\.env, and a hidden file"),
        ("(Path(__file__).parents[1] / 'far.txt').read_text()", r"reads .*far.txt; to publish"),
    ],
)
def test_a_game_that_cannot_be_published_is_refused_with_the_cause(tmp_path, line, cause):
    game = write_pirates(tmp_path / "pirates")
    game.write_text(f"{game.read_text()}\n{line}\n".replace("HERE", game.parent.as_posix()))
    (tmp_path / "far.txt").touch()
    flags = "--out", tmp_path / "site", "--runtime", RUNTIME
    done = tablekit("publish", game, *flags, home=tmp_path / "home")
    assert done.returncode == 2 and re.search(cause, done.stderr)
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("code", "refused"),
    [
        ("def later():\n    import pandas.core", "pandas"),
        ("from PIL import Image", "PIL"),
        ("import subprocess", "subprocess"),
        ("from tablekit import lab", "tablekit.lab"),
        ("import importlib\nimportlib.import_module('scipy')", "scipy"),
        ("from tools import inner", "requests"),
        ("try:\n    import torch\nexcept KeyError:\n    pass", "torch"),
        ("try:\n    import torch\nexcept ImportError:\n    import jax", "jax"),
        ("try:\n    from tools import inner\nexcept ImportError:\n    pass", None),
        ("with suppress(ImportError):\n    import torch", None),
        ("if __name__ == '__main__':\n    import tablekit.testing", None),
        ("if TYPE_CHECKING:\n    import pandas", None),
        ("import json, attrs, numpy, tools", None),
    ],
)
def test_an_import_is_refused_only_if_play_could_fail_on_it(tmp_path, code, refused):
    (tmp_path / "tools").mkdir()
    (tmp_path / "tools/inner.py").write_text("from . import other")
    (tmp_path / "tools/other.py").write_text("import requests")
    (tmp_path / "game.py").write_text(code)
    source = GameCode([Root(tmp_path)])
    if refused:
        with pytest.raises(BadInput, match=f"imports {refused}, which"):
            source.follow(tmp_path / "game.py")
    else:
        source.follow(tmp_path / "game.py")
        assert "torch" not in source.libraries


def test_publishing_again_replaces_the_earlier_site_and_nothing_else(tmp_path):
    site = tmp_path / "site"
    (site / ".git").mkdir(parents=True)
    write_site({"old/a.js": b"1", "index.html": b"1"}, site)
    (site / "CNAME").write_text("mine")
    (tmp_path / "outside").write_text("mine")
    (site / LIST).write_text((site / LIST).read_text() + "\n../outside")

    write_site({"new/a.js": b"2", "index.html": b"2"}, site)

    assert {path.name for path in site.iterdir()} == {".git", "CNAME", "new", "index.html", LIST}
    assert (site / "index.html").read_bytes() == b"2" and (tmp_path / "outside").exists()
    with pytest.raises(BadInput, match="CNAME is not from an earlier site"):
        write_site({"CNAME": b"ours"}, site)


@pytest.mark.parametrize("out", ["folder", "folder/index.html", "folder/photos.zip"])
def test_a_place_that_holds_something_else_is_left_alone(tmp_path, out):
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder/index.html").write_text("mine")
    with zipfile.ZipFile(tmp_path / "folder/photos.zip", "w") as archive:
        archive.writestr("index.html", "mine")
    before = files_in(tmp_path)
    with pytest.raises(BadInput, match="was not published here"):
        write_site({"index.html": b"ours"}, tmp_path / out)
    assert files_in(tmp_path) == before


@pytest.fixture
def cdn(tmp_path, monkeypatch):
    """A stand-in for the host of the runtime."""
    shutil.copytree(RUNTIME, tmp_path / "cdn")
    with hosting(tmp_path / "cdn") as host:
        monkeypatch.setattr(runtime, "ADDRESS", f"http://127.0.0.1:{host.port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield host


def test_the_runtime_is_downloaded_once_and_is_the_one_in_package_json(cdn):
    assert runtime.runtime(None, print) == runtime.runtime(None, print)
    assert sorted(cdn.asked) == sorted(f"/{name}" for name in runtime.FILES)
    pinned = json.loads((RUNTIME.parents[1] / "package.json").read_text())["devDependencies"]
    assert pinned["pyodide"] == runtime.VERSION


def test_a_failed_download_names_its_cause_and_the_way_round(cdn, tmp_path):
    def fails(cause, copy=None):
        with pytest.raises(BadInput, match=f"(?s){cause}.*--runtime"):
            runtime.runtime(copy, print)

    (tmp_path / "cdn/pyodide.asm.mjs").write_text("something else")
    fails("not the file that was pinned")
    fails("its pyodide.asm.mjs is another", tmp_path / "cdn")
    (tmp_path / "cdn/pyodide.asm.mjs").unlink()
    fails("404")
    fails("it has no pyodide.asm.mjs", tmp_path / "cdn")
    cdn.is_down = True
    fails("closed connection")
