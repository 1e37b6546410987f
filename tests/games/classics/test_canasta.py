from itertools import islice

import pytest
from pettingzoo.test import api_test

import tablekit
from tablekit import IllegalMove
from tablekit.lab import pettingzoo_env
from tablekit.testing import Scenario
from tests.driving import everything, played_by, random_play
from tests.games.hearing import heard, seen

GAME = tablekit.load("canasta", options={"hands": 1})
KINGS = "KC KC KD KD KH KH KS"
OTHERS = {"hand:1": "4C 4C", "hand:2": "AC 5C", "hand:3": "8C", "threes:0": "", "threes:1": ""}


def holding(hand, *melds, phase="play", needs=50, counters=(), **zones):
    """Seat 0 is to play. With some melds, its side has opened."""
    piles = {f"meld:0:{slot}": meld for slot, meld in enumerate(melds, 1)}
    piles |= OTHERS | {name.replace("_", ":"): cards for name, cards in zones.items()}
    state = {"needs:0": None if melds else needs, "old": len(melds), "frozen": False}
    rest = "meld:1:12" if "stock" in zones else "stock"
    piles, state = {"hand:0": hand, **piles}, state | dict(counters)
    return Scenario(GAME, piles, counters=state, turn=0, phase=phase, rest=rest)


@pytest.mark.parametrize(
    ("score", "least"), [(-5, 15), (0, 50), (1_495, 50), (1_500, 90), (3_000, 120)]
)
def test_the_least_for_first_melds_rises_with_the_score(score, least):
    assert Scenario(GAME, scores=[score, 0] * 2, phase="deal").counter("needs:0") == least


@pytest.mark.parametrize("cards", ["9 9", "9 2 2", "9 9 2 2 2 joker", "9 9 K", "3 3 2"])
def test_a_meld_has_two_natural_cards_and_at_most_three_wild_ones(cards):
    with pytest.raises(IllegalMove, match="two natural cards and at most three wild"):
        holding("9C 9D KS 3C 3S 2C 2D 2H Joker", "QC QD QH").play(f"meld {cards}")


def test_first_melds_count_together_and_none_is_allowed_that_cannot_reach_the_least():
    hand = "7C 7D 7H QC QD 2C 4D 9S"
    assert holding(hand, needs=90).refusal("meld Q Q 2") == "leads_on"
    table = holding(hand).play("meld 7 7 7")
    assert table.refusal("discard 4D") == "melded_enough"
    assert table.refusal("add 2C 1") == "leads_on"
    assert table.play("meld Q Q 2", "discard 4D").match.to_act == (1,)


def test_only_the_top_of_the_pile_counts_towards_first_melds():
    pile = {"phase": "draw", "discard": "KC QS KD"}
    assert holding("KH KS QC QD 4D 9S", **pile).refusal("take K K") == "leads_on"
    table = holding("KH KS QC QD 2C 4D 9S", **pile).play("take K K")
    assert table.cards("discard") == ["KC", "QS"]
    assert table.play("meld Q Q 2").cards("hand:0") == ["4D", "9S", "KC", "QS"]


@pytest.mark.parametrize(("frozen", "refusal"), [(False, None), (True, "unfreezes")])
def test_a_frozen_pile_takes_two_natural_cards(frozen, refusal):
    pile = {"phase": "draw", "discard": "6C 9H", "counters": {"frozen": frozen}}
    table = holding("9C 9D 2C 4D 5D", "QC QD QH", **pile)
    assert (table.refusal("take 9 2"), table.refusal("take 9 9")) == (refusal, None)
    assert holding("4D 5D", "9C 9D 9S", **pile).refusal("take") == refusal


def test_a_wild_discard_freezes_the_pile_and_a_black_three_stops_it_for_a_turn():
    assert holding("2C 9C 9D").play("discard 2C").counter("frozen")
    table = holding("3C 9C 9D", hand_1="3S 3S 9H 9S").play("discard 3C")
    assert (table.counter("frozen"), table.legal()) == (False, ["draw"])


def test_a_red_three_is_laid_out_and_replaced():
    table = holding("9C", phase="draw", discard="4D", stock="6S 3H").play("draw")
    assert (table.cards("threes:0"), table.cards("hand:0")) == (["3H"], ["9C", "6S"])


def test_going_out_needs_a_canasta():
    assert holding("9C 9D 9H 4D", "QC QD QH").refusal("meld 9 9 9") == "leads_on"
    assert holding("9C 9D 9H KS", KINGS[:-3]).play("meld 9 9 9", "meld K").result


def test_black_threes_are_melded_only_to_go_out():
    assert holding("3C 3C 3S 4D 9C", KINGS).refusal("meld 3 3 3") == "threes_last"
    assert holding("3C 3C 3S 4D", KINGS).play("meld 3 3 3", "discard 4D").result


def test_a_partners_answer_is_binding():
    table = holding("9C 9D 2C 4D", KINGS).play("ask", "say yes")
    assert table.legal() == ["meld 2C 9C 9D"]
    table = holding("9C 9D 2C 4D", KINGS).play("ask", "say no")
    assert (table.refusal("meld 9 9 2"), table.refusal("ask")) == ("leads_on", "may_ask")
    assert holding("9C 8D 4D", KINGS).refusal("ask") == "may_ask"


def test_a_hand_is_scored_item_by_item():
    table = holding("4D", KINGS, "9C 9C 9D 9D 9H 2C Joker", threes_0="3H", threes_1="3D 3D")
    ours = 500 + 300 + 100 + 100 + (70 + 50 + 20 + 50) - (20 + 5)
    assert table.play("discard 4D").result.scores[:2] == (ours, -200 - (5 + 5 + 10))


def test_going_out_concealed_is_200_and_four_red_threes_are_800():
    table = holding(f"{KINGS} 4D", threes_0="3H 3H 3D 3D").play("meld" + " K" * 7, "discard 4D")
    assert table.result.scores[0] == 500 + 800 + 200 + 70 - 25
    assert "Ann went out" in heard(table.match)
    assert seen(table.match, "The hand was counted for Ann & Cy")[0].endswith(
        "natural canasta +500"
    )


def test_with_no_stock_a_pile_that_fits_must_be_taken_or_else_the_hand_ends():
    last = {"phase": "draw", "stock": ""}
    assert holding("4D 5D", "9C 9D 9S", discard="6C 9H", **last).legal() == ["take"]
    assert holding("4D 5D", "9C 9D 9S", discard="6C 8H", **last).play("draw").result


def test_copy_replay_take_back_and_sample_agree_in_the_middle_of_a_turn():
    match, again = GAME.start(2), GAME.start(2)
    for seat, move in islice(random_play(match, 2), 80):
        if move.action in ("meld", "add"):
            twin, before = match.copy(), match.view(seat, match.log_length)
            assert match.sample(seat, 1).legal_moves(seat) == match.legal_moves(seat)
            twin.play(seat, move)
            twin.take_back(seat)
            assert twin.view(seat, twin.log_length) == before
            assert everything(again) == everything(match)
        again.play(seat, str(move))
    assert any(move.action == "add" for _, move in match.history)


def test_normal_bots_make_canastas():
    assert max(played_by(GAME, "normal").result.scores) > 500


def test_a_learner_can_play_a_hand_a_piece_at_a_time():
    api_test(pettingzoo_env("canasta", options={"hands": 1}), num_cycles=60)
