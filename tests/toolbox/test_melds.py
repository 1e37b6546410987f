from itertools import combinations
from random import Random

import pytest

import tablekit as tk

DECK = {card.name: card for card in tk.low_ace_deck()}


def cards(names):
    return [DECK[name] for name in names.split()]


def subsets(hand):
    return [some for size in range(1, len(hand) + 1) for some in combinations(hand, size)]


def is_meld(some):
    is_set = len({card.rank for card in some}) == 1
    return len(some) > 2 and (
        is_set or (len({card.suit for card in some}) == 1 and tk.is_run(some))
    )


def test_a_run_has_no_gap_and_no_pair_and_does_not_turn_the_corner():
    assert tk.is_run(cards("3H AS 2C"))
    assert not any(tk.is_run(cards(names)) for names in ("", "2C 3C 5C", "2C 2D 4C", "QH KH AH"))


def test_melds_sets_and_sums_are_those_that_trying_every_subset_finds():
    low = [card for card in DECK.values() if card.rank < 7]
    for seed in range(20):
        hand = Random(seed).sample(low, 9)
        pairs = [two for two in combinations(hand, 2) if two[0].rank == two[1].rank]
        tens = [some for some in subsets(hand) if sum(card.rank for card in some) == 10]
        for found, wanted in (
            (tk.melds_in(hand), list(filter(is_meld, subsets(hand)))),
            (tk.sets_in(hand, 2, 2), pairs),
            (tk.sums_in(hand, 10), tens),
        ):
            assert len(found) == len(wanted)
            assert set(map(frozenset, found)) == set(map(frozenset, wanted))


def test_a_card_is_in_one_meld_at_a_time():
    lefts = [" ".join(map(str, left)) for _, left in tk.ways_to_meld(cards("AH 2H 3H 3C 3S"))]
    assert sorted(lefts) == ["3C 3S", "AH 2H", "AH 2H 3H 3C 3S"]


def test_ranks_are_said_in_words_whether_aces_are_high_or_low():
    assert [tk.rank_name(rank) for rank in (1, 10, 13, 14)] == ["ace", "ten", "king", "ace"]
    assert [tk.rank_name(rank, plural=True) for rank in (6, 11)] == ["sixes", "jacks"]


def test_an_ace_counts_one_and_a_picture_ten_whether_aces_are_high_or_low():
    for deck in (tk.standard_deck(), tk.low_ace_deck()):
        values = {card.name: tk.pip_value(card) for card in deck}
        assert [values[name] for name in ("AS", "2S", "10S", "JS", "KS")] == [1, 2, 10, 10, 10]


def test_a_second_copy_of_a_card_changes_neither_the_runs_nor_their_order():
    hand = cards("2H 3H 4H 7S 8S 9S")
    for copy in (hand[0], hand[0].with_traits()):
        melds = [" ".join(map(str, meld)) for meld in tk.melds_in([*hand, copy])]
        assert melds == ["2H 3H 4H", "7S 8S 9S"]


def test_equal_cards_from_two_packs_make_two_runs():
    hand = [card.with_traits() for card in cards("3H 4H 5H 3H 4H 5H 5C")]
    assert min(len(left) for _, left in tk.ways_to_meld(hand)) == 1


def test_a_sum_may_go_over_and_come_back_by_a_card_worth_less_than_nothing():
    hand = cards("9H 8C 2S")
    assert tk.sums_in(hand, 15, lambda card: -2 if card.rank == 2 else card.rank) == [tuple(hand)]


def with_jokers(names):
    deck = tk.low_ace_deck(jokers=2)
    return [deck.pop([card.name for card in deck].index(name)) for name in names.split()]


@pytest.mark.parametrize(
    ("names", "is_meld"),
    [
        ("4H 6H Joker", True),
        ("QH KH Joker Joker", True),
        ("9C 9D Joker", True),
        ("4H 7H Joker", False),
        ("4H 5S Joker", False),
        ("4H Joker Joker", False),
        ("AH KH QH", False),
    ],
)
def test_a_joker_stands_for_any_card_of_a_meld(names, is_meld):
    cards = with_jokers(names)
    assert tk.is_meld(cards) is is_meld
    assert (set(cards) in map(set, tk.melds_in(cards))) is is_meld


def test_each_joker_can_serve_another_meld():
    ways = tk.ways_to_meld(with_jokers("4H 6H 9C 9D KS Joker Joker"))
    assert min(len(left) for _, left in ways) == 1
