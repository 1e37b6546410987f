"""Finding a game in `tablekit list`."""

import json

import pytest

import tablekit
from tablekit import About, DeclarationError
from tablekit.loading.kinds import by_kind, facts_of
from tests.driving import run


def test_each_game_is_under_its_kind_with_its_players_minutes_and_age():
    groups = {group.split("\n")[0]: group for group in run("list").stdout.split("\n\n")}
    assert next(iter(groups)) == "For the family"
    assert "Hearts, 4 players, 45 minutes, age 8+" in groups["Trick-taking"]


def test_with_seats_it_shows_only_what_that_many_can_play():
    names = [game["name"] for game in json.loads(run("list", "--seats", 5, "--json").stdout)]
    assert names == [game.name for game in tablekit.games() if 5 in game.seats]
    assert "crazy-eights" in names and "hearts" not in run("list", "--seats", 5).stdout.split()
    assert run("list", "--seats", 99).stdout == "No installed game is for 99.\n"


def test_the_usual_kinds_come_first_then_new_ones_then_games_of_no_kind():
    kinds = {"a": "", "b": "dice", "c": "solo", "d": "family"}
    games = [About(name, seats=2, kind=kind) for name, kind in kinds.items()]
    assert list(by_kind(games)) == ["For the family", "On your own", "Dice", "Other games"]
    assert facts_of(games[0]) == "2 players"


@pytest.mark.parametrize("fact", [{"minutes": "20"}, {"minutes": (10, 20)}, {"age": 0}])
def test_minutes_and_age_are_whole_numbers(fact):
    with pytest.raises(DeclarationError, match="must be a whole number"):
        About("mine", seats=2, **fact)
