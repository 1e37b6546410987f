import pytest

import tablekit
from tablekit import Result
from tablekit.testing import Scenario

EIGHTS = tablekit.load("crazy-eights", seats=2)


def position(mine, top, theirs="2C 3C"):
    return Scenario(EIGHTS, {"hand:0": mine, "hand:1": theirs, "discard": top})


def with_stock(stock, *hands):
    """The top card is the nine of hearts, and every card not named lies under it."""
    zones = {f"hand:{seat}": hand for seat, hand in enumerate(hands)} | {"stock": stock}
    named = " ".join([*zones.values(), "9H"]).split()
    under = [card.name for card in tablekit.standard_deck() if card.name not in named]
    return Scenario(tablekit.load("crazy-eights", len(hands)), zones | {"discard": [*under, "9H"]})


def test_two_to_five_play_and_four_by_default():
    game = tablekit.load("crazy-eights")
    assert (game.about.seats, game.seats) == ((2, 3, 4, 5), 4)


@pytest.mark.parametrize(("seats", "cards"), [(2, 7), (3, 5), (4, 5), (5, 5)])
def test_two_players_get_seven_cards_and_more_get_five_and_seat_0_starts(seats, cards):
    view = tablekit.load("crazy-eights", seats).start(1).view(None)
    assert [len(view.zones[f"hand:{seat}"]) for seat in range(seats)] == [cards] * seats
    assert (len(view.zones["discard"]), len(view.zones["stock"])) == (1, 51 - seats * cards)
    assert view.to_act == (0,)


def test_an_eight_turned_up_first_goes_back_into_the_stock():
    returned = 0
    for seed in range(100):
        view = EIGHTS.start(seed).view(None)
        (top,) = view.zones["discard"]
        assert top.rank != 8 and len(view.zones["stock"]) == 37
        returned += any(entry.get("from") == "discard" for entry in view.log)
    assert returned


def test_a_card_must_match_the_rank_or_the_suit_or_be_an_eight():
    turn = position("9S 4H 8D 5S", top="9H")
    assert turn.legal() == ["play 9S", "play 4H", "play 8D", "draw"]
    assert turn.refusal("play 5S") == "matches"


def test_playing_a_card_ends_the_turn():
    turn = position("4H 5H", top="9H").play("play 4H")
    assert (turn.cards("discard"), turn.match.to_act) == (["9H", "4H"], (1,))


def test_whoever_plays_an_eight_names_a_suit():
    turn = position("8D 5S", top="9H").play("play 8D")
    assert turn.legal(0) == ["suit C", "suit D", "suit H", "suit S"]


def test_the_suit_named_counts_in_place_of_the_eights_own():
    turn = position("8D 5S", top="9H", theirs="2D 2S 8H").play("play 8D", "suit S")
    assert turn.legal(1) == ["play 2S", "play 8H", "draw"]


def test_the_suit_named_lasts_until_a_card_is_played():
    turn = position("8D 5S 2H", top="9H", theirs="2C 3C").play("play 8D", "suit S")
    turn.play(*["draw"] * 5, "pass")
    assert turn.legal(0) == ["play 5S", "draw"]
    assert turn.play("play 5S").counter("suit") is None


def test_an_eight_on_an_eight_names_a_suit_afresh():
    turn = position("8D 5S", top="9H", theirs="8H 3C").play("play 8D", "suit S", "play 8H")
    assert turn.play("suit C", seat=1).refusal("play 5S") == "matches"


def test_a_card_just_drawn_may_be_played():
    assert "play 4H" in with_stock("3S 4H", "2S", "2C").play("draw").legal(0)


def test_five_cards_may_be_drawn_and_only_then_may_a_seat_pass():
    turn = position("5S", top="9H")
    for _ in range(5):
        assert turn.refusal("pass") == "may_pass"
        turn.play("draw", seat=0)
    assert (turn.refusal("draw"), len(turn.cards("hand:0"))) == ("may_draw", 6)
    assert turn.play("pass").match.to_act == (1,)


def test_each_turn_has_its_own_five_draws():
    turn = position("4H 5S", top="9H").play(*["draw"] * 5, "play 4H", *["draw"] * 5, "pass")
    assert turn.refusal("draw", seat=0) is None


def test_an_empty_stock_is_not_refilled_and_lets_a_seat_pass():
    assert with_stock("3S", "4H", "2C").play("draw").legal(0) == ["play 4H", "pass"]


@pytest.mark.parametrize("last", ["4H", "8S"])
def test_an_empty_hand_ends_it_at_once(last):
    assert position(last, top="9H").play(f"play {last}").result == Result([0], [0, 5])


@pytest.mark.parametrize(
    ("card", "count"),
    [("8C", 50), ("JC", 10), ("QC", 10), ("KC", 10), ("AC", 1), ("10C", 10), ("7C", 7)],
)
def test_what_a_card_left_in_hand_counts(card, count):
    assert position("4H", top="9H", theirs=card).play("play 4H").result.scores == (0, count)


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_more_passes_in_a_row_than_seats_end_it_and_the_lowest_count_wins(seats):
    blocked = with_stock("", *["3S", "2S", "4S", "5S", "6S"][:seats]).play(*["pass"] * seats)
    assert blocked.result is None
    assert blocked.play("pass").result.winners == (1,)


def test_a_card_played_starts_the_count_of_passes_again():
    turn = with_stock("", "4H 2S", "2C").play("pass", "pass", "play 4H", "pass", "pass")
    assert turn.result is None


def test_passes_do_not_count_while_there_is_a_stock():
    assert position("5S", top="9H").play(*[*["draw"] * 5, "pass"] * 3).result is None


def test_equal_counts_share_the_win():
    assert with_stock("", "KS", "QS", "JS 2S").play(*["pass"] * 4).result.winners == (0, 1)
