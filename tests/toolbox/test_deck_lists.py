"""Deck lists are read as players write them."""

from collections import Counter

import pytest

import tablekit as tk
from tests.toys import EXAMPLES

POOL = [tk.Card(name) for name in ("Bear", "Fire Ant", "Agent 7", "2 Wolves")]


def names(*lines, **limits):
    return sorted(Counter(tk.DeckLists(POOL * 4, **limits).count(lines)).elements())


def against(*lines):
    return tk.load(EXAMPLES["anthill"], options={"deck2": lines}).start(seed=1)


@pytest.mark.parametrize(
    "line",
    ["2 Fire Ant", "2x fire ant", " 2 × Fire  Ant ", "Fire Ant x2", "FIRE ANT,2", '2;"Fire Ant"'],
)
def test_a_count_may_come_before_or_after_a_name(line):
    assert names("# Mine", "", "Count,Card name", ",", line) == ["Fire Ant"] * 2


def test_a_spreadsheets_quotes_and_empty_cells_are_passed_over():
    assert names('"count","name"', '"2","Bear"', "1,Fire Ant,,") == ["Bear", "Bear", "Fire Ant"]


def test_a_spreadsheets_separator_line_and_decimal_counts_are_read():
    assert names("sep=;", "2.0;Bear", "Fire Ant;1.0") == ["Bear", "Bear", "Fire Ant"]


def test_a_column_of_remarks_is_passed_over():
    assert names("count,name,Notes", "2,Bear,for turn 3", "Fire Ant;1;rare") == [
        *["Bear"] * 2,
        "Fire Ant",
    ]


def test_a_number_in_a_name_is_not_a_count():
    assert names("2 Wolves", "Agent 7", "Agent 7 2") == ["2 Wolves", *["Agent 7"] * 3]


def test_the_order_of_the_lines_leaves_no_trace():
    one, other = against("5 Boot", "5 Queen"), against("Queen", "5 Boot", "4 Queen")
    assert one.view(1).to_dict() == other.view(1).to_dict()


def test_neither_a_view_nor_a_sample_nor_a_bot_tells_a_rivals_list():
    def known(match):
        samples = [match.sample(0, seed).view(1).to_dict() for seed in range(5)]
        return match.view(0).to_dict(), samples, tk.suggest(match, 0, "search:20", 1)

    assert known(against("10 Boot")) == known(against("3 Beetle", "7 Queen"))


def test_a_seats_samples_keep_to_its_own_list():
    sample = against("10 Boot").sample(1, 0)
    for _ in range(6):
        sample.play(sample.to_act[0], "wait")
    assert [card.name for card in sample.view(1)["hand", 1]] == ["Boot"] * 6


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("3 Baer", "there is no card 'Baer'; did you mean 'Bear'"),
        ("-3 Bear", "there is no card"),
        ("Bear,2,3", "there is no card"),
        ("Bear,2,Fire Ant,3", "there is no card"),
        ("2, Bear, 3, Fire Ant", "there is no card"),
        ("#N/A,Bear", "there is no card"),
        ("1 Bear", "has 1 card, and must have at least 2"),
        ("5 Bear", "at most 4 of 'Bear'"),
        ("999999999 Bear", "must have at most 1,000"),
    ],
)
def test_a_mistake_is_named(line, problem):
    with pytest.raises(tk.BadInput, match=problem):
        names(line, fewest=2)
