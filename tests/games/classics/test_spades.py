import pytest

import tablekit
from tablekit.testing import Scenario
from tests.games.hearing import heard
from tests.games.referee import SEEDS, Referee, by_suit

GAME = tablekit.load("spades")


def scored(bids, tricks, scores=(0, 0), **counters):
    """The end of a hand."""
    counters = {key.replace("_", ":"): value for key, value in counters.items()}
    for seat in range(4):
        counters |= {f"bid:{seat}": bids[seat], f"tricks:{seat}": tricks[seat]}
    zones = {f"hand:{seat}": "" for seat in range(4)}
    return Scenario(GAME, zones, counters=counters, scores=scores * 2, phase="score")


@pytest.mark.parametrize(
    ("bids", "tricks", "more", "points"),
    [
        ((4, 3, 2, 3), (5, 2, 3, 3), {}, (62, -60)),
        ((0, 3, 4, 4), (0, 4, 5, 4), {}, (141, 71)),
        ((0, 3, 4, 4), (2, 4, 3, 4), {}, (-138, 71)),
        ((0, 3, 4, 4), (0, 4, 5, 4), {"blind_0": True}, (241, 71)),
        ((3, 3, 2, 3), (4, 3, 3, 3), {"bags_0": 9}, (-48, 60)),
    ],
    ids=["made and set", "nil", "a failed nil does not help", "blind nil", "the tenth bag"],
)
def test_what_a_hand_scores(bids, tricks, more, points):
    assert scored(bids, tricks, **more).match.scores == points * 2


def test_the_log_explains_the_score_and_spare_bags_carry_over():
    hand = scored((0, 3, 4, 4), (1, 3, 5, 4), bags_0=9)
    assert hand.counter("bags:0") == 1
    assert {
        "Ann & Cy bid 4 and took 5, for 40 and 2 for bags",
        "Ann & Cy reached ten bags, for -100",
        "Ann failed at nil, for -100",
        "Ann and Cy scored -158",
    } <= set(heard(hand.match))


def test_a_side_that_is_100_behind_may_bid_blind_nil_before_it_has_cards():
    hand = scored((3, 3, 3, 4), (2, 4, 3, 4))
    assert (hand.match.to_act, hand.cards("hand:2")) == ((2,), [])
    hand.play("blind-nil", "bid 3", "bid 3", "bid 3")
    assert [seat for seat, _ in hand.match.history] == [2, 1, 3, 0]
    assert (hand.match.to_act, hand.counter("bid:2")) == ((1,), 0)


def test_it_ends_at_500_or_minus_200_but_not_on_equal_scores():
    assert scored((4, 3, 3, 3), (4, 3, 3, 3), (430, 0)).result.winners == (0, 2)
    assert scored((4, 3, 4, 3), (4, 3, 3, 3), (-120, 0)).result.winners == (1, 3)
    assert scored((4, 3, 3, 3), (4, 3, 3, 3), (430, 440)).result is None


def action_of(move):
    return 52 + move.args[0] if move.action == "bid" else by_suit(move.args[0])


def test_openspiel_agrees_but_that_it_never_counts_spades_as_broken():
    game = tablekit.load("spades", options={"hands": 1, "nil_helps": True})
    for seed in SEEDS:
        match = game.start(seed)
        referee, is_broken = Referee(match, "spades"), False
        referee.deal(by_suit)
        while not referee.state.is_terminal():
            if is_broken and not referee.cards("trick"):
                seat = referee.state.current_player()
                moves = {action_of(move): move for move in match.legal_moves(seat)}
                assert sorted(moves) == sorted(map(by_suit, referee.hands()[seat])), referee
                referee.tell(action := referee.rng.choice(referee.state.legal_actions()))
                match.play(seat, move := moves[action])
            else:
                _, move = referee.step(action_of)
            is_broken |= move.action == "play" and move.args[0].suit == "S"
        assert list(match.result.scores) == referee.state.returns(), referee
