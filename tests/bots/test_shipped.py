"""The trained bots that come with games, and the levels that are made of them."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import tablekit as tk
from tablekit.bots.network.guided import Guided
from tablekit.bots.network.shelf import shipped
from tablekit.bots.network.trained import LOOSE, _loosened
from tablekit.bots.roster import GENERIC, best_bot, bot_named
from tests.driving import played_by, random_play

ROOT = Path(__file__).parents[2]
FILES = sorted((ROOT / "plugins").rglob("*.bot"))
GAMES = [about.name for about in tk.games() if shipped(tk.load(about.name))]


def moves_of(game, bot, seed=1):
    return [move for _, move in played_by(game, bot, seed).history]


def test_each_file_is_used_and_has_its_command_and_they_come_to_under_10_mb():
    assert {path.parent for path in FILES} == {shipped(tk.load(name)).parent for name in GAMES}
    page = (ROOT / "docs" / "training.md").read_text(encoding="utf-8")
    assert [name for name in GAMES if f"tablekit train {name} " not in page] == []
    assert sum(path.stat().st_size for path in FILES) < 10_000_000


@pytest.mark.parametrize("name", GAMES)
def test_hard_searches_on_the_trained_bot_and_moves_the_same_in_a_sample(name):
    game = tk.load(name)
    quick, match = Guided(bot_named(game, "hard").bot, work=1), game.start(3)
    for made, (seat, _) in zip(range(12), random_play(match), strict=False):
        if made % 5 == 1:
            sample = match.sample(seat, seed=made)
            assert tk.suggest(match, seat, quick, made) == tk.suggest(sample, seat, quick, made)


def test_a_seat_count_with_no_file_of_its_own_gets_the_one_for_any():
    assert shipped(tk.load("cheat", seats=7)).name == "any-seats.bot"
    assert shipped(tk.load("goofspiel", seats=2)).name == "2-seats.bot"
    assert shipped(tk.load("goofspiel", seats=3)) is None


def test_a_bot_is_not_used_where_an_option_brings_in_an_action_that_it_has_never_met():
    usual, other = tk.load("cheat"), tk.load("cheat", options={"claims": "near"})
    assert (best_bot(usual), best_bot(other)) == ("hard", "canny")
    assert bot_named(other, "hard") is GENERIC["hard"]


def test_a_loose_bot_strays_but_never_blunders_and_its_favourite_stays_likely():
    def odds(*log_odds):
        behind, temperature = _loosened(np.array(log_odds, dtype=float), 0.5, LOOSE)
        return (weights := np.exp(behind / temperature)) / weights.sum()

    _, second, blunder = odds(0, -6, -15)
    assert second > 0.1 and blunder == 0
    assert 0.42 <= odds(0, *[-2] * 8)[0] < 0.6


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("bot", ["normal", "trained"])
def test_at_river_market_it_buys_manors_and_not_the_worst_coin(bot, seats):
    moves = moves_of(tk.load("river-market", seats), bot)
    assert moves.count("buy Manor") >= 6 and moves.count("buy Penny") < 2 * seats


def test_at_cheat_normal_often_tells_the_truth():
    claims = [move for move in moves_of(tk.load("cheat"), "normal") if move.action == "lay"]
    true = [{card.rank for card in move.args[0]} == {at % 13 + 1} for at, move in enumerate(claims)]
    assert sum(true) > len(true) / 4


def test_at_cheat_normal_calls_on_a_doubt_that_the_trained_bot_lets_go():
    match, calls = tk.load("cheat").start(1), Counter()
    while match.to_act:
        seat, seed = match.to_act[0], len(match.history)
        moves = {bot: tk.suggest(match, seat, bot, seed) for bot in ("normal", "trained")}
        calls.update(bot for bot, move in moves.items() if move == "call")
        match.play(seat, moves["trained"])
    assert calls["normal"] > calls["trained"] > 0


def test_at_gin_rummy_normal_knocks():
    game = tk.load("gin-rummy", options={"hands": 1})
    assert sum(moves_of(game, "normal", seed)[-1].action == "knock" for seed in range(10)) >= 8


def test_at_spades_normal_makes_no_wild_bid():
    moves = moves_of(tk.load("spades", options={"hands": 6}), "normal")
    assert {move.args[0] for move in moves if move.action == "bid"} <= {1, 2, 3, 4, 5}
    assert "blind_nil" not in {move.action for move in moves}
