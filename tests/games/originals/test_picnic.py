import pytest

import tablekit
from tablekit.testing import Scenario
from tests.games.hearing import seen

GAME = tablekit.load("picnic", 3, {"hands": 1})


@pytest.mark.parametrize(("hand", "receiver"), [(1, 1), (2, 2)])
def test_hands_go_left_and_then_right_once_all_have_chosen(hand, receiver):
    hands = {"hand:0": "Cake Jam Jam", "hand:1": "Pie Pie Pie", "hand:2": "Berry Berry Berry"}
    draft = Scenario(GAME, hands, counters={"hand": hand}).play("keep Cake", "keep Pie")
    assert draft.cards("basket:0") == []
    draft.play("keep Berry")
    assert (draft.cards("basket:0"), draft.cards(f"hand:{receiver}")) == (["Cake"], ["Jam", "Jam"])


def test_each_basket_is_scored_and_explained():
    zones = {
        "basket:0": "Sandwich Sandwich Sandwich Berry Berry Lemonade",
        "basket:1": "Scone Scone Jam Pie Pie Lemonade",
        "basket:2": "Cake Apple Jam",
        "hand:0": "Berry",
        "hand:1": "Pie",
        "hand:2": "Pie",
    }
    ending = Scenario(GAME, zones, phase="score")
    assert (ending.result.scores, ending.result.winners) == ((6 + 6 + 3, 11 + 8 + 3, 5), (1,))
    assert seen(ending.match, "Cy's basket") == [
        "Cake cakes +3",
        "Apple apples +2",
        "Pie pies 0",
        "Jam scones 0",
    ]
