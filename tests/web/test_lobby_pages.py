"""The pages around a match, in Chromium: the lobby, the ways back to a seat, and the scores."""

import random
import re

from playwright.sync_api import expect

from tests.web.guests import Guest, host_of, party, play_out

TOPICS = "Your own topics"


def hosting(site, phone, game, **setup):
    return phone(site).enter(host := host_of(site, game, **setup)), Guest(site, host.code)


def test_a_name_that_is_typed_is_seated_by_start(site, phone):
    ann, watcher = hosting(site, phone, "goofspiel")
    ann.page.get_by_label("Your name").fill("Ann")
    ann.tap("Start with 1 more bot")
    assert watcher.wait_for(lambda guest: guest.match).names[0] == "Ann"


def test_a_topic_that_is_too_long_is_refused_at_every_start_and_after_a_reload(site, phone):
    ann, watcher = hosting(site, phone, "compatibility")
    ann.sit("Ann").page.get_by_text(TOPICS).tap()
    ann.page.get_by_label(TOPICS).fill(text := "Tea\n" + "long" * 60)
    for _ in range(2):
        ann.tap("Start", exact=False)
        expect(ann.page.get_by_role("alert")).to_contain_text("longer than 200")
        ann.tap("Start", exact=False)
        expect(ann.page.get_by_role("alert")).to_contain_text("longer than 200")
        ann.page.reload()
        expect(ann.page.get_by_label(TOPICS)).to_have_value(text)
    assert watcher.look().table["match"] is None


def test_a_deck_list_that_was_refused_stays_to_be_put_right_and_holds_up_the_start(site, phone):
    ann, watcher = hosting(site, phone, "anthill")
    ann.sit("Ann").page.get_by_text("Bring your own deck list").tap()
    field = ann.page.get_by_label("Bring your own deck list")
    field.fill("10 Betle")
    ann.page.reload()
    expect(ann.page.get_by_text("not saved, so not used")).to_be_visible()
    ann.tap("Start", exact=False)
    expect(ann.page.get_by_role("alert")).to_contain_text("did you mean 'Beetle'")
    assert watcher.look().table["match"] is None
    field.fill("10 Beetle")
    ann.tap("Start", exact=False)
    expect(ann.page.locator(".hand .card").first).to_be_visible()
    assert all(label.startswith("Beetle") for label in ann.labels(".hand .card"))


def test_a_pasted_list_loses_its_numbers_and_outlasts_a_reload_and_another_game(site, phone):
    ann, _ = hosting(site, phone, "compatibility")
    ann.page.get_by_text(TOPICS).tap()
    ann.page.get_by_label(TOPICS).fill("1. Christmas\n\n2) 101 dogs")
    ann.page.reload()
    ann.page.get_by_label(TOPICS).press("End")
    ann.page.get_by_label(TOPICS).press("Space")
    ann.page.get_by_label(TOPICS).blur()
    for game in ("Hearts", "Compatibility"):
        ann.page.get_by_role("combobox", name="Game").select_option(game)
        expect(ann.page.get_by_role("heading", level=1)).to_have_text(game)
    expect(ann.page.get_by_label(TOPICS)).to_have_value("Christmas\n101 dogs")


def test_a_pasted_link_is_a_code_and_back_closes_rules_that_are_in_players_words(site, phone):
    host = host_of(site, "compatibility", options={"double_up": True, "topics": ["Tea"]})
    ann = phone(site).open()
    ann.page.get_by_label("Have a code?").fill(f" {host.table['link']}?tv ")
    ann.tap("Join")
    ann.tap("Rules")
    rules = ann.page.get_by_role("dialog")
    expect(rules).to_contain_text("With double up")
    assert not re.search(r"=|_|\bpath|folder|CSV", rules.inner_text())
    ann.page.go_back()
    expect(rules).to_be_hidden()
    expect(ann.button("Sit down")).to_be_visible()


def test_two_flat_phones_come_back_by_a_word_and_by_asking_the_other(site, phone):
    ann, bo = party(site, "goofspiel", names=["Ann", "Bo"])
    ann.leave()
    bo.leave()
    new_ann, new_bo = phone(site).open(ann.code), phone(site).open(ann.code)
    new_ann.tap("Ask for a seat")
    new_ann.tap("Ask for Ann's seat")
    expect(new_ann.page.get_by_text("Nobody is here to let you in")).to_be_visible()
    # Closing the sheet steps back in history, which would abort a reload that began meanwhile.
    new_ann.page.wait_for_function("() => !history.state?.isSheet")
    new_ann.page.reload()
    new_bo.open(f"{bo.code}#{bo.table['word']}")
    new_bo.tap("Allow")
    expect(new_ann.page.locator(".own h2")).to_contain_text("Ann")
    new_ann.tap("Players")
    expect(new_ann.button("End the match")).to_be_visible()
    assert "#" not in new_bo.page.url


def test_a_series_is_tallied_and_an_earlier_match_can_be_stepped_through(site, phone):
    guests = party(site, "goofspiel", names=["Ann", "Bo"], best_of=3)
    play_out(guests, random.Random(1))
    wins = guests[0].table["series"]["wins"]
    guests[0].ask("start").ask("set_clock", seconds=600)
    bo = phone(site).enter(guests[1])
    expect(bo.page.get_by_role("timer")).to_have_text(re.compile(r"(10|[5-9]):\d\d"))
    bo.tap(f"Best of 3 Ann {wins[0]} Bo {wins[1]}")
    bo.page.get_by_role("link", name="Replay match 1").tap()
    bo.page.get_by_label("Side").select_option("Ann")
    expect(bo.page.locator(".own h2")).to_contain_text("Ann")
    bo.tap("Next move")
    expect(bo.page.locator(".stepper")).to_contain_text("1 / 26")
    bo.page.get_by_role("slider").fill("26")
    expect(bo.page.locator(".outcome")).to_contain_text("Ann" if wins[0] else "Bo")
