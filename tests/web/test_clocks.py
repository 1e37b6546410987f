"""Nobody who is idle holds a table up."""

import json
import time

import pytest

from tests.web.guests import Guest, Refused, party, said, save_of
from tests.web.servers import until


def test_a_bot_finishes_the_turn_of_whoever_runs_out_of_time_with_ordinary_moves(site):
    ann, bo = party(site, "compatibility", seats=2, options={"track": [3], "rounds": 1})
    for move in ("pick owl", "pick cat", "pick dog", "lock"):
        ann.play(move)
    assert ann.match["clocks"] is None
    ann.ask("set_clock", seconds=1)
    assert (ann.match["clocks"]["seconds"], ann.match["clocks"]["left"][0]) == (1, None)
    bo.wait_for(lambda guest: guest.match["result"])
    assert said(ann).count("Person 2 ran out of time, so a bot moved") == 1
    header, *lines = map(json.loads, save_of(ann).text.splitlines())
    assert header["players"][1]["bot"] is None
    assert [(line["seat"], "by" in line) for line in lines[4:]] == [(1, False)] * 4


def test_clocks_stand_still_while_every_player_is_away(site):
    ann, bo = party(site, "goofspiel")
    television = Guest(site, ann.code)
    bo.gone(television)
    ann.ask("set_clock", seconds=1).gone(television)
    room = site.registry.rooms[ann.code]
    until(lambda: not room.bots.is_busy)
    before = television.look().match["revision"]
    time.sleep(1.2)
    assert (television.look().match["revision"], room.bots.is_busy) == (before, False)
    ann.again().wait_for(lambda guest: guest.match["revision"] > before)


def test_a_bot_moves_for_someone_who_is_connected_only_once_they_have_had_their_time(site):
    ann, _ = party(site, "goofspiel")
    with pytest.raises(Refused, match=r"give Person 2 another \d+ seconds"):
        ann.ask("move_for", seat=1)


def test_the_host_has_a_bot_move_for_anyone_and_a_player_for_the_host_alone(serve):
    ann, bo, cy = party(serve(dawdling=0), "goofspiel", seats=3)
    with pytest.raises(Refused, match="only the host"):
        bo.ask("move_for", seat=2)
    bo.ask("move_for", seat=0)
    ann.ask("move_for", seat=2).wait_for(lambda guest: guest.match["revision"] == 2)
    assert "Person 1 had a bot move for Person 3" in said(cy)
    with pytest.raises(Refused, match="not waiting for anyone in that seat"):
        ann.ask("move_for", seat=2)
    bo.look().play("bid 1")
    assert len(cy.look().legal) == 12


@pytest.mark.parametrize("seconds", [0, -1, 86_401])
def test_a_time_that_makes_no_sense_is_refused(site, seconds):
    with pytest.raises(Refused, match="1 to 86,400 seconds"):
        party(site, "goofspiel")[0].ask("set_clock", seconds=seconds)
