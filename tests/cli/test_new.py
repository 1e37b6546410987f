"""`tablekit new` writes a package that works, or writes nothing."""

import subprocess
import sys

import pytest
from PIL import Image

import tablekit
from tablekit.core.internal import rulebook
from tablekit.display.designs import designs_of
from tablekit.display.faces import Cast
from tablekit.display.looks import check_looks
from tablekit.loading.discovery import find
from tablekit.loading.installing import install_command, pytest_command
from tablekit.loading.scaffold import scaffold, scaffold_from
from tests.driving import played, run, run_here
from tests.files.books import FORMATS, write

RULES = "sea-monsters/tablekit_sea_monsters/game.py"


def tool(*words, cwd):
    done = subprocess.run(
        [sys.executable, "-P", "-m", *words], cwd=cwd, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_package_passes_its_own_tests_ruff_and_mypy(tmp_path):
    assert RULES in run("new", "Sea Monsters", cwd=tmp_path).stdout.replace("\\", "/")
    scaffold("another", tmp_path)
    tool("pytest", "-q", "-k", "dare", cwd=tmp_path)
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
        (["ok", "--cards", "mine/twice.csv", "--count-column", "qty"], "no column 'qty'"),
        (["ok", "--from", "herts"], "did you mean 'hearts'"),
        (["ok", "--from", "hearts", "--cards", "mine/twice.csv"], "not both"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, words, message):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/twice.csv").write_text("name,cost\nKnight,1\nKnight,2\n")
    done = run("new", *words, cwd=tmp_path)
    assert done.returncode == 2
    assert message in done.stderr
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["mine", "twice.csv"]


@pytest.mark.parametrize("kind", FORMATS)
def test_its_cards_show_their_numbers_text_and_art_and_never_score_by_their_count(tmp_path, kind):
    rows = [
        ["#", "Card Name", "Copies", "Cost", "Bite", "Effect", "Photo", "Notes"],
        [1, "Otter", 3, 2, 5, "Dives.", "pics\\Otter.png", "too good?"],
        [2, "Otter", 2, 1, 4, "Naps.", None, None],
    ]
    (tmp_path / "pics").mkdir()
    Image.new("RGB", (4, 4)).save(tmp_path / "pics/otter.png")
    rules = scaffold("mine", tmp_path, write(tmp_path / f"My deck.{kind}", rows))
    game = tablekit.load(rules)
    cards = rulebook(game).cards
    assert [card.name for card in cards] == ["Otter (cost 2)"] * 3 + ["Otter (cost 1)"] * 2
    front = Cast.of(game).front(cards[0])
    assert (front.details, front.text) == ("cost 2, bite 5", "Dives.")
    assert cards[0].photo == rules.with_name("pics") / "otter.png"
    match = played(game.start(1))
    won = [match.view(None).zones[f"won:{seat}"] for seat in game.seating.seats]
    assert match.scores == tuple(sum(card.bite for card in pile) for pile in won)


def test_a_doubt_is_one_line_that_names_the_flag_and_the_game_does_not_repeat_it(tmp_path):
    (tmp_path / "deck.csv").write_text("Name,Num,Power\nOtter,3,1\nHeron,2,4\n")
    (line,) = run("new", "one", "--cards", "deck.csv", cwd=tmp_path).stderr.splitlines()
    assert line.startswith("tablekit: deck.csv: 'Num'") and line.endswith("--count-column Num")
    assert "card.power" in (tmp_path / "one/tablekit_one/game.py").read_text("utf-8")
    assert run("rules", "one/tablekit_one/game.py", cwd=tmp_path).stderr == ""
    run("new", "two", "--cards", "deck.csv", "--count-column", "Num", cwd=tmp_path)
    assert len(rulebook(tablekit.load(tmp_path / "two/tablekit_two/game.py")).cards) == 5


@pytest.mark.parametrize("original", [about.name for about in tablekit.games()])
def test_a_copy_of_any_game_plays_as_it_does_under_a_new_name_from_its_own_files(
    tmp_path, original
):
    rules = scaffold_from("my-own", tmp_path, original)
    copy, source = tablekit.load(rules), tablekit.load(original)
    assert (copy.name, copy.title) == ("my-own", "My Own")
    assert played(copy.start(1), 12).history == played(source.start(1), 12).history
    package = find(original).hooks.__package__
    assert not any(
        f"from {package}" in file.read_text("utf-8") for file in rules.parent.rglob("*.py")
    )


def test_a_copy_passes_its_own_tests_and_can_be_copied_in_turn(tmp_path):
    assert run("new", "mine", "--from", "couch-skeletons", cwd=tmp_path).returncode == 0
    tool("pytest", "-q", cwd=tmp_path)
    again = scaffold_from("yours", tmp_path, scaffold("theirs", tmp_path))
    assert tablekit.load(again).name == "yours"


def test_under_pipx_the_game_is_installed_into_tablekits_own_environment(tmp_path, monkeypatch):
    (home := tmp_path / "tablekit-cards").mkdir()
    (home / "pipx_metadata.json").touch()
    monkeypatch.setattr(sys, "prefix", str(home))
    assert install_command("./snap") == "pipx inject --editable tablekit-cards ./snap"
    assert pytest_command() == "pipx inject --include-apps tablekit-cards pytest"


@pytest.mark.filterwarnings("error")
def test_the_flags_for_columns_and_looks_are_written_as_faces(tmp_path):
    (tmp_path / "signs").mkdir()
    for name in ("signs/wood.png", "oak.png"):
        Image.new("RGB", (9, 9)).save(tmp_path / name)
    (tmp_path / "mine.svg").write_text(
        '<svg viewBox="0 0 88 63"><rect id="text" width="80" height="50"/></svg>'
    )
    (tmp_path / "huts.csv").write_text("Name,Says,Tin,Plan,Back\nHut,Gain {wood}.,4,shh,oak")
    (tmp_path / "pets.csv").write_text("Name,Text,Points\nCat,Purr.,2")
    flags = "--cards huts.csv --cards pets.csv --text-column Says --corner-column Tin"
    looks = "--hide-column Plan --icons signs --template mine.svg --size 88x63"
    run_here("new", "farm", *flags.split(), *looks.split(), cwd=tmp_path)
    rules = tmp_path / "farm/tablekit_farm/game.py"
    game = tablekit.load(rules)
    check_looks(game)
    hut, cat = designs_of(game).all
    assert (hut.front.text, hut.front.details, hut.back.art.file().name) == (
        "Gain wood.",
        "tin 4",
        "oak.png",
    )
    assert (cat.front.text, cat.front.details, cat.back.word) == ("Purr.", "points 2", "pets")
    assert (designs_of(game).shape, cat.template.file().parent) == ("88x63", rules.parent)
    assert played(game.start(1)).result
    tool("ruff", "format", "--check", "--line-length", "100", str(rules), cwd=tmp_path)
