"""With `winnable`, a deal of solitaire has a way to win that the rules themselves accept."""

import pytest

import tablekit as tk
from tablekit_classics.freecell import game as freecell
from tablekit_classics.klondike import game as klondike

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


def test_settings_with_which_no_such_deal_would_be_found_are_refused():
    with pytest.raises(tk.BadInput, match="too few deals"):
        tk.load("klondike", options={"winnable": True, "draw": 3, "passes": 1})
