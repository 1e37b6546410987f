"""Sets in which suits do not matter, and sets that a game lists."""

import pytest

import tablekit as tk
from tablekit import CardsIn, DeclarationError, IllegalMove, action
from tablekit.testing import Scenario, check
from tests.sketch import deal, sketch


def game(packs=1, **keywords):
    @action(cards=CardsIn("hand", **keywords))
    def play(table, seat, cards):
        table.move(cards, table["pile"])
        table.pass_turn()

    return sketch(
        decks=[tk.Deck(tk.standard_deck(jokers=2) * packs, "deck")],
        phases=[tk.Step(deal), tk.Phase("play", [play])],
        win_condition=lambda table: None if all(table.every("hand")) else table.best(),
    )


def holding(hand, **keywords):
    return Scenario(tk.load(game(**keywords)), {"hand:0": hand})


def pairs(table, seat):
    return tk.sets_in(table["hand", seat], 2, 2)


def test_cards_that_are_alike_are_one_choice():
    table = holding("3S 3H 3C QD", alike="rank", count=2)
    assert table.legal() == ["play 3C 3H", "play 3C QD"]
    assert table.match.pieces(0) == ("play 3C", "play QD")
    assert table.match.pieces(0, ["play 3C"]) == ("play 3H", "play QD")


@pytest.mark.parametrize("packs", [1, 2])
@pytest.mark.parametrize("typed", ["play 3 3 q", "play Q, 3, 3", "play 3S 3H QD"])
def test_they_are_typed_by_what_they_share(typed, packs):
    table = holding("3S 3H 3C QD", alike="rank", packs=packs)
    assert table.play(typed).cards("pile") == ["3C", "3H", "QD"]


@pytest.mark.parametrize(("typed", "problem"), [("3 3", "no other '3'"), ("J", "no 'J'")])
def test_a_rank_that_is_not_held_is_refused_and_a_jack_is_no_joker(typed, problem):
    with pytest.raises(IllegalMove, match=problem):
        holding("3S Joker", alike="rank").play(f"play {typed}")


def test_a_set_that_is_not_listed_is_refused_with_the_games_reason():
    table = holding("3S 3H QD", among=pairs, otherwise="play a pair")
    with pytest.raises(IllegalMove, match="play a pair"):
        table.play("play 3S QD")
    assert table.legal() == ["play 3H 3S"]


@pytest.mark.parametrize(
    ("keywords", "problem"),
    [
        ({"alike": "rnak"}, "rank"),
        ({"alike": "rank", "distinct": True}, "both alike and distinct"),
        ({"otherwise": "no"}, "among="),
        ({"top": "pile"}, "top="),
    ],
)
def test_a_wrong_declaration_is_refused(keywords, problem):
    with pytest.raises(DeclarationError, match=problem):
        tk.load(game(**keywords))


def test_a_game_with_such_sets_passes_check():
    check(game(packs=2, alike="rank"), matches=3)
