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


def test_titles_repeated_headers_and_totals_are_not_cards(saved: Save) -> None:
    text = "My deck, v2\n\nName;Count\nImp;2\nName;Count\nOgre;1\nTotal;3"
    assert [card.name for card in read_cards(saved(text))] == ["Imp", "Imp", "Ogre"]


def test_a_card_may_be_called_total(saved: Save) -> None:
    assert read_cards(saved("name,count\nImp,2\nTotal,1"))[-1].name == "Total"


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
