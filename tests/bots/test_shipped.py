"""The trained bots that come with games, and the levels that are made of them."""

from pathlib import Path

import pytest

import tablekit as tk
from tablekit.bots.network.guided import Guided
from tablekit.bots.network.policy import Policy
from tablekit.bots.network.shelf import shipped
from tablekit.bots.network.trained import policy_of
from tablekit.bots.roster import GENERIC, _trained_levels, best_bot, bot_named
from tablekit.lab.training.sparring import spar
from tests.driving import random_play

ROOT = Path(__file__).parents[2]
FILES = sorted((ROOT / "plugins").rglob("*.bot"))
GAMES = [about.name for about in tk.games() if shipped(tk.load(about.name))]


def test_each_file_is_used_and_has_its_command_and_they_come_to_under_10_mb():
    assert {path.parent for path in FILES} == {shipped(tk.load(name)).parent for name in GAMES}
    page = (ROOT / "docs" / "inside-the-bots.md").read_text(encoding="utf-8")
    assert [name for name in GAMES if f"tablekit train {name} " not in page] == []
    assert sum(path.stat().st_size for path in FILES) < 10_000_000


@pytest.mark.parametrize("name", GAMES)
def test_hard_searches_on_the_trained_bot_and_moves_the_same_in_a_sample(name):
    game = tk.load(name)
    quick, match = Guided(_trained_levels(game)["hard"].bot, work=1), game.start(3)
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


@pytest.mark.parametrize("name", GAMES)
def test_each_shipped_bot_is_ahead_of_random_play(name):
    game = tk.load(name)
    policy = policy_of(bot_named(game, "trained"), game)
    blank = Policy(policy.game, policy.learnt)
    blank.network.flat[:] = 0
    bouts = spar(policy, blank, range(48), 250)
    assert sum(own.won - even.won for own, even in bouts) > 0


def test_normal_sometimes_leaves_the_move_that_the_trained_bot_makes():
    game = tk.load("hearts")
    matches = [game.start(seed) for seed in range(20)]
    assert any(
        tk.suggest(m, 0, "normal", m.seed) != tk.suggest(m, 0, "trained", m.seed) for m in matches
    )
