"""Zones with several piles or with ends that show, and the ways in which a match can end."""

import io

import pytest

import tablekit as tk
from tablekit import IllegalMove
from tablekit.core.hidden.views import drawn_order
from tablekit.core.internal import rulebook, true_piles
from tablekit.testing import Scenario
from tests.driving import played
from tests.sketch import deal, sketch
from tests.toys import EXAMPLES, TOYS

TERRACES = tk.load(EXAMPLES["terraces"])


def names(cards):
    return [card and card.name for card in cards]


def test_each_seat_has_piles_of_its_own():
    turn = Scenario(TERRACES, {"hand:1": "5C", "terrace:0:1": "8C", "terrace:1:2": "8D"}, turn=1)
    assert turn.legal() == ["build 5C 1", "build 5C 3", "discard 5C"]
    assert turn.play("build 5C 1").cards("terrace:1:1") == ["5C"]


def test_the_top_few_and_the_bottom_card_show_and_samples_keep_them():
    match = Scenario(TERRACES, {"discard": "2C 3C 4C 5C"}).match
    view, bottom = match.view(None), true_piles(match)["stock"][0]
    assert names(view.zones["discard"]) == [None, "3C", "4C", "5C"]
    assert view.zones["stock"][:2] == (bottom, None)
    assert true_piles(match.sample(0, 1))["stock"][0] is bottom


def test_a_refill_leaves_the_top_discard():
    zones = {"stock": "", "discard": "2C 3C 4C", "hand:0": "8S"}
    turn = Scenario(TERRACES, zones, turn=0, rest="terrace:1:1").play("discard 8S")
    assert turn.cards("discard") == ["8S"]
    assert sorted(turn.cards("stock") + turn.cards("hand:0")) == ["2C", "3C", "4C"]


def test_a_hand_is_drawn_in_the_order_that_its_zone_asks_for():
    view = Scenario(TERRACES, {"hand:0": "8C 2S 2D"}).match.view(0)
    (place,) = (each for each in rulebook(TERRACES).places if each.key == "hand:0")
    assert [view.zones["hand:0"][at].name for at in drawn_order(view, place)] == ["2D", "2S", "8C"]


@pytest.mark.parametrize(("scores", "winners"), [((0, 0), ()), ((9, 0), (0,)), ((9, 9), (0, 1))])
def test_against_the_house_any_number_may_win_and_none_is_no_draw(scores, winners):
    result = Scenario(TERRACES, counters={"turns": 23}, scores=scores, phase="end_turn").result
    assert (result.winners, result.draw) == (winners, False)


def test_places_go_beyond_the_winner_and_equals_share_one():
    result = tk.Result.ranked([2, (0, 3), 1])
    assert (result.winners, result.to_dict()["places"]) == ((2,), [2, 4, 1, 2])
    assert "places" not in tk.Result([0]).to_dict()


def test_teams_may_depend_on_the_number_of_seats():
    teams = {n: len(tk.load(EXAMPLES["toll"], n).seating.teams) for n in (3, 4, 6)}
    assert teams == {3: 3, 4: 2, 6: 3}


@pytest.mark.parametrize(
    ("game", "seat", "winners"), [("goofspiel", 0, (1,)), (TOYS["golf"], 0, ())]
)
def test_resigning_is_never_listed_and_is_saved_like_any_move(game, seat, winners):
    match = played(tk.load(game).start(0), 1)
    assert "resign" not in match.legal_moves(seat)
    match.play(seat, "Resign")
    tk.save(match, file := io.StringIO())
    result = tk.resume(io.StringIO(file.getvalue()), game).result
    assert (result.winners, result.draw) == (winners, False)
    assert "Player 1 resigned" in tk.describe(match.view(None))


def test_with_three_sides_a_match_goes_on_only_if_the_game_says_how():
    with pytest.raises(IllegalMove, match="without you"):
        tk.load("hearts").start(0).play(0, "resign")
    match = tk.load(EXAMPLES["toll"]).start(0)
    match.play(0, "resign")
    assert match.to_act == (1,)
    assert played(match).result.places[0] == 3


def test_a_games_own_resign_wins():
    own = tk.action("resign")(lambda table, seat: table.score(seat, 1))
    source = sketch(phases=[tk.Phase("play", [own])], win_condition=lambda table: None)
    (match := tk.load(source).start(0)).play(0, "resign")
    assert (match.scores, match.result) == ((1, 0), None)


@pytest.mark.parametrize("step_passes", [True, False])
def test_after_a_seat_resigns_its_triggers_run_and_the_very_next_seat_plays(step_passes):
    def give_up(table, seat):
        table.eliminate(seat)
        table.move(table["hand", seat], table["pile"])

    def end_turn(table):
        if step_passes:
            table.pass_turn()

    wait = tk.action("wait")(lambda table, seat: step_passes or table.pass_turn())
    source = sketch(
        game=tk.About("sketch", seats=3, resigning=give_up),
        phases=[tk.Step(deal), tk.Phase("play", [wait]), tk.Step(end_turn, then="play")],
        triggers=[tk.on_enter("pile")(lambda table: table.score(2, 1))],
    )
    (match := tk.load(source).start(0)).play(0, "resign")
    assert (match.to_act, match.scores) == ((1,), (0, 0, 3))
