"""Wins and bests are kept from one evening to the next."""

import tablekit
from tablekit.core.players import Player
from tablekit.terminal.session import record
from tablekit.terminal.session.sitting import Sitting
from tests.driving import run


def goofspiel(*names):
    """The first plays the prize, and the second always the card under it."""
    players = [Player(name, "random" if name == "Bolt" else None) for name in names]
    sitting = Sitting.begin(tablekit.load("goofspiel"), players, 1)
    for bid in range(1, 14):
        for seat, card in enumerate((bid % 13 + 1, bid)):
            if not sitting.match.result:
                sitting.play(seat, sitting.match.parse(seat, f"bid {card}"))
    return sitting


def lone_team(misses, track="1,1,1"):
    game = tablekit.load("compatibility", 2, {"track": track})
    sitting = Sitting.begin(game, [Player("Ann"), Player("Bo")], 1)
    while not sitting.match.result:
        for seat, picture in enumerate(("cat", "dog" if misses > 0 else "cat")):
            for typed in picture, "lock":
                sitting.play(seat, sitting.match.parse(seat, typed))
        misses -= 1
    return sitting


def test_wins_are_counted_by_name_and_game_and_bots_are_left_out():
    assert record.news(goofspiel("Ann", "Bo").driver) == ""
    goofspiel("ann", "Bolt")
    assert record.news(goofspiel("Bo", "Ann").driver) == "Wins so far: Ann 2 of 3 and Bo 1 of 2."
    lone_team(0)
    out = " ".join(run("record", "goof").stdout.split())
    assert out.endswith("Goofspiel Ann won 2 of 3 Bo won 1 of 2")


def test_a_lone_teams_best_is_its_fewest_rounds_on_the_same_track():
    assert "Best to beat: a win in 3 rounds" in record.news(lone_team(2).driver)
    assert "Best to beat: a win in 3 rounds" in record.news(lone_team(4).driver)
    assert record.news(lone_team(1).driver).startswith("A new best: a win in 2 rounds")
    assert "a win in 6 rounds" in record.to_beat(lone_team(5, track="1").driver)


def test_a_damaged_line_costs_no_other(home):
    goofspiel("Ann", "Bo")
    with (home / "record.jsonl").open("ab") as file:
        file.write(b'\xff\n[]\n{"game": "goofs')
    goofspiel("Ann", "Bo")
    assert record.standings(record.finished()) == [("Ann", 2, 2), ("Bo", 0, 2)]
