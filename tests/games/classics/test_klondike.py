import pytest

import tablekit
from tablekit import SUITS
from tablekit.testing import Scenario
from tablekit_classics.klondike.game import MOST_IDLE
from tests.driving import played_by
from tests.games.hearing import heard, why

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


def laid_out(*columns, rest="stock", counters=None, zones=None, **options):
    piles = {f"column:{n}": "".join(columns[n - 1 : n]) for n in range(1, 8)} | (zones or {})
    game = tablekit.load("klondike", options=options)
    return Scenario(game, piles, rest=rest, counters=counters, phase="tidy")


def home_to(*counts):
    pairs = enumerate(zip(SUITS, counts, strict=True), start=1)
    return {
        f"foundation:{n}": [rank + suit for rank in RANKS[:count]] for n, (suit, count) in pairs
    }


def test_the_deal_is_seven_columns_with_their_top_cards_up():
    zones = tablekit.load("klondike").start(1).view(0).zones
    for n in range(1, 8):
        assert [card is not None for card in zones[f"column:{n}"]] == [False] * (n - 1) + [True]


def test_a_run_moves_as_one_and_the_card_beneath_turns_up():
    game = laid_out("2D 5C 9H^ 8S^ 7D^", "10C^", "10H^")
    assert game.refusal("move 9H 3") == "fits"
    assert game.play("move 9H").cards("column:2") == ["10C", "9H", "8S", "7D"]
    assert heard(game.match)[-2:] == ["Ann moved 9♥, 8♠ and 7♦ onto 10♣", "5♣ was turned up"]


def test_only_a_king_fills_a_space():
    game = laid_out("2D KH^", "3D QH^", "KS^")
    assert [game.refusal(f"move {card} 4") for card in ("KH", "QH", "KS")] == [
        None,
        "fits",
        "worth_moving",
    ]


def test_a_suit_goes_home_in_order_and_a_card_may_come_back():
    game = laid_out("7D 5D AH^", "6D 2H^", "3C^")
    assert game.refusal("home 2H") == "in_order"
    assert game.play("home AH", "home 2H").match.view(0).scores == (2,)
    assert game.play("move 2H on 3C").match.view(0).scores == (1,)


def test_of_three_cards_drawn_only_the_top_one_plays_and_the_stock_comes_round_in_order():
    zones = {"stock": "2C 9H 9D 9S"}
    game = laid_out("10C^", rest="column:7", zones=zones, draw=3).play("draw")
    assert (game.refusal("move 9D 1"), game.refusal("move 9H 1")) == ("uncovered", None)
    assert game.play("draw").cards("waste") == ["9S", "9D", "9H", "2C"]
    assert game.play("draw").cards("waste") == ["9S", "9D", "9H"]


def test_it_finishes_by_itself_once_every_column_is_face_up():
    game = laid_out("KC QD^", "KS^", zones={**home_to(11, 11, 13, 12), "stock": "KD QC"})
    assert game.play("move QD on KS").result.to_dict() == {
        "winners": [0],
        "scores": [52],
        "draw": False,
    }


def test_it_is_lost_when_the_last_pass_leaves_no_move():
    columns = [f"{card}^" for card in ("2C", "2D", "2H", "2S", "5C", "5D", "5H")]
    game = laid_out(*columns, rest="column:7", zones={"stock": "9C 9D"}, passes=1)
    assert game.play("draw").result is None
    assert game.play("draw").result.winners == ()
    assert why(game.match) == "There was no move left."


def test_it_is_lost_by_resigning_or_by_getting_no_further():
    assert laid_out("2D 5C^").play("resign").result.winners == ()
    game = laid_out("2D 5C^").play(*["draw"] * 190)
    while not game.result:
        game.play("draw")
    assert (game.result.winners, game.counter("idle")) == ((), 200)


@pytest.mark.parametrize("options", [{}, {"draw": 3}, {"passes": 1}])
@pytest.mark.parametrize("bot", ["easy", "normal", "hard"])
def test_each_level_gets_cards_home_and_stops_before_the_game_must_stop_it(bot, options):
    game, home = tablekit.load("klondike", options=options), 0
    for seed in range(4):
        match = played_by(game, bot, seed)
        assert match.view(0).counters["idle"] < MOST_IDLE
        home += match.scores[0]
    assert home >= 12


def test_a_player_who_has_only_drawn_for_a_long_time_is_not_told_to_resign():
    match, hints = tablekit.load("klondike", options={"draw": 3}).start(2), set()
    for _ in range(60):
        match.play(0, "draw")
        hints.add(tablekit.suggest(match, 0, "hard", 1, people=[0]).action)
    assert "home" in hints and "resign" not in hints
