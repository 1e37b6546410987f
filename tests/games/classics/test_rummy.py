import pytest

import tablekit
from tablekit import IllegalMove
from tablekit.testing import Scenario
from tests.driving import played_by
from tests.games.hearing import seen, why

OTHERS = {"hand:1": "AC 7D KS", "hand:2": "2D 10C"}


def holding(hand, zones=None, phase="play", counters=None, **options):
    game = tablekit.load("rummy", 3, options={"hands": 1, **options})
    zones = {"hand:0": hand, **OTHERS, **(zones or {})}
    rest = "meld:18" if "stock" in zones else "stock"
    return Scenario(game, zones, counters=counters, turn=0, phase=phase, rest=rest)


@pytest.mark.parametrize(("seats", "dealt"), [(2, 10), (3, 7), (4, 7), (5, 6), (6, 6)])
def test_more_players_get_fewer_cards(seats, dealt):
    assert len(tablekit.load("rummy", seats).start(1).view(0)["hand", 0]) == dealt


@pytest.mark.parametrize("cards", ["AH 2H 3H", "9C 9D 9H", "JH QH KH"])
def test_a_set_or_a_run_is_a_meld(cards):
    table = holding("AH 2H 3H 9C 9D 9H JH QH KH").play(f"meld {cards}")
    assert table.cards("meld:1") == cards.split()


@pytest.mark.parametrize("cards", ["QH KH AH", "AH 2H 3S", "2H 3S 3H"])
def test_anything_else_is_refused_with_what_a_meld_is(cards):
    with pytest.raises(IllegalMove, match="three or more of a rank, or a run"):
        holding("AH 2H 3H 3S QH KH").play(f"meld {cards}")


def test_cards_are_laid_off_at_either_end_of_anyones_run():
    table = holding("4H 5H 6H 9S 9C", {"hand:1": "3H 7H 8H 6S KS", "stock": "2C 3C"})
    table.play("meld 4H 5H 6H", "discard 9S", "draw")
    assert [table.refusal(f"add {card} 1") for card in ("8H", "6S")] == ["fits", "fits"]
    assert len(table.play("add 7H to 5H", "add 8H", "add 3H 1").cards("meld:1")) == 6


def test_the_card_just_taken_is_kept_unless_it_is_the_last():
    table = holding("4H 5H 6H", {"discard": "QS"}, "draw").play("take")
    assert table.refusal("discard QS") == "not_just_taken"
    assert table.play("meld 4H 5H 6H", "discard QS").result.winners == (0,)


@pytest.mark.parametrize(("has_laid", "points"), [(True, 30), (False, 60)])
def test_going_out_scores_the_others_cards_and_going_rummy_doubles_them(has_laid, points):
    table = holding("4H 5H 6H", counters={"laid:0": has_laid}).play("meld 4H 5H 6H")
    assert table.result.scores == (points, 0, 0)


def test_the_end_of_a_hand_shows_what_each_gave_and_the_match_is_won_at_its_target():
    table = holding("4H 5H 6H", counters={"laid:0": True}, hands=None, target=30)
    match = table.play("meld 4H 5H 6H").match
    rows = seen(match, "Ann went out")
    assert rows == [
        "Bo A♣ 7♦ K♠ gave 18",
        "Cy 2♦ 10♣ gave 12",
        "Ann +30 won",
    ]
    assert why(match) == "Ann was the first to 30."


def test_a_blocked_hand_goes_to_the_lowest_by_the_differences():
    table = holding("5H KH", {"stock": ""}, counters={"refilled": True}).play("discard KH")
    assert table.result.scores == (13 + 7, 0, 0)


def test_one_meld_a_turn_is_an_option():
    table = holding("4H 5H 6H 9C 9D 9H KH", one_meld=True).play("meld 4H 5H 6H")
    assert table.refusal("meld 9C 9D 9H") == "one_meld"


def test_a_joker_is_wild_and_counts_15_in_a_hand():
    table = holding("4H 6H Joker", {"hand:2": "Joker"}, jokers=2, doubling=False)
    assert table.play("meld 4H joker 6H").result.scores == (18 + 15, 0, 0)


def test_normal_bots_play_to_the_target():
    assert max(played_by(tablekit.load("rummy"), "normal").result.scores) >= 100
