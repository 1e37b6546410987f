import pytest

import tablekit
from tablekit.testing import Scenario, check
from tests.games.hearing import seen

FIRST, SECOND = (tablekit.load("river-market", options={"stalls": s}) for s in ("first", "second"))
RANDOM = tablekit.load("river-market", options={"stalls": "random"})


def turn(hand, game=FIRST, **zones):
    zones = {key.replace("_", ":"): cards for key, cards in zones.items()}
    return Scenario(game, {"hand:0": hand, **zones}, turn=0, rest="trash")


def test_there_are_25_kinds_of_card_or_more_and_seventeen_on_sale():
    assert len({move.args[0] for move in RANDOM.all_moves() if move.action == "buy"}) >= 25
    markets = [
        tuple(
            pile[-1].name
            for key, pile in RANDOM.start(seed).view(0).zones.items()
            if "market" in key
        )
        for seed in range(3)
    ]
    assert [len(set(each)) for each in markets] == [17] * 3 and len(set(markets)) == 3


def test_coins_are_counted_for_you_and_one_buy_ends_the_turn():
    buying = turn("Penny Penny Shilling Hut Hut")
    assert buying.refusal("buy Mill") == "affordable"
    assert buying.play("buy Scholar").match.to_act == (1,)
    assert "Scholar" in buying.cards("discard:0") + buying.cards("deck:0") + buying.cards("hand:0")


def test_there_is_one_action_a_turn_unless_a_card_gives_more():
    assert turn("Scholar Scholar").play("play Scholar").refusal("play Scholar") == "has_an_action"
    assert turn("Courier Scholar").play("play Courier").refusal("play Scholar") is None


def test_land_scores_as_it_is_bought():
    buying = turn("Crown Crown Shilling")
    before = buying.play("buy Manor").match.scores[0]
    assert before == sum(
        {"Hut": 1, "Manor": 6}.get(name, 0)
        for zone in ("deck", "hand", "discard")
        for name in buying.cards(f"{zone}:0")
    )


def test_an_echo_plays_a_card_twice_with_all_its_questions():
    echoing = turn("Echo Tinker Hut Hut").play("play Echo", "repeat Tinker", "trash Hut")
    assert "gain Mill" not in echoing.legal()
    echoing.play("gain Scholar", "trash Hut", "gain Shilling")
    assert echoing.cards("discard:0") == ["Scholar", "Shilling"]


@pytest.mark.parametrize(("answer", "left"), [("show Watchdog", 5), ("pass", 3)])
def test_a_watchdog_may_stop_an_attack(answer, left):
    attack = turn("Tollkeeper", hand_1="Watchdog Hut Hut Penny Penny").play("play Tollkeeper")
    attack.play(answer, seat=1)
    if left == 3:
        attack.play("discard Hut Hut")
    assert (len(attack.cards("hand:1")), attack.counter("coins")) == (left, 2)


def test_one_who_owns_a_watchdog_is_asked_even_without_it_in_hand():
    attack = turn("Storm", hand_1="Hut", deck_1="Watchdog").play("play Storm")
    assert attack.legal() == ["pass"]
    assert attack.play("pass").cards("discard:1") == ["Leak"]


def test_a_minter_turns_a_coin_into_a_better_one_in_hand():
    minting = turn("Minter Shilling Hut", SECOND).play("play Minter")
    assert minting.legal() == ["trash Shilling", "pass"]
    assert minting.play("trash Shilling", "gain Crown").cards("hand:0") == ["Hut", "Crown"]


def test_it_ends_with_the_last_manor_and_says_who_owned_what():
    ending = turn("Crown Crown Crown", market_6="Manor").play("buy Manor")
    assert ending.result.winners == (0,)
    assert seen(ending.match, "The land was counted")[0] == "Bo Hut Hut × 3 +3"


def test_the_other_stalls_pass_the_checks():
    check("river-market", 2, {"stalls": "second", "rounds": 25}, matches=1)
