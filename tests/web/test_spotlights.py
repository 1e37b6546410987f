"""What is on a small phone's screen at the moments that games are about."""

import pytest
from playwright.sync_api import expect

from tablekit.loading.discovery import installed
from tablekit.web.rooms.catalogue import Catalogue
from tests.web.guests import party
from tests.web.servers import in_thread
from tests.web.staging import staged, tap_until

SMALL = {"viewport": {"width": 375, "height": 553}, "has_touch": True, "is_mobile": True}
WHOLE = ".spotlight:not(:has(.waiting))"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A server with the installed games alone, since a toy has the name of one."""
    with in_thread(tmp_path_factory.mktemp("data"), Catalogue(installed().plugins)) as running:
        yield running


def has_rows(count):
    return lambda line: line.spotlight and len(line.spotlight.rows) >= count


def preferring(*actions):
    return lambda legal: next((move for move in legal if move.action in actions), None)


def latest(guest, kind):
    lines = [x for frame in guest.look().frames for m in frame.get("moments", ()) for x in m["log"]]
    return [line for line in lines if line["kind"] == kind]


def test_a_showdown_names_and_marks_the_winning_hand(site, phone):
    ann = phone(site, SMALL)
    staged(site, ann, "holdem", has_rows(4), seats=4, choose=preferring("check", "call"))
    shown = tap_until(ann, WHOLE)
    expect(shown.locator(".won")).to_contain_text("A flush, jack high")
    expect(shown.locator(".marked")).to_have_count(5)
    expect(shown).to_be_in_viewport(ratio=1)
    assert shown.locator(".spread .card").first.bounding_box()["width"] > 55
    ann.tap("Next")
    expect(shown).to_have_count(0)


def test_the_show_counts_a_hand_beside_the_starter_a_step_at_a_time(site, phone):
    ann = phone(site, SMALL)
    staged(site, ann, "cribbage", has_rows(3))
    ann.page.clock.install(time=0)
    ann.page.clock.pause_at(1)
    shown = tap_until(ann, ".spotlight:has(.rows > li:nth-child(3))")
    expect(shown.locator("figcaption")).to_have_text("starter")
    tap_until(ann, ".spotlight:has(.rows > li:nth-child(3).waiting):has(.spread .marked)")
    expect(shown.locator(".spread .marked")).to_have_count(2)
    expect(shown.locator(".total")).to_be_hidden()
    tap_until(ann, WHOLE)
    expect(shown.locator(".rows p")).to_have_text(["Fifteen 2", "Fifteen 4", "A run of four"])
    expect(shown.locator(".total")).to_have_text("Total 8")
    expect(shown).to_be_in_viewport(ratio=1)


def test_an_exchange_is_shown_to_its_two_seats_as_private_and_to_nobody_else(site, phone):
    ann = phone(site, SMALL)
    guests = staged(site, ann, "president", lambda line: " paid " in line.text)
    shown = tap_until(ann, ".private")
    expect(shown).to_contain_text("Only for you")
    told = [[line["text"] for line in latest(guest, "whisper")] for guest in guests]
    assert told.count([shown.locator("h2").inner_text()]) == 2
    paid = latest(guests[0], "whisper")[0]["spotlight"]["large"][0]["cards"]
    expect(shown.locator(".label")).to_have_text([card["label"] for card in paid])
    ann.page.reload()
    expect(shown).to_be_visible()


def test_last_reveal_has_the_winners_too(site, phone):
    ann, options = phone(site, SMALL), {"track": "2"}
    staged(site, ann, "compatibility", lambda x: "finish" in x.text, 4, options, min)
    expect(tap_until(ann, ".final .why")).to_contain_text("the finish")
    ann.tap("Last reveal")
    for team in ("Ann & Cy", "Bo & Di"):
        tap_until(ann, f".verdict:has-text('{team}')")


def test_an_ask_is_a_picture_at_the_player_who_made_it(site, phone):
    ann = phone(site, SMALL)
    staged(site, ann, "go-fish", lambda line: line.text.startswith("Cy asked Ann"), seats=3)
    bubble = tap_until(ann, ".call[data-by='2']:has(.card)")
    expect(bubble.locator(".token")).to_have_text("A")
    box, plate = bubble.bounding_box(), ann.page.locator("[data-seat='2'] .plate").bounding_box()
    assert abs(box["y"] - plate["y"] - plate["height"]) < 5
    expect(bubble).to_be_in_viewport(ratio=1)


def test_all_in_is_confirmed(site, phone):
    mover = next(guest for guest in party(site, "holdem") if guest.legal)
    ann = phone(site, SMALL).enter(mover)
    ann.tap("All in")
    expect(ann.button("Cancel")).to_be_visible()
    expect(ann.page.locator(".match")).to_have_attribute("data-revision", "0")
    ann.tap("All in")
    expect(ann.page.locator(".latest")).to_contain_text("all in")
