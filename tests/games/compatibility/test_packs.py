"""People's own topics and pictures, as people really save them."""

import shutil

import pytest
from PIL import Image

import tablekit
from tablekit import BadInput
from tests.driving import everything, played

SIX = ["Café", "Rain, again", "Home", "Monday", "Jealousy", "A picnic"]
ANIMALS = ["cat", "dog", "eel", "fox", "gnu"]


def cards_of(path):
    game = tablekit.load("compatibility", options={"topics": path})
    return [card.topics.split("\n") for card in game._book.cards if card.name == "topic card"]


def row(separator):
    return separator.join(f'"{topic}"' for topic in SIX)


@pytest.fixture
def photos(tmp_path):
    def folder(*files):
        (tmp_path / "photos").mkdir()
        for file in files:
            Image.new("RGB", (4, 4)).save(tmp_path / "photos" / file, "PNG")
        return tmp_path / "photos"

    return folder


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("topics.txt", ["", *(f"  {topic} " for topic in SIX), "", "Last"]),
        ("topics.csv", [row(","), ",,,,,", "Last,,,,,"]),
        ("TOPICS.CSV", [row(";"), "", " Last "]),
        ("topics.csv", ["Our topics,,,,,", row(","), "Last"]),
        ("topics.tsv", ["\t".join(SIX), "Last"]),
        ("topics.txt", ["\t".join(SIX), "Last"]),
        ("topics.csv", ["Our topics", "Topic 1,Topic 2,Topic 3", row(","), "Last"]),
    ],
)
def test_a_topic_file_reads_like_a_clean_one(tmp_path, name, lines, ending, encoding):
    (tmp_path / name).write_bytes(ending.join(lines).encode(encoding))
    assert cards_of(tmp_path / name) == [SIX, ["Last"]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"PK\x03\x04" + bytes(200), "a spreadsheet"),
        (b"\xd0\xcf\x11\xe0" + bytes(200), "Excel"),
        (b"x" * 201, "longer than 200"),
        (b"".join(b"%d\n" % n for n in range(100_001)), "100,000"),
    ],
    ids=["empty", "xlsx", "xls", "long", "many"],
)
def test_a_file_that_cannot_be_used_is_named_with_the_cause(tmp_path, content, cause):
    (tmp_path / "mine.txt").write_bytes(content)
    with pytest.raises(BadInput, match=rf"mine\.txt.*{cause}"):
        cards_of(tmp_path / "mine.txt")


def test_a_folder_may_hold_capitals_spaces_accents_and_other_files(photos, capsys):
    folder = photos("Ann.JPG", "old  mill.png", "Zoe\u0308.webp", "b.jpeg", "c.png", "._c.png")
    for other in ("notes.txt", "beach.HEIC"):
        (folder / other).touch()
    match = tablekit.load("compatibility", options={"pictures": folder}).start(1)
    assert list(match.game.options.pictures) == ["Ann", "b", "c", "old mill", "Zoë"]
    assert "cannot use 'beach.HEIC'" in capsys.readouterr().err
    for typed in ("pick zoe", "pick Old Mill"):
        match.play(0, typed)
    assert [card.photo.name for card in match.view(0).zones["picks:0"]][1] == "old  mill.png"
    assert str(folder) not in str(everything(match))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ([f"{name}.png" for name in ANIMALS[:4]], "it has 4, and a game needs at least 5"),
        ([*(f"{name}.png" for name in ANIMALS), "Cat.jpg"], "'Cat.jpg' and 'cat.png'"),
        ([f"{number}.png" for number in range(501)], "the limit is 500"),
    ],
    ids=["few", "twice", "many"],
)
def test_a_folder_that_cannot_be_used_is_named_with_the_cause(photos, files, cause):
    with pytest.raises(BadInput, match=f"photos.*{cause}"):
        tablekit.load("compatibility", options={"pictures": photos(*files)})


def test_a_save_opens_after_the_files_have_gone(photos, tmp_path):
    folder = photos(*(f"{name}.png" for name in ANIMALS))
    (folder / "topics.txt").write_text("\n".join([*SIX, "Last"]), encoding="utf-8")
    options = {"pictures": folder, "topics": folder / "topics.txt"}
    match = played(tablekit.load("compatibility", options=options).start(1), 30)
    tablekit.save(match, tmp_path / "save.jsonl")
    shutil.rmtree(folder)
    assert everything(tablekit.resume(tmp_path / "save.jsonl")) == everything(match)
