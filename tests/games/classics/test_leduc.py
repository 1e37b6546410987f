import tablekit
from tablekit.testing import Scenario
from tests.games.hearing import heard, seen
from tests.games.referee import SEEDS, Referee

ONE_HAND = tablekit.load("leduc", options={"hands": 1})


def test_a_pair_with_the_board_beats_a_king():
    hand = Scenario(ONE_HAND, {"hand:0": "K", "hand:1": "J", "board": "J"}).play("raise", "call")
    assert hand.result.scores == (-5, 5)
    assert seen(hand.match, "The showdown") == ["J", "Ann K* king -5", "Bo J* a pair +5 won"]
    assert "Bo won the pot of 10" in heard(hand.match)


def test_a_hand_that_is_folded_is_shown_to_nobody():
    match = Scenario(ONE_HAND).play("raise", "fold").match
    assert match.result.scores == (1, -1)
    assert match.view(1).zones["hand:0"] == (None,)


def test_the_players_take_turns_to_open():
    hands = Scenario(tablekit.load("leduc")).play("raise", "fold")
    assert (hands.match.to_act, hands.counter("pot")) == ((1,), 2)


def test_openspiel_agrees():
    ends = set()
    for seed in SEEDS:
        referee = Referee(ONE_HAND.start(seed), "leduc_poker", suit_isomorphism=True)
        referee.deal(lambda card: card.rank - 11)
        while not referee.state.is_terminal():
            referee.step(("fold", "call", "raise").index)
            if referee.state.is_chance_node():
                referee.tell(referee.cards("board")[0].rank - 11)
        assert list(referee.match.result.scores) == referee.state.returns(), referee
        ends.add(abs(referee.match.scores[0]))
    assert ends == {0, 1, 3, 5, 7, 9, 11, 13}
