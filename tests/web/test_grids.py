"""A grid in Chromium, and on the wire."""

import json
import random

from playwright.sync_api import expect

from tests.web.guests import party
from tests.web.servers import until

SMALL = {"viewport": {"width": 375, "height": 553}, "has_touch": True, "is_mobile": True}


def dug(site, moves):
    """The guest who is to act, after some random moves of Burrows."""
    guests, rng = party(site, "burrows"), random.Random(1)
    for number in range(moves):
        guests[number % 2].play(guests[number % 2].any_move(rng))
    return guests[moves % 2].look()


def box(phone, spot):
    return phone.page.locator(f'[data-stack="field:{spot}"]').bounding_box()


def test_a_tile_is_placed_turned_where_it_would_lie_and_then_laid(site, phone):
    guest = dug(site, 0)
    ann = phone(site, SMALL).enter(guest)
    ann.tap_on(ann.page.locator(".hand .card[aria-label*='end']").first)
    ann.tap_on(ann.page.locator('[data-stack="field:G6"]'))
    tile = ann.page.locator('[data-stack="field:G6"] .spot')
    assert "rotate(180deg)" in tile.get_attribute("style")
    ann.tap("↻ Turn")
    assert "rotate(270deg)" in tile.get_attribute("style")
    ann.tap("Lay it")
    expect(ann.page.locator("#voice")).to_contain_text("at G6")
    assert site.registry.rooms[guest.code].play.match.history[0][1].endswith("G6 270")
    assert "rotate(270deg)" in tile.get_attribute("style")


def test_it_keeps_its_shape_zooms_pans_and_brings_each_new_tile_into_sight(site, phone):
    mover = dug(site, 20)
    ann = phone(site, SMALL).open(mover.code)
    expect(ann.page.locator(".mat .card")).to_have_count(21)
    hole, east, south = (box(ann, spot) for spot in ("F6", "G6", "F7"))
    assert (round(east["x"] - hole["x"] - hole["width"]), east["y"]) == (0, hole["y"])
    assert (round(south["y"] - hole["y"] - hole["height"]), south["x"]) == (0, hole["x"])

    pane, touch = ann.page.locator(".tiles").bounding_box(), ann.context.new_cdp_session(ann.page)
    x, y = pane["x"] + pane["width"] / 2, pane["y"] + pane["height"] / 2
    for kind, apart in [("Start", 20), ("Move", 40), ("Move", 60), ("End", 0)]:
        fingers = [{"x": x + way * apart, "y": y} for way in (-1, 1) if apart]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    pinched = box(ann, "F6")
    assert pinched["width"] > 1.4 * hole["width"]
    ann.page.mouse.move(x, y)
    ann.page.mouse.down()
    ann.page.mouse.move(x - 30, y, steps=3)
    ann.page.mouse.up()
    assert box(ann, "F6")["x"] < pinched["x"] - 15

    ann.page.locator(".tiles").evaluate("pane => pane.scrollTo(0, 0)")
    mover.play(move := site.registry.rooms[mover.code].play.match.legal_moves(0)[-1])
    expect(ann.page.locator(".mat .card")).to_have_count(22)
    new, pane = box(ann, move.split()[-2]), ann.page.locator(".tiles").bounding_box()
    for start, size in (("x", "width"), ("y", "height")):
        assert -1 < new[start] - pane[start] < pane[size] - new[size] + 1

    ann.page.mouse.wheel(0, 300)
    until(lambda: box(ann, "F6")["width"] < new["width"] - 5)


def test_late_in_a_match_no_update_or_answer_is_over_30_kb(site):
    mover, sizes = dug(site, 32), []

    def sent(type, **fields):
        before = mover.received
        mover.ask(type, turn=mover.match["turn"], **fields)
        sizes.append(mover.received - before)
        return mover.frames[-1].get("answer")

    _, after_a_tile, *_ = sent("choices", tapped=[])
    assert "laid" in json.dumps(sent("choices", tapped=after_a_tile["chosen"]))
    sent("move", move=mover.any_move(random.Random(1)))
    assert max(sizes) < 30_000
