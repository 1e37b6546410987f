import json

import pytest

import tablekit
from tablekit.core.internal import sides_of
from tablekit.testing import Scenario
from tests.driving import run_here
from tests.games.hearing import why


def dealt(*wreckers, seats=5):
    roles = {f"role:{seat}": "Wrecker" if seat in wreckers else "Keeper" for seat in range(seats)}
    return Scenario(tablekit.load("wreckers", seats), roles)


def night(game, crew, dousing=()):
    game.play(*(f"choose p{seat + 1}" for seat in crew), *["aye"] * game.match.game.seats)
    for seat in crew:
        game.play("douse" if seat in dousing else "tend", seat=seat)
    return game


def matches_by_wreckers():
    found = {}
    for seed in range(60):
        match = tablekit.load("wreckers").start(seed)
        found[tuple(s for s, side in enumerate(sides_of(match)) if side == "wreckers")] = match
    return found


@pytest.mark.parametrize(("seats", "wreckers"), [(5, 2), (6, 2), (7, 3), (8, 3), (9, 3), (10, 4)])
def test_the_wreckers_see_each_other_and_a_keeper_sees_only_their_own_role(seats, wreckers):
    match = tablekit.load("wreckers", seats).start(1)
    seen = [sum(map(all, match.view(seat).every("role"))) for seat in range(seats)]
    assert seen == [wreckers if side == "wreckers" else 1 for side in sides_of(match)]
    assert sides_of(match).count("wreckers") == wreckers


def test_a_keepers_view_is_the_same_whoever_the_wreckers_are():
    views = []
    for wreckers, match in matches_by_wreckers().items():
        if 0 not in wreckers and {1, 2} & set(wreckers):
            for move in ["choose p2", "choose p3", *["aye"] * 5]:
                match.play(match.to_act[0], move)
            for seat in (1, 2):
                match.play(seat, "douse" if seat == min(wreckers) else "tend")
            views.append((match.view(0), match.pauses(0), match.view(None)))
    assert len(views) == 5
    assert all(each == views[0] for each in views)


def test_a_keeper_cannot_douse_the_lamp():
    game = dealt(1, 2).play("choose p1", "choose p2", *["aye"] * 5)
    assert (game.legal(0), game.legal(1)) == (["tend"], ["tend", "douse"])


def test_after_two_both_douse_it_every_sample_has_them_for_the_wreckers():
    match = night(dealt(1, 2), [1, 2], dousing=[1, 2]).match
    assert {sides_of(match.sample(0, seed)) for seed in range(30)} == {sides_of(match)}


def test_a_tied_vote_turns_the_crew_down_and_five_in_a_row_lose():
    game = dealt(1, 2, seats=6)
    for _ in range(5):
        game.play("choose p1", "choose p2", *["aye", "nay"] * 3)
    assert game.result.winners == (1, 2)
    assert why(game.match) == "Five crews in a row were turned down."


def test_three_bright_nights_win_and_all_roles_are_then_shown():
    game = dealt(3, 4)
    for crew in ([0, 1], [0, 1, 2], [0, 1]):
        assert game.match.view(None).sides == ()
        night(game, crew)
    view = game.match.view(None)
    assert game.result.winners == (0, 1, 2)
    assert [role.name for (role,) in view.every("role")] == ["Keeper"] * 3 + ["Wrecker"] * 2
    assert "The keepers won" in tablekit.describe(view)


def test_the_fourth_night_takes_two_with_seven_players():
    game = dealt(0, 1, 2, seats=7)
    for crew, dousing in ([0, 3], [0]), ([0, 3, 4], [0]), ([3, 4, 5], []), ([0, 3, 4, 5], [0]):
        night(game, crew, dousing)
    assert [game.cards(f"nights:{n}") for n in (2, 4)] == [["Dark"], ["Bright"]]


def test_a_keeper_leaves_known_wreckers_off_the_crew():
    game = night(dealt(2, 3), [2, 3], dousing=[2, 3])
    for _ in range(3):
        game.play(tablekit.suggest(game.match, 1, "normal", 1))
    assert game.match.view(None).counters.every("crew") == [True, True, False, False, True]


def test_a_report_says_how_often_each_side_wins_and_takes_no_win_for_shared():
    words = ("simulate", "wreckers", "--players", "random", "--games", 6, "--seed", 1, "--jobs", 1)
    sides = json.loads(run_here(*words, "--json").stdout)["sides"]
    assert sides["keepers"] + sides["wreckers"] == pytest.approx(1, abs=0.001)
    assert "shared win" not in run_here(*words).stdout
