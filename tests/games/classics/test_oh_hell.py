import pytest

import tablekit
from tablekit.testing import Scenario
from tests.driving import random_play
from tests.games.hearing import heard
from tests.games.referee import SEEDS, Referee

ONE_CARD = {"hand:0": "AH", "hand:1": "2S", "hand:2": "KH", "trump": "9S"}


def one_card(**options):
    return Scenario(tablekit.load("oh-hell", 3, {"cards": 1, "hands": 1, **options}), ONE_CARD)


def test_a_trick_is_one_point_and_an_exact_bid_ten_more():
    hand = one_card().play("bid 1", "bid 1", "bid 0", "play AH", "play 2S", "play KH")
    assert hand.result.scores == (0, 11, 10)
    assert {"Bo took the trick with 2♠", "Ann bid 1 but took 0"} <= set(heard(hand.match))


def test_the_dealer_cannot_make_the_bids_add_up_unless_the_table_allows_it():
    assert one_card().play("bid 0", "bid 0").refusal("bid 1") == "barred_bid"
    assert one_card(barred_bid=False).play("bid 0", "bid 0").legal() == ["bid 0", "bid 1"]


@pytest.mark.parametrize(("seats", "most"), [(3, 10), (6, 8), (7, 7)])
def test_hands_shrink_to_one_card_and_grow_again(seats, most):
    match, sizes = tablekit.load("oh-hell", seats).start(0), []
    for seat, move in random_play(match):
        if move.action == "bid" and seat == 0:
            sizes.append(len(match.view(0, since=match.log_length).zones["hand:0"]))
    assert sizes == [*range(most, 0, -1), *range(2, most + 1)]


def test_more_cards_than_the_deck_has_are_refused():
    with pytest.raises(tablekit.BadInput, match="4 players can have at most 12 cards each"):
        tablekit.load("oh-hell", 4, {"cards": 13})


def number_of(card):
    return 4 * (card.rank - 2) + "CDSH".index(card.suit)


def action_of(move):
    return 52 + move.args[0] if move.action == "bid" else number_of(move.args[0])


def test_openspiel_agrees_at_every_seat_count_over_two_hands():
    tables = [(3, 17), (3, 1), (4, 10), (4, 2), (5, 5), (6, 8), (7, 3)]
    games = [tablekit.load("oh-hell", seats, {"cards": n, "hands": 2}) for seats, n in tables]
    for seed in SEEDS:
        match = games[seed % len(games)].start(seed)
        for dealer in (match.game.seats - 1, 0):
            referee, before = Referee(match, "oh_hell", players=match.game.seats), match.scores
            referee.tell(match.game.options.cards, dealer)
            referee.deal(number_of)
            referee.tell(number_of(referee.cards("trump")[0]))
            returns = referee.play_out(action_of)
            assert [now - was for now, was in zip(match.scores, before, strict=True)] == returns
        assert match.result
