"""Hints during a match, and the coach's advice after it."""

import pytest
from playwright.sync_api import expect

from tests.driving import run
from tests.web.guests import Refused, fetch, party, said, save_of


def hinted(guest):
    guest.ask("hint", turn=guest.match["turn"])
    return guest.wait_for(lambda it: it.table["hint"]["suggestion"]).table["hint"]["suggestion"]


def test_a_hint_is_for_its_asker_alone_and_the_others_are_told(site):
    guests = party(site, "goofspiel", seats=2)
    assert hinted(guests[0])["move"] in guests[0].legal
    hinted(guests[0])
    assert said(guests[1]).count("Person 1 asked for a hint") == 1
    assert not any(frame.get("hint") for frame in guests[1].frames)


def test_only_the_host_turns_hints_off_and_only_a_seat_to_act_gets_one(site):
    host, guest = party(site, "couch-skeletons")
    idle, mover = (guest, host) if host.actions else (host, guest)
    with pytest.raises(Refused, match="until it is your turn"):
        idle.ask("hint", turn=idle.match["turn"])
    with pytest.raises(Refused, match="host"):
        guest.ask("set_hints", allowed=False)
    host.ask("set_hints", allowed=False)
    with pytest.raises(Refused, match="turned hints off"):
        mover.ask("hint", turn=mover.match["turn"])
    assert not any("hint" in line for line in said(idle))


def test_a_hint_lights_its_card_and_one_tap_follows_it(site, phone):
    guests = party(site, "couch-skeletons")
    ann = phone(site).enter(next(each for each in guests if each.actions))
    ann.tap("Hint")
    expect(ann.page.locator(".hand .card.hinted")).to_have_count(1)
    ann.tap("Do it")
    assert len(site.registry.rooms[guests[0].code].play.match.history) == 1


def test_every_replay_marks_a_blunder_and_shows_a_better_move(site, phone, tmp_path):
    (guest,) = party(site, "blackjack", seats=1, options={"hands": "1"})
    while guest.look().actions:
        guest.play("hit" if "hit" in guest.legal else guest.legal[0])
    (tmp_path / "save").write_bytes(save_of(guest).content)
    assert "“Hit” was costly. “Stand” was better." in run("replay", tmp_path / "save").stdout
    assert fetch(site, f"api/tables/{guest.code}/matches/1?advice").status_code == 400

    ann = phone(site).enter(guest)
    ann.page.get_by_role("link", name="Replay", exact=True).tap()
    ann.button("Costly move", exact=False).last.tap()
    expect(ann.page.locator(".coach")).to_contain_text("“Stand” was better")
    expect(ann.page.locator(".in-match .action-bar")).to_contain_text("Your turn")
