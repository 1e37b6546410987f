from collections.abc import Callable
from pathlib import Path

import pytest

from tablekit import read_cards
from tablekit.core.errors import BadInput

Save = Callable[[str | bytes], Path]


def test_a_row_is_a_card_repeated_by_its_count(saved: Save) -> None:
    text = "name,count,text,cost\nImp,2.0,7,1\nCut,0,,2\nOgre"
    imp, copy, ogre = read_cards(saved(text))
    assert imp is copy
    assert imp.to_dict() == {"name": "Imp", "text": "7", "cost": 1}
    assert ogre.to_dict() == {"name": "Ogre", "text": "", "cost": None}


def test_headings_become_identifiers(saved: Save) -> None:
    (card,) = read_cards(saved(", NAME ,Mana  Cost (£),Class,2nd side\n,Imp,1,fiend,blank"))
    assert card.traits == {"mana_cost": 1, "class_": "fiend", "_2nd_side": "blank"}


def test_titles_and_repeated_headers_are_not_cards(saved: Save) -> None:
    text = "My deck, v2\n\nName;Count\nImp;2\nName;Count\nOgre;1"
    assert [card.name for card in read_cards(saved(text))] == ["Imp", "Imp", "Ogre"]


@pytest.mark.parametrize(
    ("rest", "rows"),
    [
        ("Total,5,,", "row 4"),
        ("Sum,5,5,", "row 4"),
        ("TOTAL:,5,14,", "row 4"),
        ("Total,5,2.8,", "row 4"),
        ("Total,5,cards,", "row 4"),
        ("Total,6,,", "row 4"),
        ("Gesamt,5,,", "row 4"),
        ("Subtotal,5,,\nEel,0,1,\nSubtotal,,1,\nGrand total,5,6,", "rows 4, 6 and 7"),
    ],
)
def test_a_row_of_totals_is_left_out_and_named(saved, rest, rows):
    path = saved(f"Name,Qty,Points,Text\nImp,2,1,Bites.\nElf,3,4,Sings.\n{rest}")
    with pytest.warns(UserWarning, match=f"left out {rows}, as a total"):
        assert len(read_cards(path)) == 5


@pytest.mark.filterwarnings("ignore:.*is read as a card")
@pytest.mark.parametrize("name", ["Sum", "Total"])
@pytest.mark.parametrize("rest", ["5,9,", "1,5,", "5,5,Adds.", "1,,"])
def test_a_card_may_be_called_total(saved, name, rest):
    path = saved(f"Name,Qty,Points,Text\nImp,2,1,Bites.\nElf,3,4,Sings.\n{name},{rest}")
    assert read_cards(path)[-1].name == name


@pytest.mark.parametrize(
    ("separator", "cells", "values"),
    [
        (",", ["3.0", "−2", "", "1E+03"], [3, -2, None, 1000]),
        (",", ["1.250", "2"], [1.25, 2.0]),
        (",", ["123456789012345678"], [123456789012345678]),
        (";", ["1,5", "1,250"], [1.5, 1.25]),
        ("\t", ["0,125", "3"], [0.125, 3.0]),
        (";", ["1 250", "1'250", "1.250.000", "1.234,5"], [1250.0, 1250.0, 1250000.0, 1234.5]),
        (",", ['"1,234.5"', "2"], [1234.5, 2.0]),
        (",", ["Yes", "FALSE", ""], [True, False, None]),
        (",", ["2", "K", "no"], ["2", "K", "no"]),
        (",", ["１．５", "-", "N/A"], [1.5, None, None]),
        (";", ["25%", "7,5 %", "-100%"], [0.25, 0.075, -1.0]),
        (",", ["$2", "-$3", '"$1,250"', "4"], [2, -3, 1250, 4]),
        (";", ["2,50 €", "1.250 €"], [2.5, 1250.0]),
        (",", ["$2", "3¥"], ["$2", "3¥"]),
        (",", ["$", "$$"], ["$", "$$"]),
        (",", ["+", "-"], ["+", "-"]),
        (",", ["nan", "inf"], ["nan", "inf"]),
    ],
)
def test_a_column_has_one_type(
    saved: Save, separator: str, cells: list[str], values: list[object]
) -> None:
    text = f"name{separator}x\n" + "".join(f"Imp{separator}{cell}\n" for cell in cells)
    assert repr([card.x for card in read_cards(saved(text))]) == repr(values)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Imp,1\nOgre,2", "row 1: a row of headings"),
        ("name,cost", "row 1: there are no cards"),
        ("name,text\nImp,Draw, then discard", "row 2: 'then discard' is in column 3"),
        ("name,cost\nImp,#REF!", "row 2: .*formula"),
        ("name,count\nImp,two", "row 2: the count must be"),
        ("name,count\nImp,1.5", "row 2: the count must be"),
        ("name,count\nImp,-1", "row 2: the count must be"),
        ("name,count\nImp,10000\nOgre,1", "row 3: .*10,000 cards"),
        ("name;cost\nImp;1.250", "row 2: .*ambiguous"),
        ("name;cost\nImp;1,250", "row 2: .*ambiguous"),
        ("name;cost\nImp;1,5\nOgre;1.250", "row 3: .*ambiguous"),
        ('name,cost\nImp,"1,250"', "row 2: .*ambiguous"),
    ],
)
def test_a_refusal_names_the_row_and_the_cause(saved: Save, text: str, message: str) -> None:
    with pytest.raises(BadInput, match=rf"mine\.csv, {message}"):
        read_cards(saved(text))


def test_a_negative_number_may_be_written_as_accounts_do(saved):
    cards = read_cards(saved("name,points\nCrab,(3)\nCurse,6-\nCoin,2\n"))
    assert [card.points for card in cards] == [-3, -6, 2]


@pytest.mark.parametrize("rest", ['Imp,"1,200","1,250.5"', "Imp;1.200;1.250,5"])
def test_one_clear_number_shows_how_a_whole_file_marks_its_thousands(saved, rest):
    (card,) = read_cards(saved(rest[3].join(["name", "cost", "weight"]) + f"\n{rest}"))
    assert (card.cost, card.weight) == (1200, 1250.5)
