"""Which choices get the credit for what follows them."""

from types import SimpleNamespace

import pytest

from tablekit.bots.network.reward import Reward
from tablekit.lab.training.recipe import Recipe
from tablekit.lab.training.self_play import BIDS_REACH, Example, SelfPlay, _first_open


def choice(hand, worth=0.0, is_bid=False):
    return Example(None, None, None, 0, 0.0, 0.0, worth, False, is_bid, hand)


def advantages(trail, worth):
    recipe = Recipe(Reward(0, 1), longest=100, at_once=1, discount=1, trace=0.5)
    play = SelfPlay(SimpleNamespace(), recipe, seed=0)
    return [each.advantage for each in play._settled(trail, worth, 0)]


def test_a_bid_gets_the_whole_of_its_hands_result_and_a_card_less_the_earlier_it_is():
    trail = [choice(1, is_bid=True), choice(1), choice(1), choice(1)]
    assert advantages(trail, 8) == pytest.approx([8, 2, 4, 8])


def test_a_choice_gets_no_credit_for_a_later_hand():
    trail = [choice(1, is_bid=True), choice(1), choice(2, worth=3), choice(2, worth=3)]
    assert advantages(trail, 103) == pytest.approx([3, 3, 50, 100])


def test_a_bid_is_not_judged_until_its_hand_is_over_or_has_gone_on_long():
    bid = [choice(1), choice(2, is_bid=True), choice(2), choice(2)]
    assert _first_open(bid) == 1
    assert _first_open([*bid, choice(3)]) == 4
    assert _first_open(bid + [choice(2)] * BIDS_REACH) == 3 + BIDS_REACH
