import pytest

import tablekit
from tablekit.testing import Scenario, check
from tablekit_classics.cheat import game as rules
from tests.games.hearing import heard, seen


def dealt(hand="AC AH 5D 9S", counters=None, **options):
    zones = {"hand:0": hand, "hand:1": "2C 3C", "hand:2": "4C 6C"}
    return Scenario(tablekit.load("cheat", 3, options), zones, counters=counters, rest="pile")


def test_the_others_hear_the_claim_and_not_the_cards():
    match = dealt().play("lay AC 5D", "pass", "pass").match
    assert heard(match, seat=1)[-1] == "Ann claimed two aces"
    assert match.to_act == (1,)


def test_anyone_may_call_and_a_liar_takes_the_pile():
    game = dealt().play("lay AC 5D")
    assert game.match.to_act == (1, 2)
    assert game.play("call", seat=2).match.view(0).scores == (48, 2, 2)
    assert heard(game.match)[-3:] == [
        "Cy called cheat!",
        "Ann had cheated",
        "Ann picked up the pile of 46",
    ]
    assert seen(game.match, "Ann had cheated") == [
        "A♣ 5♦* “two aces”",
        "Cy called cheat! won",
        "Ann picks up the pile",
    ]


def test_a_caller_who_is_wrong_takes_the_pile_and_play_goes_on_to_the_left():
    game = dealt().play("lay AC AH").play("call", seat=2)
    assert (len(game.cards("hand:2")), game.cards("pile"), game.match.to_act) == (48, [], (1,))


def test_aces_follow_kings():
    assert dealt(counters={"rank": 13}).play("lay 9S").counter("claim") == "one ace"


def test_last_cards_win_only_if_they_are_believed_or_true():
    assert dealt("5D").play("lay 5D").result is None
    assert dealt("5D").play("lay 5D", "call").result is None
    assert dealt("5D").play("lay 5D", "pass", "pass").result.winners == (0,)
    assert dealt("AC").play("lay AC", "call").result.winners == (0,)


def test_the_fewest_cards_win_when_the_turns_run_out():
    assert dealt(turns=1).play("lay 5D", "pass", "pass").result.winners == (1, 2)


def test_a_near_claim_is_the_last_rank_or_one_beside_it():
    game = dealt(counters={"rank": 1}, claims="near")
    assert {move.split()[1] for move in game.legal()} == {"K", "A", "2"}
    assert game.refusal("claim 5 5D") == "near"
    check(rules, seats=3, options={"claims": "near", "turns": 10}, matches=1)


def test_the_bot_tells_the_truth_when_it_can_and_calls_what_cannot_be_true():
    assert tablekit.suggest(dealt("AC AH AS 9S").match, 0, "canny") == "lay AC AH AS"
    game = dealt("AC AH 5D 9S KS", counters={"rank": 1}).play("lay AC AH 5D 9S")
    assert tablekit.suggest(game.match, 1, "canny") == "call"


def test_the_bots_finish_a_match_with_either_kind_of_claim():
    for claims in ("next", "near"):
        match = tablekit.load("cheat", 5, {"claims": claims}).start(1)
        while match.to_act:
            seat = match.to_act[0]
            match.play(seat, tablekit.suggest(match, seat, "canny", seed=match.log_length))
        assert min(match.result.scores) == 0


def test_a_claim_cannot_be_taken_back_while_the_others_decide():
    match = dealt().play("lay AC 5D").match
    with pytest.raises(tablekit.IllegalMove, match="the others have been asked"):
        match.take_back(0)
    assert match.to_act == (1, 2)
