import pytest

import tablekit
from tablekit import IllegalMove, Result
from tablekit.testing import Scenario
from tests.driving import played

NUMBERS = list(range(1, 14))


def start(seats=2):
    """A match, and the worth of its first prize."""
    match = tablekit.load("goofspiel", seats).start(1)
    return match, match.view(None).zones["prize"][0].number


def bid(match, *numbers):
    for seat, number in enumerate(numbers):
        match.play(seat, f"bid {number}")
    return match


def test_two_or_three_play_and_two_by_default():
    game = tablekit.load("goofspiel")
    assert (game.about.seats, game.seats) == ((2, 3), 2)


def test_each_player_holds_1_to_13_and_all_bid_at_once():
    match, _ = start(seats=3)
    assert match.to_act == (0, 1, 2)
    for seat in match.to_act:
        assert list(match.legal_moves(seat)) == [f"bid {number}" for number in NUMBERS]


def test_prizes_1_to_13_come_up_in_random_order():
    game = tablekit.load("goofspiel")
    ends = [played(game.start(seed)).view(None).zones["gone"] for seed in range(5)]
    orders = {tuple(card.number for card in prizes) for prizes in ends}
    assert [sorted(order) for order in orders] == [NUMBERS] * 5


def test_a_bid_is_sealed_until_all_have_bid():
    low, high = bid(start()[0], 1), bid(start()[0], 13)
    assert low.view(1).to_dict() == high.view(1).to_dict()
    (pause,) = bid(start()[0], 13, 2).pauses(1)
    assert pause.zones["bid:0"][0].number == 13


def test_a_bid_can_be_changed_until_all_have_bid():
    match, _ = start()
    bid(match, 13).take_back(0)
    with pytest.raises(IllegalMove):
        bid(match, 12, 2).take_back(0)


@pytest.mark.parametrize(
    ("bids", "taker"), [((5, 6), 1), ((9, 3, 3), 0), ((7, 7), None), ((9, 9, 3), None)]
)
def test_the_single_highest_bid_takes_the_prize_and_a_tie_throws_it_away(bids, taker):
    match, prize = start(len(bids))
    assert bid(match, *bids).scores == tuple(prize * (seat == taker) for seat in range(len(bids)))
    assert len(match.view(None).zones["prize"]) == 1, "a tied prize is not carried over"


def test_each_card_is_bid_once():
    assert "bid 7" not in bid(start()[0], 7, 8).legal_moves(0)


@pytest.mark.parametrize(
    ("scores", "winners"), [((9, 5), [0]), ((5, 5), []), ((9, 9, 5), [0, 1]), ((5, 5, 5), [])]
)
def test_the_most_points_win_and_it_is_a_draw_only_if_all_are_equal(scores, winners):
    all_ties = Scenario(tablekit.load("goofspiel", len(scores)), scores=scores)
    for number in NUMBERS:
        assert all_ties.result is None
        bid(all_ties.match, *[number] * len(scores))
    assert all_ties.result == Result(winners, scores, draw=not winners)
