"""The pictures that cells name or hold."""

import warnings

import pytest

from tablekit import BadInput, read_cards
from tablekit.files.art import art_finder
from tablekit.files.cards import study_cards
from tablekit.files.roles import faces_of
from tests.files.books import edited, write

pytestmark = pytest.mark.filterwarnings("error")

# As Excel writes them: each step of the chain from a cell to its picture has an order of its own.
PLACED = {
    "xl/metadata.xml": """<metadata xmlns="m"><futureMetadata name="XLRICHVALUE">
        <bk><extLst><ext><rvb i="1"/></ext></extLst></bk>
        <bk><extLst><ext><rvb i="0"/></ext></extLst></bk></futureMetadata>
        <valueMetadata><bk><rc t="1" v="0"/></bk><bk><rc t="1" v="1"/></bk></valueMetadata>
        </metadata>""",
    "xl/richData/rdrichvalue.xml": """<rvData xmlns="m">
        <rv s="0"><v>0</v><v>5</v></rv><rv s="0"><v>1</v><v>5</v></rv></rvData>""",
    "xl/richData/rdrichvaluestructure.xml": """<rvStructures xmlns="m"><s t="_localImage">
        <k n="_rvRel:LocalImageIdentifier" t="i"/><k n="CalcOrigin" t="i"/></s></rvStructures>""",
    "xl/richData/richValueRel.xml": """<richValueRels xmlns="m" xmlns:r="r">
        <rel r:id="rId2"/><rel r:id="rId1"/></richValueRels>""",
    "xl/richData/_rels/richValueRel.xml.rels": """<Relationships xmlns="m">
        <Relationship Id="rId1" Target="../media/image1.png"/>
        <Relationship Id="rId2" Target="../media/image2.png"/></Relationships>""",
    "xl/media/image1.png": "an imp",
    "xl/media/image2.png": "an elf",
}


@pytest.mark.parametrize(
    "cell", ["Art/otter.png", r"art\OTTER.PNG", "otter", r"C:\Users\Ann\game\Art\otter.png"]
)
def test_art_is_found_however_its_path_was_typed(tmp_path, saved, cell):
    (tmp_path / "Art").mkdir()
    (tmp_path / "Art/otter.png").touch()
    (card,) = read_cards(saved(f"Title,Image\nOtter,{cell}"))
    assert (card.photo, card.image) == (tmp_path / "Art/otter.png", cell)


def test_art_is_never_outside_the_folder_nor_anything_but_a_picture(tmp_path):
    (folder := tmp_path / "game").mkdir()
    (secret := tmp_path / "secret.png").touch()
    (folder / "rules.py").touch()
    (folder / "link.png").symlink_to(secret)
    (folder / "up").symlink_to(tmp_path)
    cells = ["../secret.png", r"..\secret", str(secret), "link.png", "up/secret.png", "rules.py"]
    assert [*map(art_finder(folder), [*cells, "", "\0", "x" * 999])] == [None] * 9


def test_the_commands_say_which_pictures_are_missing(saved):
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        assert study_cards(saved("Name,Art\nImp,imp.png\nElf,elf.png")).art == "art"
    assert "cannot find the picture 'imp.png' and 1 more" in str(said[0].message)


@pytest.mark.parametrize(
    ("heading", "cell"), [("Back", "red.png"), ("Card back", "red"), ("BackImage", "red.png")]
)
def test_a_column_of_backs_is_not_the_art_of_the_front(tmp_path, saved, heading, cell):
    for name in ("red.png", "imp.png"):
        (tmp_path / name).touch()
    found = study_cards(saved(f"Name,{heading}\nImp,{cell}"))
    assert (found.cards[0].photo, found.pictures) == (None, {cell: tmp_path / "red.png"})
    assert faces_of(found)[""]["back"] == found.back
    (card,) = read_cards(saved(f"Name,{heading},Front\nImp,{cell},imp.png"))
    assert card.photo == tmp_path / "imp.png"


def test_a_back_may_be_words_and_a_background_is_art(tmp_path, saved):
    (tmp_path / "sea.png").touch()
    found = study_cards(saved("Name,Back,Background\nchat,cat,sea.png"))
    assert (found.back, found.art) == (None, "background")


def test_pictures_placed_in_cells_are_the_art_but_an_error_is_still_one(tmp_path):
    rows = [["Name", "Look"], ["Imp", "#VALUE!"], ["Elf", "#VALUE!"], ["Orc"]]
    path, sheet = write(tmp_path / "cards.xlsx", rows), "xl/worksheets/sheet1.xml"
    for part, content in PLACED.items():
        edited(path, part, b"^", content.encode())
    with pytest.raises(BadInput, match="row 3: '#VALUE!' is a formula that failed"):
        read_cards(edited(path, sheet, b'r="B2"', b'r="B2" vm="1"'))
    cards = study_cards(edited(path, sheet, b'r="B3"', b'r="B3" vm="2"')).cards
    assert [card.photo and card.photo.read_text() for card in cards] == ["an imp", "an elf", None]
