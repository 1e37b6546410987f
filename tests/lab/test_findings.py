import pytest

from tablekit.lab.reports.figures import figures
from tablekit.lab.reports.outline import headlines
from tests.lab.trials import simulated
from tests.toys import TOYS

NO_CHEATING = "it was never legal to play `cheat`."


def found(*args, **keywords):
    """The findings, but for the one that every run of the rigged game has."""
    texts = figures(simulated(*args, **keywords))["findings"]
    return [text for text in texts if not text.endswith(NO_CHEATING)]


@pytest.mark.parametrize(
    "table",
    [{"seats": 2}, {"seats": 4}, {"players": "greedy,random"}, {"sweep": [{"one_in": 2}, {}]}],
)
def test_a_game_of_pure_luck_hardly_ever_has_a_finding(table):
    alarms = [seed for seed in range(30) if found(games=50, seed=seed, **table)]
    assert len(alarms) <= 1


def test_a_few_matches_prove_nothing_however_they_go():
    assert found(games=6, winner="first") == []


@pytest.mark.parametrize("games", [3, 6, 10])
@pytest.mark.parametrize(
    ("table", "denial"),
    [
        ({"winner": "first"}, "No clear edge in going first"),
        ({"winner": "last-seat"}, "No seat is clearly better"),
        ({"game": "couch-skeletons", "players": "greedy,random"}, "No clear difference"),
    ],
)
def test_a_clean_sweep_is_never_called_no_difference(table, denial, games):
    said = " ".join(each.text for each in headlines(simulated(games=games, **table)))
    assert "wins 100%" in said and denial not in said


def test_a_sweep_of_what_the_rules_never_read_says_so():
    said = headlines(simulated(sweep=[{"ace": "One"}, {"ace": "Won"}], games=40))
    assert any("Do the rules read" in each.text for each in said)


def test_going_first_is_whoever_moved_first_and_not_the_first_seat():
    assert found(winner="first") == [
        "Going first wins 100% (likely 98.1 to 100.0%), where 50% would be fair."
    ]


def test_a_favoured_seat_is_named_and_going_first_is_not_blamed():
    (text,) = found(winner="last-seat")
    assert text.startswith("Seat p2 wins 100%")


def test_a_card_that_decides_the_match_is_named():
    assert found(winner="ace", games=600)[0].startswith("`show Ace` goes with winning")


def test_among_unequal_bots_the_better_bot_is_credited_and_not_its_cards():
    (text,) = found("couch-skeletons", "greedy,random", games=40)
    assert text.startswith("How one plays matters: greedy wins ")


def test_frequent_draws_stand_out():
    assert found(winner="nobody")[0].startswith("100% of matches end in a draw")


def test_a_game_with_little_to_choose_stands_out():
    assert found(rounds=4) == ["75% of moves were forced: there was no other."]


def test_an_action_that_is_never_legal_stands_out():
    assert figures(simulated())["findings"] == [f"In 200 matches, {NO_CHEATING}"]


def test_a_cooperative_game_is_told_how_often_it_is_won():
    (text,) = found(TOYS["ladders"], games=20)
    assert text.startswith("These bots win ")


def test_a_sweep_says_what_a_setting_changes_and_no_more():
    assert found(sweep=[{"rounds": 1}, {"rounds": 2}]) == [
        "The setting changes the length of a match: "
        "2.00 moves with rounds=1, and 4.00 moves with rounds=2."
    ]


def test_a_sweep_says_once_what_holds_at_every_setting():
    sweep = [{"one_in": 2}, {"one_in": 3}]
    assert found(sweep=sweep, winner="first") == [
        "At every setting, going first wins more than is fair."
    ]


def test_a_sweep_names_the_one_setting_that_is_unfair():
    changed, own = found(sweep=[{"winner": "luck"}, {"winner": "first"}])
    assert changed.startswith("The setting changes how often going first wins")
    assert own.startswith("With winner=first, going first wins 100%")
