"""Foragers' rules, by example."""

from pathlib import Path

import pytest

import tablekit as tk
from tablekit.testing import Scenario
from tablekit_originals.foragers import game as rules
from tests.driving import everything, random_play

GAME = tk.load("foragers", 2)
ANIMALS = {"meadow:1": "Rat", "meadow:2": "Bee", "forest:1": "Raccoon", "forest:2": "Bear"}


def table_with(basket="", friends="", **details):
    zones = {**ANIMALS, "basket:0": basket, "friends:0": friends, **details.pop("zones", {})}
    table = Scenario(GAME, zones, **details)
    assert sum(len(table.cards(key)) for key in ("hedge", "basket:0", "basket:1")) == 21
    return table


def held(table, key="basket:0"):
    return " ".join(sorted(table.cards(key)))


@pytest.mark.parametrize(("seats", "each"), [(2, 4), (3, 5), (4, 6)])
def test_the_hedge_grows_with_the_table_but_for_its_honey(seats, each):
    hedge = tk.load("foragers", seats).start(1).view(None)["hedge"]
    assert [*rules.FOOD.count(hedge).values()] == [each] * 4 + [5]


def test_a_handful_is_three_different_foods_or_two_from_a_heap_of_four():
    table = table_with(zones={"basket:1": "fish"})
    assert [move for move in table.legal() if move.startswith("gather")] == [
        "gather acorn berry clover",
        "gather acorn berry fish",
        "gather acorn clover fish",
        "gather berry clover fish",
        "gather acorn acorn",
        "gather berry berry",
        "gather clover clover",
        "gather honey",
    ]
    with pytest.raises(tk.IllegalMove, match="or one honey"):
        table.play("gather acorn berry honey")


@pytest.mark.parametrize("typed", ["gather 2 acorn", "gather 2 Acorns", "gather acorn, acorn"])
def test_food_is_typed_by_name_or_by_number(typed):
    assert held(table_with().play(typed)) == "acorn acorn"


def test_with_fewer_than_three_kinds_left_a_handful_is_one_of_each():
    table = table_with("acorn " * 4 + "fish", zones={"basket:1": "berry " * 4 + "clover"})
    assert [move for move in table.legal() if "gather" in move] == [
        "gather clover fish",
        "gather honey",
    ]


def test_a_friend_is_a_discount_and_honey_makes_up_only_for_what_is_lacking():
    """The Raccoon eats five berries and two fish."""
    table = table_with("berry berry fish fish fish honey honey", "Ant Chick")
    table.play("feed Raccoon")
    assert (held(table), table.cards("friends:0")[-1]) == ("fish honey", "Raccoon")
    assert (table.match.scores, len(table.cards("forest:1"))) == ((3, 0), 1)


def test_an_animal_cannot_be_fed_with_too_little():
    assert table_with("fish honey acorn").refusal("feed Rat") == "affordable"


def test_friends_alone_can_feed_an_animal():
    assert held(table_with("fish", "Frog Duck Crab").play("feed Rat")) == "fish"


def test_each_set_of_four_kinds_of_friend_is_one_feast():
    table = table_with("fish fish", "Ant Snail Frog", zones={"meadow:3": "Mouse"})
    assert table.play("feed Rat").match.scores == (2, 0)
    assert table.play("gather 2 clover", "feed Mouse").match.scores == (2, 0)


def test_whoever_gathers_a_honey_has_an_animal_chased_away():
    table = table_with().play("gather honey", "chase Rat")
    assert (held(table), table.cards("meadow deck")[0]) == ("honey", "Rat")


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_baskets_cannot_hold_the_whole_hedge_so_there_is_always_a_move(seats):
    assert len(tk.load("foragers", seats).start(1).view(None)["hedge"]) > seats * rules.BASKET


def test_what_is_over_seven_goes_back_as_one_move():
    table = table_with("acorn " * 4 + "honey " * 2).play("gather berry clover fish")
    assert {len(move.split()) for move in table.legal()} == {3}
    assert held(table.play("drop acorn honey")) == "acorn acorn acorn berry clover fish honey"
    assert table.match.to_act == (1,)


def test_fifteen_points_end_the_round_and_the_fewest_friends_break_a_tie():
    zones = {"basket:1": "clover " * 4, "meadow:3": "Piglet"}
    table = table_with("berry berry fish fish", "Ant Chick Hen", scores=[12, 14], zones=zones)
    assert table.play("feed Raccoon").result is None
    assert table.play("feed Piglet").result.winners == (1,)


def test_the_round_is_the_last_once_the_forest_cannot_be_filled():
    table = table_with(
        "berry berry fish fish", "Ant Chick Hen", zones={"forest deck": ""}, rest="meadow deck"
    )
    assert table.play("feed Raccoon", "gather 2 acorn").result.winners == (0,)


@pytest.mark.parametrize("seed", range(3))
def test_copy_replay_take_back_and_sample_agree_on_the_tokens(seed):
    match, again = GAME.start(seed), GAME.start(seed)
    for _, (seat, move) in zip(range(24), random_play(match, seed), strict=False):
        twin, sample = match.copy(), match.sample(seat, seed)
        assert sample.view(seat) == again.view(seat) == match.view(seat)
        assert sample.legal_moves(seat) == match.legal_moves(seat)
        for each in (twin, sample, again):
            each.play(seat, str(move))
        baskets = (each.view(seat).every("basket") for each in (twin, sample, again))
        assert len({*map(tuple, baskets)}) == 1
        if twin.open_moves(seat):
            twin.take_back(seat)
            assert everything(twin) == everything(match)


def test_normal_beats_easy():
    wins = 0
    for seed in range(10):
        match, levels = GAME.start(seed), ("normal", "easy")[:: (-1) ** seed]
        while match.to_act:
            match.play(seat := match.to_act[0], tk.suggest(match, seat, levels[seat], seed))
        wins += match.result.winners == (seed % 2,)
    assert wins >= 8


def test_its_rules_are_short():
    assert len(Path(rules.__file__).read_text("utf-8").splitlines()) < 220
