import pytest

import tablekit
from tablekit.testing import Scenario
from tablekit_classics.cribbage.counting import calls_in_hand, calls_in_play, points_of
from tests.games.hearing import heard, seen
from tests.games.referee import SEEDS, Referee

DECK = {card.name: card for card in tablekit.low_ace_deck()}
GO = 2756


def cards(names):
    return [DECK[name] for name in names.split()]


def cut(own, other, scores=None):
    zones = {"hand:0": own, "hand:1": other, "crib": "2S 4S 6S QS", "starter": "8D"}
    game = tablekit.load("cribbage", options={"hands": 1})
    return Scenario(game, zones, scores=scores, phase="play")


@pytest.mark.parametrize(
    ("five", "points"),
    [("5C 5D 5H JS 5S", 29), ("7C 7D 8H 8S 9C", 24), ("2H 4H 6H 8H QS", 4), ("QC KD AH 2S 8C", 0)],
)
def test_a_hand_counts_with_the_starter(five, points):
    *hand, starter = cards(five)
    assert points_of(calls_in_hand(hand, starter)) == points


@pytest.mark.parametrize(
    ("run", "points"),
    [("4C 6D 5H", 5), ("4C 2D 3H 5S AC", 7), ("2C 3D 3H 4S", 0), ("7C 7D 7H 7S", 12), ("KC QD", 0)],
)
def test_the_play_pegs_for_the_cards_just_laid(run, points):
    assert points_of(calls_in_play(cards(run), sum(map(tablekit.pip_value, cards(run))))) == points


def test_every_count_is_spelt_out_and_a_go_is_said_for_you():
    hand = cut("7C 7H 9C JD", "8C KH KS QD").play("play 7C", "play 8C", "play 9C", "play 7H")
    hand.play("play KH", "play JD", "play QD", "play KS")
    said = heard(hand.match)
    assert [line for line in said[said.index("Bo scored 2") - 1 :] if "scored" not in line] == [
        "Bo played 8♣, making 15: fifteen for 2",
        "Ann played 9♣, making 24: a run of three for 3",
        "Bo said go",
        "Ann played 7♥, making 31: thirty-one for 2 and a run of three for 3",
        "The count started again",
        "Bo played K♥, making 10",
        "Ann played J♦, making 20",
        "Bo played Q♦, making 30: a run of three for 3",
        "Bo took 1 for the go",
        "The count started again",
        "Bo played K♠, making 10",
        "Bo took 1 for the last card",
        "Ann's hand",
        "Bo's hand",
        "Bo's crib",
    ]
    assert [row.replace("*", "") for row in seen(hand.match, "Ann's hand")] == [
        "7♣ 7♥ 9♣ J♦", "8♦ starter", "7♥ 8♦ fifteen 2 +2", "7♣ 8♦ fifteen 4 +2", "7♣ 7♥ a pair +2",
        "7♣ 8♦ 9♣ a run of three +3", "7♥ 8♦ 9♣ a run of three +3", "J♦ his nob +1",
    ]  # fmt: skip
    assert seen(hand.match, "Bo's crib")[-1] == "nothing 0"
    assert hand.result.scores == (21, 11)


def test_the_first_to_reach_the_target_wins_before_the_dealer_counts():
    hand = cut("7C 7H 9C JD", "8C KH KS QD", scores=(100, 113))
    hand.play(*(f"play {card}" for card in ("7C", "8C", "9C", "7H", "KH", "JD", "QD", "KS")))
    assert (hand.result.winners, hand.result.scores) == ((0,), (121, 120))


def test_the_same_two_cards_are_the_same_move_in_every_match():
    game = tablekit.load("cribbage")
    first, second = (game.start(1).legal_moves(0) for _ in range(2))
    assert len(first) == 15
    assert all(one is other for one, other in zip(first, second, strict=True))


def number_of(card):
    return 13 * tablekit.SUITS.index(card.suit) + card.rank - 1


def action_of(move):
    if move.action == "play":
        return number_of(move.args[0])
    low, *high = map(number_of, sorted(move.args[0], key=lambda card: (card.rank, card.suit)))
    return 52 + 52 * low + high[0] if high else low


def step(referee, seat):
    """The referee's seat 0 deals first, which our last does."""
    state, moves = referee.state, list(referee.match.legal_moves(seat))
    assert state.current_player() == (seat + 1) % referee.match.game.seats, referee
    assert sorted(map(action_of, moves)) == state.legal_actions(), referee
    move = referee.rng.choice(moves)
    referee.tell(action_of(move))
    referee.match.play(seat, move)
    while not state.is_chance_node() and state.legal_actions() == [GO]:
        referee.tell(GO)


def play_a_hand(referee, seats):
    for cards in (*(referee.cards(f"hand:{seat}") for seat in seats), referee.cards("crib")):
        referee.tell(*map(number_of, cards))
    for seat in seats:
        step(referee, seat)
    referee.tell(number_of(referee.cards("starter")[0]))
    while referee.state.current_player() >= 0:
        step(referee, *referee.match.to_act)


def test_openspiel_agrees_for_two_three_and_four():
    options = {"target": 361, "crib_flush": True}
    games = [tablekit.load("cribbage", seats, options) for seats in (2, 3, 4)]
    for seed in SEEDS:
        match = (game := games[seed % 3]).start(seed)
        referee = Referee(match, "cribbage", players=game.seats, winner_bonus_reward=0.0)
        seats = [game.seats - 1, *range(game.seats - 1)]
        for _ in range(2 if seed % 10 else 100):  # One match in ten is played to its end.
            play_a_hand(referee, seats)
            scores, returns = match.view(0, since=match.log_length).scores, referee.state.returns()
            # If it ends in the play, we have gone on to peg for a go or to count the hands.
            if "Starter" not in str(referee.state):
                assert [scores[seat] for seat in seats] == returns, referee
            if referee.state.is_terminal():
                assert max(scores) >= max(returns) >= 121, referee
                break
