"""Which choices get the credit for what follows them, and how far a round moves the policy."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import tablekit as tk
from tablekit.bots.network.file import Scaled
from tablekit.bots.network.policy import Policy
from tablekit.bots.network.reward import Reward
from tablekit.lab.training.choosing_inputs import chosen
from tablekit.lab.training.improving import Improver
from tablekit.lab.training.recipe import Recipe
from tablekit.lab.training.self_play import Example, SelfPlay
from tablekit.lab.training.survey import Survey

MARKET = Path(__file__).with_name("market.py")


def choice(hand, worth=0.0):
    return Example(0, 0, 0.0, 0.0, worth, (), False, hand)


def advantages(trail, worth):
    recipe = Recipe(Reward(0, 1), longest=100, own_moves=50, discount=1, trace=0.5)
    return [row[3] for row in SelfPlay(SimpleNamespace(), recipe, 0)._settled(trail, worth, 0)]


def test_a_choice_gets_less_credit_the_earlier_it_is():
    assert advantages([choice(1)] * 4, 8) == pytest.approx([1, 2, 4, 8])


def test_a_choice_gets_no_credit_for_a_later_hand():
    trail = [choice(1), choice(1), choice(2, worth=3), choice(2, worth=3)]
    assert advantages(trail, 103) == pytest.approx([1.5, 3, 50, 100])


def test_each_choice_is_learnt_from_once_and_with_its_own_inputs_however_rounds_divide_a_match():
    survey = Survey.of(game := tk.load(MARKET), 0)
    policy = Policy(game, survey.beginner(None, 0))
    play, count = SelfPlay(policy, survey.recipe, 0), 0
    while play.matches < 900:
        if lessons := play.collect(900):
            asked = policy.decisions(lessons.encoded.some(lessons.rows))
            again = policy.network.judge(asked).log_odds[asked.starts + lessons.chosen]
            assert again == pytest.approx(lessons.log_odds, abs=1e-4)
            count += len(lessons.rows)
    assert count == 900 * 6


def test_points_count_for_little_in_a_game_of_one_deal_where_they_may_cost_more_later():
    reward = Survey.of(tk.load("river-market"), 0).recipe.reward
    assert 20 * reward.point < reward.win


def test_an_input_that_others_add_up_to_is_left_out_and_a_pile_that_never_empties_is_not():
    one, other = np.random.default_rng(0).normal(size=(2, 100)).astype(np.float32)
    columns = {"a|x": one, "a|y": other, "a|z": one - other, "a|w": 0 * one, "a/size#0": 0 * one}
    found = chosen(list(columns), np.array([*columns.values()]).T, Scaled(), 10, is_ranked=True)
    assert set(found.names) == {"a|x", "a|y", "a/size#0"}


def test_rounds_come_to_move_the_policy_no_further_than_the_stride():
    survey, stride = Survey.of(game := tk.load(MARKET), 0), 1e-4
    policy = Policy(game, survey.beginner(None, 0))
    play, improver = SelfPlay(policy, survey.recipe, 0), Improver(policy, stride, 0)
    lessons, improver._brake = play.collect(50), 0.2  # Far too loose, to begin with.
    asked, moved = policy.decisions(lessons.encoded), []
    for _ in range(16):
        was = policy.network.judge(asked).log_odds
        improver.improve(lessons, 1, 0)
        moved.append(np.exp(was) @ (was - policy.network.judge(asked).log_odds) / len(asked.starts))
    assert moved[-1] < 3 * stride < 10 * stride < moved[0]
