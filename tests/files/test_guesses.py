"""Columns and encodings are found or named. Every guess is announced, and can be settled."""

import pytest

from tablekit import BadInput, read_cards, read_lines
from tablekit.files.cards import study_cards

pytestmark = pytest.mark.filterwarnings("error")

FIVE = ["Otter"] * 3 + ["Heron"] * 2


def names(path, **arguments):
    return [card.name for card in read_cards(path, **arguments)]


@pytest.mark.parametrize(
    "text",
    [
        "Card;Count;Power\nOtter;3;1\nHeron;2;4",
        "Title,Duplication,Power\nOtter,3,1\nHeron,2,4",
        "#,Card Name,Copies,Photo\n1,Otter,3,otter.png\n2,Heron,2,heron.png",
        "Name,Qty,Photo\nOtter,3x,otter.png\nHeron,x2,heron.png",
        "Card,Title,@count\n1,Otter,3\n2,Heron,2",
        "Version,3\nBasics,,Stats\nTitle,# of cards,♥\nOtter,3,1\nHeron,2,4",
        "Nombre;Cantidad\nOtter;3\nHeron;2",
        "الاسم,العدد\nOtter,3\nHeron,2",
        "Name,Wood Qty,Card Number,Stück\nOtter,1,7,3\nHeron,4,8,2",
    ],
)
def test_the_usual_headings_need_no_arguments(saved, text):
    assert names(saved(text)) == FIVE


@pytest.mark.parametrize(
    "heading",
    ["Qty", "Copies", "Card Quantity", "No. in deck", "# in box", "Copies per deck", "Print qty"],
)
def test_the_count_is_found_whatever_else_is_given(saved, heading):
    path = saved(f"Name,{heading}\nOtter,3\nHeron,2")
    for arguments in ({}, {"unique": True}, {"name": "Name"}, {"encoding": "utf-8"}):
        assert names(path, **arguments) == FIVE
    assert [card.name for card in study_cards(path).cards] == FIVE
    assert names(path, count=False) == ["Otter", "Heron"]


@pytest.mark.parametrize(
    ("text", "doubt", "expected"),
    [
        ("Name,Num\nOtter,3\nHeron,2", "'Num'.*--count-column Num", ["Otter", "Heron"]),
        ("Title,Amount\nOtter,3\nHeron,2", "'Amount'", ["Otter", "Heron"]),
        ("Name,Starter copies\nOtter,3\nHeron,2", "'Starter copies'", ["Otter", "Heron"]),
        ("Nimi,Kpl,Hinta\nOtter,3,1\nHeron,2,1", "'Kpl' and 'Hinta'", ["Otter", "Heron"]),
        ("Title,#\nOtter,3\nHeron,2", "'#'", ["Otter", "Heron"]),
        ("Otter\nHeron", "each line is read as a card's name, even 'Otter'", ["Otter", "Heron"]),
        ("Tier,Wood\n1,2\n2,0", "Card 1, Card 2", ["Card 1", "Card 2"]),
        ("Kind,Beast,Qty\nwet,Otter,3\nwet,Heron,2", "--name-column Beast", FIVE),
        ("Card,Title,Qty\nA,Otter,3\nB,Heron,2", "--name-column Title or", FIVE),
        ("Name,Copies,Qty\nOtter,1,3\nHeron,1,2", "--count-column Copies", FIVE),
        ("name;count\nŁódź;1\nGdańsk;1".encode("cp1250"), "cp1250", ["Łódź", "Gdańsk"]),
    ],
)
def test_a_guess_is_announced_and_the_arguments_that_come_with_it_settle_it(
    saved, text, doubt, expected
):
    with pytest.warns(UserWarning, match=doubt):
        found = study_cards(path := saved(text))
    assert [card.name for card in found.cards] == names(path, **found.arguments) == expected


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Name,Cost\n,coins\nImp,1", "left out row 2, with no name"),
        ('Name,Cost\nImp,"1,5"', "'1,5' is read as the number 1.5"),
        ("Elf\nName\nImp", "left out row 1, above the headings"),
        ("Name,Cost\nImp,1\nName,Might\nElf,2", "row 3: 'Name' is read as a card"),
        ("Title,,Cost\nImp,old,1", "left out column 2, with no heading"),
        ("Title,Cost,Cost\nImp,1,2", "the later is read as cost_3"),
        ("Title,Cost,Power\nBeasts,,\nImp,1,1\nElf,2,2", "row 2: 'Beasts' is read as a card"),
        ("Name,Cost\nImp,1\nElf,2\nOrc,about 3", "row 4: 'about 3' is not a number"),
        ("Name,Cost\nImp,1 gp\nElf,2 gp", "'Cost' is read as text"),
    ],
)
def test_what_is_left_out_or_looks_like_a_slip_is_pointed_out(saved, text, doubt):
    with pytest.warns(UserWarning, match=doubt):
        assert "Imp" in names(saved(text))


def test_a_card_may_be_called_what_a_column_often_is(saved):
    with pytest.warns(UserWarning, match="each line"):
        assert names(saved("Strike\nPower\nHeal")) == ["Strike", "Power", "Heal"]


def test_a_title_as_wide_as_the_headings_is_not_taken_for_them(saved):
    with pytest.warns(UserWarning, match="left out row 1|taken from 'Beast'"):
        assert read_cards(saved("My deck,v2\nBeast,Cost\nImp,1"), count=False)[0].cost == 1


def test_pictures_that_are_named_by_number_are_no_slip(saved):
    path = saved("Title,Image\nImp,0.jpg\nElf,1.jpg")
    for name in ("0.jpg", "1.jpg"):
        path.with_name(name).touch()
    assert [card.photo.name for card in read_cards(path)] == ["0.jpg", "1.jpg"]


def test_a_cell_that_a_comma_split_is_refused_whatever_the_headings(saved):
    with pytest.raises(BadInput, match="row 2: 'then discard' is in column 3"):
        names(saved("Title,Text\nImp,Draw, then discard"))


def test_named_columns_win_and_no_heading_is_lost(saved):
    path = saved("Name,Beast,Traits,Many\nAnn,Otter,wet,2")
    card, _ = read_cards(path, name="beast", count="Many")
    assert card.to_dict() == {"name": "Otter", "name_": "Ann", "traits_": "wet"}
    with pytest.raises(BadInput, match="no column 'Mny'; did you mean 'Many'"):
        read_cards(path, count="Mny")


def test_unique_tells_namesakes_apart_by_how_they_differ(saved):
    path = saved("name,kind,cost\nOtter,spell,0\nOtter,token,0\nEel,,1\nEel,,2\nImp,,\nImp,,")
    expected = ["Otter (spell)", "Otter (token)", "Eel (cost 1)", "Eel (cost 2)", "Imp", "Imp"]
    assert names(path, unique=True) == expected


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1250", ["Żółw", "Książę"]),
        ("cp1251", ["Выдра", "Цапля"]),
        ("cp932", ["カワウソ", "青い鳥"]),
        ("cp1250", ["Łódź", "Żółw"]),
        ("cp1256", ["فأس", "قوس ونشاب"]),
        ("cp1252", ["Niño", "Crème"]),
    ],
)
def test_an_old_encoding_is_guessed_aloud_or_named(saved, encoding, words):
    path = saved("\n".join(["Title", *words]).encode(encoding))
    with pytest.warns(UserWarning, match="encoding"):
        assert names(path) == words
    assert (
        names(path, encoding=encoding) == read_lines(path, limit=9, encoding=encoding)[1:] == words
    )


def test_an_encoding_that_is_named_is_used_until_the_file_is_unicode(saved):
    path = saved("name\nChâteau".encode("mac_roman"))
    assert names(path, encoding="mac_roman") == ["Château"]
    assert names(saved("name\nŁódź"), encoding="cp1250") == ["Łódź"], "it was saved again as UTF-8"
    with pytest.raises(BadInput, match="no encoding 'zip'"):
        names(saved("name\nImp"), encoding="zip")
