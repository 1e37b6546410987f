import tablekit
from tablekit.testing import Scenario
from tests.games.hearing import heard

GAME = tablekit.load("wildwood")


def turn(own="", enemy="", hand="", **counters):
    zones = {"field:0": own, "field:1": enemy, "hand:0": hand}
    return Scenario(GAME, zones, counters={"energy": 7, **counters}, turn=0)


def test_an_animal_cannot_act_until_its_next_turn_unless_it_is_swift():
    summoned = turn(hand="Wolf Hare").play("summon Wolf", "summon Hare")
    assert (summoned.refusal("strike Wolf"), summoned.refusal("strike Hare")) == ("is_ready", None)
    assert summoned.play("done", "done", "strike Wolf").match.scores == (20, 17)
    assert summoned.refusal("strike Wolf") == "is_ready"


def test_damage_goes_both_ways_and_stays():
    fight = turn("Bear", "Wolf Wolf").play("attack Bear Wolf", "done")
    assert (fight.cards("field:1"), fight.counter("damage:field:0:1")) == (["Wolf"], 3)


def test_a_hurt_wolf_can_be_told_from_a_fresh_one():
    fight = turn("Hare", "Wolf Wolf", **{"damage:field:1:2": 2}).play("attack Hare Wolf#2")
    assert (fight.cards("field:1"), fight.counter("damage:field:1:1")) == (["Wolf"], 0)


def test_a_guard_must_be_attacked_first():
    guarded = turn("Wolf", "Owl Badger")
    assert guarded.refusal("strike Wolf") == "unguarded"
    assert guarded.refusal("attack Wolf Owl") == "guards_first"


def test_one_arrival_can_set_off_a_chain_of_falls():
    chain = turn(enemy="Toad", hand="Wasp", **{"damage:field:1:1": 1})
    chain.play("summon Wasp", "sting Toad")
    assert heard(chain.match)[-2:] == ["Bo's 🐸 Toad fell", "Ann's 🐝 Wasp fell"]


def test_the_last_life_ends_it():
    last = Scenario(GAME, {"field:0": "Bear"}, scores=(1, 6), turn=0).play("strike Bear")
    assert last.result.winners == (0,)
