"""Deck lists are read as players write them."""

import pytest

import tablekit as tk

POOL = [tk.Card(name) for name in ("Bear", "Fire Ant", "Agent 7", "2 Wolves")]


def names(*lines, **limits):
    return [card.name for card in tk.listed_cards(lines, POOL, **limits)]


@pytest.mark.parametrize(
    "line",
    ["2 Fire Ant", "2x fire ant", " 2 × Fire  Ant ", "Fire Ant x2", "FIRE ANT,2", '2;"Fire Ant"'],
)
def test_a_count_may_come_before_or_after_a_name(line):
    assert names("# Mine", "", "Count,Card name", ",", line) == ["Fire Ant"] * 2


def test_a_number_in_a_name_is_not_a_count():
    assert names("2 Wolves", "Agent 7", "Agent 7 2") == [*["Agent 7"] * 3, "2 Wolves"]


def test_the_order_of_the_lines_leaves_no_trace():
    assert names("Fire Ant", "Bear", "Fire Ant") == names("Bear", "2 Fire Ant")


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("3 Baer", "there is no card 'Baer'; did you mean 'Bear'"),
        ("-3 Bear", "there is no card"),
        ("1 Bear", "has 1 card, and must have at least 2"),
        ("999999999 Bear", "must have at most 1,000"),
    ],
)
def test_a_mistake_is_named(line, problem):
    with pytest.raises(tk.BadInput, match=problem):
        names(line, fewest=2)
