"""What must stay readable, and large enough to tap, on a small phone."""

import pytest
from playwright.sync_api import expect

from tablekit.loading.discovery import find
from tablekit.web.rooms.catalogue import Catalogue
from tests.web.guests import party
from tests.web.servers import until
from tests.web.test_grids import SMALL

GAME = """
import tablekit as tk

CREATURES = ["Standard Bearer", "Elk", "Owl", "Fox", "Hen"]
CARDS = [*map(tk.Card, CREATURES), tk.Card("Wings", text="Fly.")]

@tk.hookimpl
def tablekit_game():
    return tk.About("sample", seats=(2, 3))

@tk.hookimpl
def tablekit_decks():
    return [tk.Deck(CARDS, "stock")]

@tk.hookimpl
def tablekit_zones():
    return [
        tk.Zone("stock", shown=False),
        tk.Zone("field", per=tk.SEAT, seen_by=tk.EVERYONE, layout=tk.ROW),
        tk.Counter("on", None, per=tk.CARD, holds=tk.CARD),
    ]

def deal(table):
    table.move([table.card(card.name) for card in CARDS], table["field", 0])
    table.counters["on", table.card("Wings")] = table.card("Standard Bearer")

@tk.action()
def wait(table, seat):
    table.pass_turn()

@tk.hookimpl
def tablekit_phases():
    return [tk.Step(deal), tk.Phase("turn", [wait])]

@tk.hookimpl
def tablekit_win_condition():
    return lambda table: None
"""


@pytest.fixture
def sample(serve, tmp_path):
    (path := tmp_path / "sample.py").write_text(GAME, encoding="utf-8")
    return serve(catalogue=Catalogue({"sample": find(path)}))


def test_an_aura_lies_by_its_creature_and_shows_its_letter_clear_of_its_text(sample, phone):
    ann = phone(sample, SMALL).enter(party(sample, "sample", seats=2)[0])
    aura = ann.page.locator(".card[aria-label^=Wings]")
    expect(aura.locator(".counter b")).to_have_text("A")
    expect(aura.locator(".counter b")).to_be_in_viewport(ratio=1)
    drawing, marks = (aura.locator(each).bounding_box() for each in (".drawing", ".marks"))
    assert drawing["y"] + drawing["height"] <= marks["y"] + 0.5
    assert ann.labels(".own .card")[:2] == [
        "Standard Bearer, A",
        "Wings, Fly., on Standard Bearer A",
    ]


@pytest.mark.parametrize(("suit_at", "is_over"), [(100, True), (0, False)])
def test_a_side_seats_bubble_keeps_clear_of_the_trumps(site, phone, suit_at, is_over):
    script = """async y => {
        const main = document.querySelector("script[src]").src;
        const { bubble } = await import(new URL("table/calls.js", main));
        const line = { call: { words: "done", cards: [] } };
        const playback = { calls: new Map([[1, line]]), scene: {}, log: [] };
        const plate = { piece: { type: "plate" }, x: 0, y: 0, width: 85, height: 48 };
        const seat = { panel: { seat: 1 }, x: 290, y: 100, width: 85, parts: [plate] };
        const middle = { x: 92, y: 40, height: 300, parts: [{ x: 130, y, width: 60, height: 50 }] };
        const view = { room: { playback }, panels: [], em: 16 };
        return "bottom" in bubble(seat, view, { width: 375, height: 500 }, middle).props.style;
    }"""
    assert phone(site).open().page.evaluate(script, suit_at) == is_over


def test_bids_can_be_tapped_on_a_phone_held_sideways_and_a_dummy_on_a_small_one(site, phone):
    guests = party(site, "bridge", seed=2)
    first = site.registry.rooms[guests[0].code].play.match.to_act[0]
    ann = phone(site, SMALL | {"viewport": {"width": 667, "height": 320}}).enter(
        guests[first].again()
    )
    expect(ann.button("7NT")).to_be_in_viewport(ratio=1)
    assert ann.button("7NT").bounding_box()["width"] > 38

    for later, move in enumerate(["bid 1D", "pass", "pass", "pass", "play AH"]):
        guests[(first + later + (later == 4)) % 4].look().play(move)
    ann.page.set_viewport_size(SMALL["viewport"])
    dummy = ann.page.locator(f'[data-stack="hand:{(first + 2) % 4}"] .card:not(.back)')
    expect(dummy).to_have_count(13)
    until(lambda: dummy.last.bounding_box()["x"] - dummy.first.bounding_box()["x"] > 12 * 20)
