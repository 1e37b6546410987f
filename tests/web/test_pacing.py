"""Bots and clocks wait while a moment is on show, and nobody taps a pass that is forced."""

from time import monotonic

import pytest
from playwright.sync_api import expect

from tests.web.guests import Refused, party
from tests.web.servers import until


def test_the_clock_starts_when_a_reveal_is_over_or_when_everyone_has_seen_it(serve):
    site = serve(watching=100)
    guests = party(site, "goofspiel", seats=2)
    guests[0].ask("set_clock", seconds=30)
    for guest in guests:
        guest.look().play(guest.legal[0])

    def left():
        return guests[0].look().match["clocks"]["left"][0]

    *pauses, _ = guests[0].look().match["moments"]
    beats = [sum(x["spotlight"]["beats"]) for m in pauses for x in m["log"] if x["spotlight"]]
    shown_for = sum(beats) + sum(moment["seconds"] for moment in pauses)
    assert 100 * shown_for - 60 < left() - 30 <= 100 * shown_for
    guests[0].ask("seen", revision=guests[0].match["revision"])
    assert left() > 30
    guests[1].ask("seen", revision=guests[1].look().match["revision"])
    assert left() <= 30


def test_bots_wait_until_a_moment_has_been_seen(serve):
    site = serve(watching=100)
    (ann,) = party(site, "old-maid", people=1, seats=2)
    room = site.registry.rooms[ann.code]
    ann.play(ann.legal[0])
    assert room.pacing.until > monotonic() and not room.bots.is_busy
    assert ann.look().match["revision"] == 1
    ann.ask("seen", revision=1).wait_for(lambda guest: guest.match["revision"] == 2)


def test_the_table_passes_for_the_only_person_when_they_can_do_nothing_else(serve):
    site = serve(before_passing=0)
    (ann,) = party(site, "president", people=1, options={"hands": "1"})
    room = site.registry.rooms[ann.code]

    def has_been_passed_for():
        play = room.play
        if plays := [move for move in play.match.copy().legal_moves(0) if move != "pass"]:
            ann.look().play(str(plays[0]))
        return (0, "pass") in play.match.history

    until(has_been_passed_for)


def test_whoever_is_out_can_skip_the_bots_moments(serve, phone):
    site = serve(watching=100)
    (ann,) = party(site, "holdem", people=1, seats=5, options={"hands": "12"})
    with pytest.raises(Refused, match="still playing"):
        ann.ask("skip_ahead")

    def is_out():
        if ann.look().legal:
            ann.play(min(ann.legal))  # All in.
        if not (is_gone := ann.scene["own"]["out"]):
            ann.ask("seen", revision=ann.match["revision"])
        return is_gone

    until(is_out)
    assert not ann.look().match["result"]
    watcher = phone(site).enter(ann)
    watcher.tap("Skip ahead")
    expect(watcher.page.locator(".outcome")).to_be_visible()
