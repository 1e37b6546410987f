"""Questions, sets, text, marks and resigning in Chromium, through the how-to's games."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.toys import EXAMPLES
from tests.web.fitting import SCREENS, misfits
from tests.web.guests import party
from tests.web.phones import play_on


@pytest.mark.parametrize("game", EXAMPLES)
def test_every_example_is_played_to_its_end_by_taps(site, phone, game):
    ann, rng = phone(site).enter(party(site, game, people=1)[0]), random.Random(1)
    play_on([ann], rng, taps=6)
    ann.wait_for_turn()
    assert misfits(ann.page, SCREENS["small"]) == []
    play_on([ann], rng)
    assert ann.is_over


def test_a_set_is_gathered_changed_and_confirmed_and_others_answer_out_of_turn(site, phone):
    first, second, third = party(site, "bluff")
    ann, bo = phone(site).enter(first), phone(site).enter(third)
    ann.wait_for_turn()
    names = ann.labels(".hand .card")
    for name in (*names[:3], names[1]):
        ann.tap(name)
    assert ann.labels(".chosen") == [names[0], names[2]]
    ann.tap(re.compile("^Lay "))
    expect(ann.page.locator(".hand .card")).to_have_count(len(names) - 2)
    expect(bo.page.locator(".prompt")).to_contain_text("You may answer")
    second.look().play("pass")
    bo.tap("Call")
    expect(ann.page.locator("#voice")).to_contain_text("Person 3 called cheat")


def test_typed_words_last_while_others_answer_and_stay_text(site, phone):
    first, *others = party(site, "captions")
    ann, words = phone(site).enter(first), "<b>Hoot</b> & {seat}"
    field = ann.page.get_by_role("textbox")
    field.fill(words)
    for guest in others:
        guest.look().play("write Something else")
    expect(ann.page.locator(".others .acting")).to_have_count(0)
    field.press("Enter")
    ann.tap(words, exact=False)
    expect(ann.page.locator(".middle .dimmed")).to_contain_text(words)


def test_a_player_resigns_from_the_list_of_players(site, phone):
    ann = phone(site).enter(next(each for each in party(site, "toll") if each.legal))
    ann.page.on("dialog", lambda question: question.accept())
    ann.tap("Players")
    ann.tap("Resign")
    expect(ann.page.locator("#voice")).to_contain_text("resigned")
