"""`tablekit new` writes a package that works, or writes nothing."""

import subprocess
import sys

import pytest

import tablekit
from tests.driving import run

RULES = "sea-monsters/tablekit_sea_monsters/game.py"


def tool(*words, cwd):
    done = subprocess.run([sys.executable, "-m", *words], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_package_passes_its_own_tests_ruff_and_mypy(tmp_path):
    assert RULES in run("new", "Sea Monsters", cwd=tmp_path).stdout.replace("\\", "/")
    tool("pytest", "-q", cwd=tmp_path / "sea-monsters")
    tool("ruff", "check", "--line-length=100", cwd=tmp_path / "sea-monsters")
    tool("mypy", "--strict", RULES, cwd=tmp_path)


@pytest.mark.parametrize(
    "cards",
    [
        "Name;Count;Text;Bite\r\nKraken;2;Drags ships down.;7,5\r\nMinnow;9;;\r\n",
        "\ufeffMy deck\n\nname\ttext\nKraken\tDrags ships down.\nMinnow\t\n",
    ],
)
def test_it_starts_from_a_designers_spreadsheet_and_shows_the_cards_text(tmp_path, cards):
    (tmp_path / "cards.csv").write_bytes(cards.encode())
    run("new", "sea-monsters", "--cards", "cards.csv", cwd=tmp_path)
    tool("pytest", "-q", cwd=tmp_path / "sea-monsters")
    game = tablekit.load(tmp_path / RULES)
    assert any("Drags ships down." in tablekit.describe(game.start(s).view(0)) for s in range(20))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["mine"], "mine already exists"),
        (["hearts"], "installed already"),
        (["classics"], "installed already"),
        (["../up"], "plain letters, digits and dashes"),
        (["ok", "--cards", "none.csv"], "there is no such file"),
        (["ok", "--cards", "mine/twice.csv"], "two different cards are called 'Knight'"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, words, message):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/twice.csv").write_text("name,cost\nKnight,1\nKnight,2\n")
    done = run("new", *words, cwd=tmp_path)
    assert done.returncode == 2
    assert message in done.stderr
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["mine", "twice.csv"]
