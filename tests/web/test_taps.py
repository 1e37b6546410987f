"""What taps and drags mean, in Chromium."""

import pytest
from playwright.sync_api import expect

from tablekit.loading.discovery import find, installed
from tablekit.web.rooms.catalogue import Catalogue
from tests.web.guests import Refused, party
from tests.web.servers import in_thread
from tests.web.test_table import LAPTOP, centre, drag

TO_THE_TWO = (
    "draw, move 8D 6, move 4S 4, move 3D 4, move 5D 7, home AS, draw, draw, move 7S 4, move 6D 4, "
    "move 6S 3, move 5S 1, move JH 7, move 5C 4, move 7C 6, home AH, move 9C 5"
)
ROBBERS = """
import tablekit as tk

@tk.hookimpl
def tablekit_game():
    return tk.About("robbers", seats=3)

@tk.hookimpl
def tablekit_zones():
    return [tk.Zone("hand", per=tk.SEAT, seen_by=tk.OWNER)]

@tk.action(other=tk.OtherSeat(), says="{seat} stabbed {other}")
def stab(table, seat, other):
    table.pass_turn()

@tk.action(other=tk.OtherSeat(), says="{seat} robbed {other}")
def steal(table, seat, other):
    table.pass_turn()

@tk.hookimpl
def tablekit_phases():
    return [tk.Phase("play", [stab, steal])]

@tk.hookimpl
def tablekit_win_condition():
    return lambda table: None
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with in_thread(tmp_path_factory.mktemp("data"), Catalogue(installed().plugins)) as running:
        yield running


def card(page, label):
    return page.locator(".felt .card").filter(has=page.get_by_text(label, exact=True)).first


def test_a_card_that_also_fits_a_column_is_dragged_to_any_free_cell(site, phone):
    (ann,) = party(site, "freecell", seed=5)
    page = phone(site, LAPTOP).enter(ann).page
    drag(page, card(page, "8♥"), page.locator("[data-stack='cell:3']"))
    expect(page.locator("#voice")).to_contain_text("parked 8♥")


def test_a_card_that_also_fits_a_column_is_dragged_home(site, phone):
    (ann,) = party(site, "klondike", seed=17)
    for move in TO_THE_TWO.split(", "):
        ann.play(move)
    assert {"home", "move"} == {move.split()[0] for move in ann.legal if "2S" in move}
    page = phone(site, LAPTOP).enter(ann).page
    drag(page, card(page, "2♠"), card(page, "A♠"))
    expect(page.locator("#voice")).to_contain_text("sent 2♠ home")


def test_a_card_that_is_dropped_where_it_does_not_fit_goes_nowhere_else(site, phone):
    (ann,) = party(site, "klondike", seed=17)
    page = phone(site, LAPTOP).enter(ann).page
    drag(page, card(page, "8♦"), card(page, "J♥"))
    expect(page.get_by_role("alert")).not_to_be_empty()
    expect(page.locator("main")).to_have_attribute("data-revision", "0")


@pytest.mark.parametrize("delay", [0, 150])
def test_alone_at_a_table_every_quick_tap_on_the_stock_draws(site, phone, delay):
    (ann,) = party(site, "klondike", seed=17)
    page = phone(site).enter(ann).page
    stock = centre(page.locator("[data-stack=stock]"))
    for _ in range(6):
        page.touchscreen.tap(*stock)
        page.wait_for_timeout(delay)
    expect(page.locator("main")).to_have_attribute("data-revision", "6")


def test_like_actions_get_like_buttons(serve, phone, tmp_path):
    (source := tmp_path / "robbers.py").write_text(ROBBERS)
    site = serve(catalogue=Catalogue({"robbers": find(source)}))
    ann = phone(site).enter(party(site, "robbers")[0])
    expect(ann.page.locator(".action-bar button:not(.aside)")).to_have_text(["Stab", "Steal"])
    ann.tap("Steal")
    ann.tap("Person 3")
    expect(ann.page.locator(".latest")).to_contain_text("robbed Person 3")


def test_choices_are_only_for_the_seat_that_faces_them_now(site):
    ann, *_ = party(site, "hearts")
    for turn, tapped, reason in [
        ("1.9", [], "the table has changed"),
        ("1.0", [["card", "7H", "hand:1", 0]], "cannot be chosen now"),
        ("1.0", [["card"]], "of the wrong type"),
        ("1.0", [["card", "", "", 0]] * 401, "at most 400 taps"),
    ]:
        with pytest.raises(Refused, match=reason):
            ann.ask("choices", turn=turn, tapped=tapped)
