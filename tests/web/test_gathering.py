"""Moves wait for each other only on a busy server."""

import asyncio
import random

from tablekit.web.rooms import gathering
from tablekit.web.rooms.gathering import BUSY, Gathering
from tests.web.guests import party, play_out, save_of


def test_a_move_waits_only_while_many_tables_are_moving():
    now = 10.0
    moves = Gathering(lambda: now)

    async def held_among(tables):
        waits = [asyncio.create_task(moves.wait(str(table))) for table in tables]
        await asyncio.sleep(0)
        held = sum(not each.done() for each in waits)
        await asyncio.gather(*waits)
        return held

    assert asyncio.run(held_among([0, 1] * BUSY)) == 0
    assert asyncio.run(held_among(range(BUSY + 2))) == 3
    now += 0.9
    assert asyncio.run(held_among([0])) == 1
    now += 2
    assert asyncio.run(held_among([0])) == 0


def test_a_match_is_played_and_stored_whole_on_a_busy_server(site, monkeypatch):
    monkeypatch.setattr(gathering, "BUSY", 1)
    guests = party(site, "goofspiel")
    play_out(guests, random.Random(1))
    assert len(save_of(guests[0]).text.splitlines()) == 1 + 26
