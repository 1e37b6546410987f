from random import Random

import pytest

import tablekit
from tablekit import SUITS
from tablekit.testing import Scenario
from tests.driving import played_by
from tests.games.hearing import seen
from tests.games.referee import SEEDS, Referee

GAMES = {seats: tablekit.load("blackjack", seats, {"hands": 1}) for seats in (1, 2)}


def dealing(cards, seats=1):
    """Bets of 10, with these cards to come: each seat's two, the dealer's two, then the rest."""
    hand = Scenario(GAMES[seats], {"shoe": cards.split()[::-1]}, rest="shoe", phase="bet")
    return hand.play(*["bet 10"] * seats)


@pytest.mark.parametrize(
    ("cards", "moves", "won"),
    [
        ("AS KS 9C 7C", "", 15),
        ("AS KS KC AC", "", 0),
        ("5S 6S KC AC", "", -10),
        ("KS 6S 9C 7C QD", "hit", -10),
        ("KS 7S 6C AC", "stand", 0),
        ("KS 2S KC 6C 9D", "stand", 10),
        ("5S 6S KC 9C QD", "double", 20),
        ("AS AH KC 9C KD 5D", "split", 0),
        ("8S 8H KC 7C 3D QD 8D 2D 9D", "split double split stand stand", 20 - 10 + 0),
        ("KS 9S AC KC", "insure", 0),
        ("KS 9S AC KC", "pass", -10),
        ("KS 9S AC 7C", "insure stand", 5),
    ],
    ids=[
        "blackjack pays 3 for 2",
        "two blackjacks tie",
        "the dealer's blackjack ends the hand",
        "a bust loses",
        "the dealer stands on soft 17",
        "the dealer draws to 16",
        "a double is paid twice",
        "split aces get one card and no blackjack",
        "each split hand is settled by itself",
        "insurance pays 2 for 1",
        "insurance may be declined",
        "insurance is lost if the dealer has no blackjack",
    ],
)
def test_what_a_bet_of_ten_wins(cards, moves, won):
    assert dealing(cards).play(*moves.split()).result.scores == (won,)


def test_a_fifth_hand_cannot_be_split_off():
    hand = dealing("8S 8H KC 7C 8D 8C 8S").play("split", "split", "split")
    assert hand.refusal("split") == "is_a_pair"


def test_all_can_lose_and_all_can_win():
    lost = dealing("KS 7S KH 8H KC 9C", seats=2).play("stand", "stand")
    assert (lost.result.winners, lost.result.draw) == ((), False)
    assert seen(lost.match, "The dealer had 19") == ["K♣ 9♣", "Ann K♠ 7♠ 17 -10", "Bo K♥ 8♥ 18 -10"]
    assert dealing("KS 9S KH 8H KC 7C", seats=2).play("stand", "stand").result.winners == (0, 1)


def test_the_dealers_second_card_is_hidden_and_after_a_look_is_never_sampled_as_an_ace():
    match = dealing("5S 6S KC 9C").match
    assert match.view(0).zones["dealer"][1] is None
    for seed in range(60):
        sample = match.sample(0, seed)
        sample.play(0, "stand")
        assert sample.view(0).zones["dealer"][1].rank != 14


def test_the_bot_plays_by_the_book():
    book = {"8S 8H KC 7C": "split", "KS 6H 6C 7C": "stand", "KS 6H 7C 7D": "hit"}
    book |= {"AS 7H 4C 7C": "double", "KS KH AC 7C": "pass"}
    assert {cards: tablekit.suggest(dealing(cards).match, 0, "basic") for cards in book} == book


def number_of(card):
    return 13 * SUITS.index(card.suit) + (card.rank - 1) % 13


def test_openspiel_agrees_on_hitting_and_standing():
    """It has one deck, and knows nothing of blackjack, so a hand with one is left out."""
    ends = set()
    for seed in SEEDS:
        deck = tablekit.standard_deck()
        Random(seed).shuffle(deck)
        match = dealing(" ".join(map(str, deck[:20]))).match
        referee, coming = Referee(match, "blackjack"), map(number_of, deck)
        if "pass" in match.legal_moves(0):
            match.play(0, "pass")
        if match.result:
            continue
        while not referee.state.is_terminal():
            if referee.state.is_chance_node():
                referee.tell(next(coming))
            elif match.result:  # We stand on 21 without being asked.
                assert referee.state.get_best_player_total(0) == 21, referee
                referee.tell(1)
            else:
                assert list(match.legal_moves(0))[:2] == ["hit", "stand"]
                referee.tell(action := referee.rng.choice(referee.state.legal_actions()))
                match.play(0, ("hit", "stand")[action])
        assert match.result.scores == (10 * referee.state.returns()[0],), referee
        ends.add(match.result.scores)
    assert len(ends) == 3


def test_hard_ends_ahead_more_often_than_the_bot_that_bets_the_least():
    def is_won(bot, seed):
        return bool(played_by(tablekit.load("blackjack"), bot, seed, bot_seed=0).result.winners)

    assert sum(is_won("hard", seed) - is_won("basic", seed) for seed in range(200)) >= 12
