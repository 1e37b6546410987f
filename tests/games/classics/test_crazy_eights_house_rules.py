import tablekit
from tablekit.testing import Scenario, check
from tablekit_classics.crazy_eights import game as rules
from tests.games.hearing import heard

HANDS = ("2H 5H 8C", "2C 9H 8D", "5C 2S KD", "4H 8S JS")


def dealt(*house_rules, hands=HANDS, **zones):
    zones |= {f"hand:{seat}": hand for seat, hand in enumerate(hands)}
    game = tablekit.load("crazy-eights", house_rules=house_rules)
    return Scenario(game, {"discard": "7H", **zones})


def test_twos_stack_and_whoever_takes_the_cards_misses_the_turn():
    game = dealt("draw-two").play("play 2H")
    assert game.legal() == ["play 2C", "take"]
    assert len(game.play("play 2C", "take").cards("hand:2")) == 3 + 4
    assert heard(game.match, seat=0)[-1] == "Cy had to take 4"
    assert (game.match.to_act, game.refusal("take")) == ((3,), "something_owed")


def test_a_two_that_is_turned_up_first_costs_nothing():
    game = tablekit.load("crazy-eights", house_rules=["draw-two"])
    views = (game.start(seed).view(0) for seed in range(100))
    assert {view.counters["owed"] for view in views if view.zones["discard"][0].rank == 2} == {None}


def test_the_same_rank_jumps_in_and_play_goes_on_from_there():
    game = dealt("jump-in").play("play 5H")
    assert (game.match.to_act, game.legal()) == ((2,), ["jump 5C", "pass"])
    assert game.play("jump 5C").match.to_act == (3,)
    assert dealt("jump-in").play("play 5H", "pass").match.to_act == (1,)


def test_nobody_jumps_in_on_an_eight_or_after_the_last_card():
    assert dealt("jump-in").play("play 8C", "suit D").match.to_act == (1,)
    assert dealt("jump-in", hands=("5H", *HANDS[1:])).play("play 5H").result.winners == (0,)


def test_a_two_that_jumps_in_adds_to_what_is_owed():
    for house_rules in (("draw-two", "jump-in"), ("jump-in", "draw-two")):
        game = dealt(*house_rules).play("play 2H", "jump 2S", "pass")
        assert (game.match.to_act, game.counter("owed")) == ((3,), 4)
    check(rules, seats=3, house_rules=house_rules, matches=1)
