"""Solitaire: any move is taken back, even from a dead end, and a deal can be tried again."""

from io import StringIO

import pytest
from playwright.sync_api import expect

import tablekit as tk
from tests.web.fitting import SCREENS, misfits
from tests.web.guests import Guest, Refused, party, save_of
from tests.web.servers import in_thread


def test_a_draw_and_a_loss_are_taken_back_and_the_same_deal_comes_again(site, phone):
    (guest,) = party(site, "klondike")
    ann = phone(site).enter(guest.again())
    dealt = ann.labels(".felt .card")
    ann.tap("Draw")
    ann.tap("Take back")
    expect(ann.page.locator("[data-stack=waste] .card")).to_have_count(0)
    guest.look().play("draw").play("resign")
    expect(ann.page.locator(".final")).to_contain_text("1 move taken back")
    assert misfits(ann.page, SCREENS["small"]) == []
    ann.tap("Take back")
    expect(ann.button("Draw")).to_be_visible()
    assert guest.look().table["played"] == 0
    guest.play("resign")
    ann.tap("Same deal")
    guest.wait_for(lambda each: each.table["match"] == 2)
    expect(ann.button("Draw")).to_be_visible()
    assert ann.labels(".felt .card") == dealt
    saved = tk.resume(StringIO(save_of(guest).text))
    assert [move for _, move in saved.history] == ["draw", None, "draw", "resign", None, "resign"]


def test_a_loss_that_was_taken_back_stays_so_after_a_restart(tmp_path):
    with in_thread(tmp_path) as site:
        (ann,) = party(site, "freecell")
        ann.play("resign").ask("take_back", turn=ann.match["turn"]).leave()
    with in_thread(tmp_path) as site:
        ann = Guest(site, ann.code, ann.token)
        assert (ann.table["played"], ann.match["result"], bool(ann.legal)) == (0, None, True)


def test_a_game_against_the_house_is_not_solitaire(site):
    (ann,) = party(site, "blackjack", seats=1)
    ann.play("resign")
    with pytest.raises(Refused, match="over"):
        ann.ask("take_back", turn=ann.match["turn"])
    with pytest.raises(Refused, match="only a finished game of solitaire"):
        ann.ask("start", same_deal=True)
