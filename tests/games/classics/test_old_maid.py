import pytest

import tablekit
from tablekit.testing import Scenario
from tests.driving import played
from tests.games.hearing import heard

GAME = tablekit.load("old-maid", 3, {"pairs": 4})


def holding(*hands):
    zones = {f"hand:{seat}": hand for seat, hand in enumerate(hands)}
    return Scenario(GAME, zones, rest="pairs", turn=0, seed=3)


def test_a_card_is_taken_from_the_player_before_and_a_pair_is_put_away():
    turn = holding(["cat", "bee"], ["bee", "cow"], ["cat", "cow", "Old Maid"])
    assert turn.legal() == ["take p3 1", "take p3 2", "take p3 3"]
    assert turn.play("take p3 1").cards("hand:0") == ["bee"]
    assert heard(turn.match)[-2:] == ["Ann took a card from Cy", "Ann put away a pair of 🐱 cats"]


def test_only_the_two_concerned_see_which_card_was_taken():
    match = holding(["cat"], ["cow"], ["cat", "cow", "Old Maid"]).play("take p3 3").match
    assert any("Old Maid" in line for line in heard(match, seat=0))
    assert not any("Old Maid" in line for line in heard(match, seat=1))


def test_everyone_wins_but_whoever_is_left_with_the_old_maid():
    end = holding(["cat"], ["Old Maid"], ["cat"]).play("take p3 1")
    assert end.result.winners == (0, 2)
    assert "Bo ended up with the 👵 Old Maid" in heard(end.match)


@pytest.mark.parametrize("seats", [2, 5, 8])
def test_a_small_deck_always_leaves_one_loser_who_holds_only_her(seats):
    game = tablekit.load("old-maid", seats, {"pairs": 4})
    for seed in range(40):
        match = played(game.start(seed))
        (loser,) = set(range(seats)) - set(match.result.winners)
        assert [card.name for card in match.view(None).zones[f"hand:{loser}"]] == ["Old Maid"]
