import pytest

import tablekit
from tablekit.testing import Scenario
from tests.driving import played_by
from tests.games.hearing import seen

DOWN_TO_TWO = "KS^ QS^ JS^ 10S^ 9S^ 8S^ 7S^ 6S^ 5S^ 4S^ 3S^ 2S^"


def laid_out(*columns, filler="KH^ KH^ KC^ KC^ KD^ KD^ AH^ AH^ AC^ AC^", **zones):
    piles = dict(enumerate([*columns, *filler.split()][:10], 1))
    zones |= {f"column:{n}": piles.get(n, "") for n in range(1, 11)}
    game = tablekit.load("spider", options={"suits": 4})
    return Scenario(game, zones, rest="home" if "stock" in zones else "stock", phase="tidy")


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_ten_columns_get_54_of_the_104_cards_with_their_last_face_up(suits):
    match = tablekit.load("spider", options={"suits": suits}).start(1)
    columns = match.view(0).every("column")
    assert [len(column) for column in columns] == [6] * 4 + [5] * 6
    assert all(column[-1] and not any(column[:-1]) for column in columns)
    assert len(match.view(0)["stock"]) == 50
    assert len({card.suit for card in match.game._book.cards}) == suits


def test_a_card_goes_on_the_next_rank_up_in_any_suit():
    game = laid_out("6S^", "7H^", "8S^")
    assert (game.refusal("move 6S 2"), game.refusal("move 6S 3")) == (None, "fits")


def test_only_a_run_in_one_suit_moves_together():
    game = laid_out("2C 7S^ 6S^ 5S^", "7H^ 6C^", "8D^")
    assert game.refusal("move 7H on 8D") == "heads_a_run"
    assert game.play("move 7S on 8D").cards("column:3") == ["8D", "7S", "6S", "5S"]
    assert game.match.view(0)["column", 1][0].name == "2C"


def test_either_of_two_equal_cards_can_move():
    game = laid_out("6S^", "6S^", "7H^").play("move 6S#2 3")
    assert (game.cards("column:1"), game.cards("column:2")) == (["6S"], [])


def test_a_deal_waits_until_no_column_is_empty():
    game = laid_out("", "9D^ 4C^")
    assert game.refusal("deal") == "has_no_space"
    assert len(game.play("move 4C 1", "deal").cards("column:1")) == 2


def test_with_too_few_cards_to_fill_the_columns_it_need_not_wait():
    assert laid_out("9D^ 4C^", filler="").refusal("deal") is None


def test_a_whole_run_leaves_the_table_and_earns_100():
    game = laid_out(f"5D {DOWN_TO_TWO}", "AS^").play("move AS 1")
    assert (len(game.cards("home")), game.cards("column:1")) == (13, ["5D"])
    assert game.match.view(0).scores == (599,)
    (run,) = seen(game.match, "Run 1 of 8 was finished")
    assert run.startswith("K♠ Q♠")


def test_the_eighth_run_wins_and_having_no_move_loses():
    assert laid_out(DOWN_TO_TWO, "AS^", filler="", stock="").play("move AS 1").result.winners
    assert laid_out(stock="").result.winners == ()


def test_the_normal_bot_can_win_with_one_suit():
    assert any(played_by(tablekit.load("spider"), "normal", n).result.winners for n in range(4))
