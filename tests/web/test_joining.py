"""Latecomers, the topics that players add, and what goes with a seat that changes hands."""

import json
import random
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import tablekit
from tests.web.guests import Guest, Refused, host_of, party, play_out, save_of

NAMES = ("Ann", "Bo")


def test_a_latecomer_asks_for_the_next_match_and_the_table_grows_for_it(site, phone):
    ann, bo = party(site, "goofspiel", names=NAMES)
    host, cy = phone(site).enter(ann.again()), phone(site).open(ann.code)
    cy.tap("Ask for a seat")
    cy.page.get_by_label("Your name").fill("Cy")
    cy.tap("Play the next match")
    expect(host.page.locator(".notice")).to_contain_text("Cy would like to play the next match")
    play_out([ann, bo], random.Random(1))
    assert ann.ask("start").names == ["Ann", "Bo", "Cy"]
    expect(cy.page.locator(".hand .card").first).to_be_visible()


def test_players_add_topics_that_nobody_else_is_sent(site, phone):
    ann = host_of(site, "compatibility", seats=2, options={"rounds": 1}).ask("sit", name="Ann")
    bo = Guest(site, ann.code).ask("sit", name="Bo")
    page = phone(site).enter(bo.again())
    page.page.get_by_text("Add topics in secret").click()
    page.page.get_by_label("Add topics").fill("Wet socks")
    page.tap("Save")
    ann.wait_for(lambda each: each.table["added"])
    assert ann.table["added"] == {"topics": {"own": [], "count": 1}}
    assert "Wet socks" not in json.dumps(ann.frames)
    assert "Wet socks" in json.dumps(ann.ask("start").scene)
    play_out([ann, bo], random.Random(1))
    assert (save_of(ann.look()).is_success, save_of(bo.look()).is_success) == (False, True)


def test_only_a_player_adds_and_only_what_the_game_takes(site):
    ann = host_of(site, "compatibility").ask("sit", name="Ann")
    with pytest.raises(Refused, match="sit down first"):
        Guest(site, ann.code).ask("add", option="topics", words=["Rain"])
    with pytest.raises(Refused, match="cannot add to"):
        ann.ask("add", option="pictures", words=["Rain"])
    with pytest.raises(Refused, match="200"):
        ann.ask("add", option="topics", words=["Rain" * 100])


@pytest.mark.parametrize(("name", "is_same"), [("Cy", False), ("ann", True)])
def test_only_its_own_player_gets_the_hosting_and_the_word_with_a_seat(site, name, is_same):
    ann, bo = party(site, "goofspiel", names=NAMES)
    ann.gone(bo)
    new = Guest(site, ann.code).ask("sit", name=name, seat=0)
    bo.ask("give", seat=0, claim=bo.look().table["claims"][0]["claim"])
    table = new.look().table
    assert (table["seat"], table["is_host"]) == (0, is_same)
    assert (table["word"] == ann.table["word"]) == is_same


def test_guests_see_the_series_and_the_clock_and_a_series_stays_with_its_game(site, phone):
    ann = host_of(site, "goofspiel", best_of=5).ask("set_clock", seconds=30)
    settings = phone(site).open(ann.code).page.locator(".settings")
    expect(settings).to_have_text("Best of 5 · 30 seconds for a move")
    assert ann.ask("set_up", game="hearts").table["series"] is None


def test_a_series_is_not_ended_without_asking(site, phone):
    guests = party(site, "goofspiel", best_of=3)
    play_out(guests, random.Random(1))
    ann, asked = phone(site).enter(guests[0]), []
    ann.page.on("dialog", lambda question: (asked.append(question.message), question.dismiss()))
    ann.tap("Lobby")
    assert asked == ["End this series for everyone?"]
    assert guests[1].look().table["match"] == 1


def test_the_page_needs_nothing_that_a_television_of_2023_lacks():
    too_new = r"\.findLast|\.to(Sort|Revers)ed|structuredClone|color-mix|:has\(> \.match|[02-9]cq"
    client = Path(tablekit.__file__).parent / "web" / "client"
    files = [*client.rglob("*.js"), *client.rglob("*.css")]
    assert [each.name for each in files if re.search(too_new, each.read_text("utf-8"))] == []
