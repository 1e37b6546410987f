"""With `winnable`, a deal of solitaire has a way to win that the rules themselves accept."""

from itertools import chain

import pytest

import tablekit as tk
from tablekit_classics.freecell import game as freecell
from tablekit_classics.klondike import game as klondike
from tablekit_classics.spider import game as spider

TABLES = [
    (klondike, {}),
    (klondike, {"draw": 3}),
    (klondike, {"passes": 1}),
    (klondike, {"draw": 3, "passes": 3}),
    (freecell, {"auto": False}),
    (freecell, {"auto": False, "cells": 2}),
]


@pytest.mark.parametrize(("rules", "options"), TABLES)
def test_a_winnable_deal_is_won_by_the_moves_that_were_found(rules, options, monkeypatch):
    found, search = [], rules.way_to_win
    monkeypatch.setattr(rules, "way_to_win", lambda *a: found.append(search(*a)) or found[-1])
    game = tk.load(rules.ABOUT.name, options={"winnable": True, **options})
    for seed in range(3):
        match = game.start(seed)
        moves = iter(found[-1])
        while not match.result:
            match.play(0, next(moves))
        assert match.result.winners == (0,)


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_a_winnable_deal_of_spider_is_won_with_any_number_of_suits(suits, monkeypatch):
    found, search = [], spider.way_to_win
    monkeypatch.setattr(spider, "way_to_win", lambda *a: found.append(search(*a)) or found[-1])
    match = tk.load("spider", options={"winnable": True, "suits": suits}).start(suits)
    for step in found[-1].steps:
        move = "deal"
        if step:
            columns = match.view(0, match.log_length).every("column")
            *before, card = chain(*columns[: step.source], columns[step.source][: step.start + 1])
            move = f"move {card}#{before.count(card) + 1} {step.to + 1}"
        match.play(0, move)
    assert match.result.winners == (0,)


def test_settings_with_which_no_such_deal_would_be_found_are_refused():
    with pytest.raises(tk.BadInput, match="too few deals"):
        tk.load("klondike", options={"winnable": True, "draw": 3, "passes": 1})
