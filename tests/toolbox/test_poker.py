from itertools import pairwise
from random import Random

import pytest
from pokerkit import StandardHighHand

from tablekit import poker_hand, standard_deck

CARDS = {card.name: card for card in standard_deck()}
RISING = {
    "AS KH 9D 4C 3C 2D 7S": "ace high",
    "6S 6H AD": "a pair of sixes",
    "KS KH 9D 9C 2C 2D AS": "two pair, kings and nines",
    "3S 3H 3D KC QC": "three threes",
    "AS 2H 3D 4C 5C KD KS": "a straight to the five",
    "AS 2H 3D 4C 5C 6D": "a straight to the six",
    "2H 4H 5H 6H 9H 7S 8S": "a flush, nine high",
    "2S 2H 2D 9C 9D 9S AS": "a full house, nines over twos",
    "8S 8H 8D 8C 2C 2D 3S": "four eights",
    "AH 2H 3H 4H 5H 6S": "a straight flush to the five",
    "10S JS QS KS AS": "a royal flush",
}


def hand(names):
    return poker_hand(CARDS[name] for name in names.split())


def test_each_kind_of_hand_is_named_and_beats_the_one_before():
    assert [str(hand(names)) for names in RISING] == list(RISING.values())
    assert all(hand(low) < hand(high) for low, high in pairwise(RISING))


def test_a_kicker_is_the_highest_other_card_though_a_lower_one_is_paired():
    assert hand("KS KH 9D 9C 2C 2D AS").spelt == "K K 9 9 A"
    assert hand("8S 8H 8D 8C 2C 2D 3S").spelt == "8 8 8 8 3"


def test_no_cards_or_more_than_seven_are_refused():
    for cards in ([], standard_deck()[:8]):
        with pytest.raises(ValueError, match="one to seven cards"):
            poker_hand(cards)


def test_pokerkit_puts_random_hands_in_the_same_order():
    def theirs(cards):
        names = (card.name[:-1].replace("10", "T") + card.suit.lower() for card in cards)
        return StandardHighHand.from_game("".join(names))

    rng, few = Random(0), [card for card in CARDS.values() if card.rank in (14, 2, 3, 4, 5, 6)]
    hands = [rng.sample(deck, 7) for deck in (few, list(CARDS.values())) for _ in range(200)]
    ranked = [(poker_hand(cards), theirs(cards)) for cards in sorted(hands, key=poker_hand)]
    for (ours, low), (our_next, high) in pairwise(ranked):
        assert low == high if ours == our_next else low < high
    assert len({ours.category for ours, _ in ranked}) >= 8


@pytest.mark.parametrize(
    ("names", "name"),
    [("AH AH AS KH KH QH", "a full house, aces over kings"), ("AH AH AS AC AD", "four aces")],
)
def test_cards_from_two_packs_make_their_best_hand(names, name):
    assert str(poker_hand(CARDS[each] for each in names.split())) == name


def test_an_ace_is_high_even_from_a_deck_in_which_it_is_low():
    assert poker_hand([CARDS["AS"].with_traits(rank=1)]) > poker_hand([CARDS["KS"]])
