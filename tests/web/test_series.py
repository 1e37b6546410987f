"""A best-of, the evening's score, and the matches that have been played."""

import json
import random
from io import StringIO

import pytest

import tablekit
from tablekit.core.players import Player
from tablekit.driver.driver import Driver
from tablekit.driver.replay import replayed
from tablekit.saves.reading import read
from tests.web.guests import Decoder, Refused, fetch, host_of, log_of, party, play_out, save_of
from tests.web.servers import in_thread


def won_by(winner, loser):
    """Goofspiel, in which one bids just above the other in all rounds but one."""
    for bid in range(1, 14):
        winner.look().play(f"bid {bid % 13 + 1}")
        loser.look().play(f"bid {bid}")
    return winner.look().table


def tally(table):
    return table["series"]["wins"], table["series"]["winners"]


def test_a_series_goes_on_over_a_restart_until_it_is_decided_and_then_another_begins(tmp_path):
    with in_thread(tmp_path) as site:
        ann, bo = party(site, "goofspiel", best_of=3)
        assert tally(won_by(ann, bo)) == ([1, 0], [])
        assert tally(won_by(bo, ann.ask("start"))) == ([1, 1], [])
        prize = ann.ask("start").scene
    with in_thread(tmp_path, port=site.port):
        ann, bo = ann.again(), bo.again()
        assert ann.scene == prize
        assert tally(won_by(bo, ann)) == ([1, 2], [1])
        saved = read(StringIO(save_of(ann, 3).text))
        driver = replayed(saved, saved.load_game())
        assert (saved.over, driver.series.wins) == (True, [1, 2])
        assert list(driver.match.result.scores) == bo.match["result"]["scores"]
        assert not read(StringIO(save_of(ann, 2).text)).over
        assert tally(ann.ask("start").table) == ([0, 0], [])


def test_the_seed_of_a_series_is_kept_back_while_it_has_deals_to_come(site):
    ann, bo = party(site, "goofspiel", best_of=3)
    won_by(ann, bo)
    assert "next deals" in save_of(bo).json()["reason"]
    ann.ask("lobby")
    assert bo.look().table["notice"] == "Person 1 ended the series."
    assert tablekit.resume(StringIO(save_of(bo).text)).result.winners == (0,)


@pytest.mark.parametrize("best_of", [0, -3, 100, "3", 2.5])
def test_a_series_of_no_sensible_length_is_refused(site, best_of):
    with pytest.raises(Refused, match=r"best.of"):
        host_of(site, "hearts", best_of=best_of)


def test_the_evenings_wins_are_counted_across_games_and_every_match_stays_listed(site):
    ann, bo = party(site, "goofspiel", names=["Ann", "Bo"])
    won_by(bo, ann)
    ann.ask("lobby").ask("set_up", game="couch-skeletons", options={"patience": 4}).ask("start")
    play_out([ann, bo], random.Random(1))
    winners = ann.match["result"]["winners"]
    wins = {each["name"]: each["wins"] for each in bo.table["evening"]}
    assert wins == {"Ann": 0 in winners, "Bo": 1 + (1 in winners)}
    listed = fetch(site, f"api/tables/{ann.code}/matches").json()
    assert [each["outcome"]["title"] for each in listed] == ["Goofspiel", "Couch Skeletons"]


def test_a_finished_match_is_looked_through_as_its_seat_saw_it_and_no_other_is(site):
    ann, bo = party(site, "goofspiel")
    route = f"api/tables/{ann.code}/matches/1?seat="
    assert fetch(site, f"{route}1").status_code == 404
    won_by(ann, bo)
    whole = Decoder().whole
    steps = [whole({"type": "match", **s}) for s in fetch(site, f"{route}1").json()["steps"]]
    seen = [frame for frame in bo.frames if frame["type"] == "match"]
    assert all(steps[frame["revision"]]["moments"] == frame["moments"] for frame in seen)
    assert (len(steps), log_of(steps)) == (27, log_of(seen))
    assert fetch(site, f"{route}2").status_code == 400


def test_bots_play_a_series_as_they_do_in_the_terminal(site):
    (ann,) = party(site, "goofspiel", people=1, bot="easy", seed=5, best_of=3)
    while not ann.table["series"]["over"]:
        ann.wait_for(lambda guest: guest.legal or guest.match["result"])
        ann.play(ann.legal[0]) if ann.legal else ann.table["series"]["over"] or ann.ask("start")
    header, *lines = map(json.loads, save_of(ann, ann.match["number"]).text.splitlines())
    players = tuple(Player(**each) for each in header["players"])
    driver, moves = Driver(tablekit.load("goofspiel"), 5, players, 3), []
    while not driver.over:
        if driver.match.result:
            driver.next_match()
        driver.apply(0, driver.match.legal_moves(0)[0])
        moves.append(driver.apply(1, driver.job(1)()).move)
    assert len(moves) > 13
    assert [line["move"] for line in lines if line["seat"] == 1] == moves
