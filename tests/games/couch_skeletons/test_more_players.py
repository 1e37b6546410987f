"""Couch Skeletons for three, with a colour each, and for four, in two teams."""

import tablekit
from tablekit.display.faces import Cast
from tablekit.display.scene.scenes import scene_of
from tablekit.testing import Scenario
from tests.games.hearing import heard, why

THREE = tablekit.load("couch-skeletons", 3)
FOUR = tablekit.load("couch-skeletons", 4, house_rules=["bone-toss"])


def position(game, couch, hands):
    zones = {f"couch:{spot}": top for spot, top in enumerate(couch.split(), 1)}
    return Scenario(game, zones | {f"hand:{s}": hand for s, hand in enumerate(hands)}, turn=0)


def test_three_open_on_spots_1_5_and_3_until_one_is_highest():
    tied = 0
    for seed in range(40):
        view = THREE.start(seed).view(None)
        piles = [view.zones[f"couch:{spot}"] for spot in (1, 5, 3)]
        assert [pile[-1].colour for pile in piles] == ["purple", "pink", "green"]
        *earlier, last = [[card.number for card in cards] for cards in zip(*piles, strict=True)]
        assert all(numbers.count(max(numbers)) > 1 for numbers in earlier)
        assert [seat for seat in range(3) if last[seat] == max(last)] == [view.turn]
        tied += len(earlier)
    assert tied


def test_of_three_whoever_holds_three_spots_for_a_round_wins():
    couch, hands = "2/purple 2/purple 2/purple 9/pink 9/green", ["5/purple", "3/pink", "5/green"]
    held = position(THREE, couch, hands).play("discard 5", "discard 3")
    assert held.result is None
    assert held.play("discard 5").result.winners == (0,)
    assert why(held.match) == "Ann held on to most of the couch for a whole round."
    assert "Look out! Ann can win by keeping three spots for one round" in heard(held.match)
    assert "hold three" in scene_of(held.match.view(0), Cast.of(held.match.game)).aim

    lost = position(THREE, couch, hands).play("discard 5", "place 3 1")
    lost.play(lost.legal()[-1], "discard 5")
    assert (lost.result, lost.match.to_act) == (None, (0,))


def test_partners_share_a_colour_a_deck_and_a_discard_pile_but_not_a_hand():
    match = FOUR.start(1)
    while match.to_act != (2,):
        match.play(match.to_act[0], "toss")
    view = match.view(2)
    assert {key for key in view.zones if key.startswith("deck")} == {"deck:0", "deck:1"}
    assert {card.colour for card in view.zones["hand:2"]} == {"purple"}
    assert not any(view.zones["hand:0"])
    match.play(2, "toss")
    assert match.view(None).zones["discard:0"][-3:] == view.zones["hand:2"]


def test_partners_win_together():
    end = position(FOUR, "2/purple 2/purple 2/purple 4/purple 9/pink", ["5/purple"])
    assert end.play("place 5 5").result == tablekit.Result((0, 2), (5, 0, 5, 0))
