"""What is in sight on a phone, and that it stays where it is."""

import random
import re

import pytest
from playwright.sync_api import expect

from tablekit.loading.discovery import find
from tablekit.web.rooms.catalogue import Catalogue
from tests.web.fitting import SCREENS, misfits
from tests.web.guests import party
from tests.web.phones import PHONE

GAME = """
import tablekit as tk

BIDS = [f"{level}{strain}" for level in range(1, 8) for strain in ("C", "D", "H", "S", "NT")]

@tk.hookimpl
def tablekit_game():
    return tk.About("sample", seats=(1, 4), team_sizes={4: 2})

@tk.hookimpl
def tablekit_decks():
    return [tk.Deck(tk.standard_deck(), "stock")]

@tk.hookimpl
def tablekit_zones(seats):
    seen = {"seen_by": tk.EVERYONE}
    melds = tk.Zone("meld", per=tk.TEAM, slots=12, layout=tk.FAN, **seen)
    spread = melds if seats > 1 else tk.Zone("column", slots=10, layout=tk.ROW, **seen)
    hand = tk.Zone("hand", per=tk.SEAT, seen_by=tk.OWNER, shown=seats > 1)
    return [tk.Zone("stock"), hand, spread]

def deal(table):
    is_alone = len(table.seats) == 1
    table.deal(table["stock"], table.every("column") if is_alone else table.every("meld")[::4], 4)
    table.deal(table["stock"], table.every("hand"), 6)

@tk.action(contract=tk.OneOf(BIDS))
def bid(table, seat, contract):
    table.pass_turn()

@tk.rule(bid, "that is too low")
def high_enough(table, seat, contract):
    return BIDS.index(contract) > 1

@tk.action()
def wait(table, seat):
    table.pass_turn()

@tk.hookimpl
def tablekit_phases(seats):
    return [tk.Step(deal), tk.Phase("play", [bid if seats > 1 else wait])]

@tk.hookimpl
def tablekit_win_condition():
    return lambda table: None
"""


@pytest.fixture
def sample(serve, phone, tmp_path):
    (tmp_path / "sample.py").write_text(GAME, encoding="utf-8")
    site = serve(catalogue=Catalogue({"sample": find(tmp_path / "sample.py")}))
    return lambda seats: phone(site).enter(party(site, "sample", people=1, seats=seats)[0])


def test_both_teams_melds_and_a_grid_of_bids_share_a_phone(sample):
    ann = sample(4)
    ann.wait_for_turn()
    assert misfits(ann.page, SCREENS["phone"]) == []
    expect(ann.page.locator("[data-stack^=meld] .card")).to_have_count(24)
    box = {bid: ann.button(bid).bounding_box() for bid in ("1♥", "2♥", "2♣", "7NT")}
    assert box["1♥"]["y"] == box["2♥"]["y"] > box["2♣"]["y"]
    assert box["2♥"]["x"] == box["2♣"]["x"] < box["7NT"]["x"]
    ann.tap("2♥")
    expect(ann.page.locator("#voice")).to_contain_text("2♥")


def test_the_table_stays_put_as_a_grid_of_bids_opens_and_closes(site, phone):
    first, *others = party(site, "bridge")
    ann = phone(site).enter(first)
    ann.page.set_viewport_size({"width": 375, "height": 553})
    ann.tap("1♣")
    closed = ann.page.locator(".felt").bounding_box()
    for guest, call in zip(others, ["bid 1D", "pass", "pass"], strict=True):
        guest.look().play(call)
    expect(ann.button("7NT")).to_be_visible()
    assert ann.page.locator(".felt").bounding_box() == pytest.approx(closed, abs=3)


def test_a_row_has_its_room_before_the_first_card_is_laid(site, phone):
    guests = party(site, "river-market")
    mover = next(each for each in guests if each.actions)
    ann = phone(site).enter(mover)
    expect(ann.page.locator(".area[aria-label='play area']")).to_have_count(2)


def test_ten_columns_use_the_height_of_a_tall_phone(sample):
    ann = sample(1)
    assert misfits(ann.page, SCREENS["phone"]) == []
    assert ann.page.locator("[data-form=column] .card").first.bounding_box()["width"] > 48


def test_a_track_is_in_sight_while_picking_with_its_markers_on_their_space(site, phone):
    ann = phone(site).enter(party(site, "compatibility")[0])
    ann.wait_for_turn()
    assert misfits(ann.page, SCREENS["small"], may_scroll=True) == []
    expect(ann.page.locator(".track")).to_be_in_viewport(ratio=1)
    expect(ann.page.locator(".marker").last).to_have_text(re.compile(r"^\d$"))


def test_a_markets_piles_keep_their_rows_as_cards_are_played(site, phone):
    first, second = party(site, "river-market")
    ann, rng, shapes = phone(site).enter(first), random.Random(1), set()
    first = first.again()
    for _ in range(25):
        mover = first if first.look().actions else second
        mover.play(mover.any_move(rng))
        ann.page.wait_for_selector(f"[data-revision='{first.look().match['revision']}']")
        piles = ann.page.locator("[data-stack^=market]")
        shapes.add(piles.evaluate_all("all => new Set(all.map(each => each.style.left)).size"))
    assert len(shapes) == 1


def test_a_card_that_cannot_be_played_is_still_read_with_one_tap(site, phone):
    ann = phone(site).enter(next(each for each in party(site, "river-market") if each.actions))
    ann.tap_on(ann.page.locator(".middle .dimmed", has_text="Manor").first)
    expect(ann.page.locator("dialog.enlarged")).to_contain_text(re.compile("points.*Not now"))


def test_a_hand_of_cards_with_text_does_not_overlap(site, phone):
    ann = phone(site).enter(party(site, "picnic")[0])
    for size in ("small", "phone"):
        assert misfits(ann.page, SCREENS[size]) == []
        first, second = (ann.page.locator(".hand .card").nth(at).bounding_box() for at in (0, 1))
        assert first["x"] + first["width"] <= second["x"]


def small(phone, site, guest):
    device = {**PHONE, "viewport": {"width": 375, "height": 553}}
    return phone(site, device).enter(guest.again())


def places_after(ann, guest, selector):
    """Where things are, once the page has caught up with a guest."""
    ann.page.wait_for_selector(f"[data-revision='{guest.look().match['revision']}']")
    return [each.bounding_box() for each in ann.page.locator(selector).all()]


def test_nothing_moves_as_bids_are_offered_and_their_counters_appear(site, phone):
    first, second, third, _ = party(site, "spades")
    ann = small(phone, site, third)
    before = places_after(ann, third, ".plate, .hand")
    first.play("bid 3")
    second.look().play("bid 4")
    expect(ann.button("10")).to_be_in_viewport(ratio=1)
    assert places_after(ann, third, ".plate, .hand") == before


def test_a_hand_keeps_its_size_when_a_row_outgrows_its_room(site, phone):
    guests = party(site, "durak", seats=3, seed=1)
    for seat, move in [(1, "attack 6D"), (2, "beat QH 6D"), (2, "attack JS"), (0, "take")]:
        guests[seat].look().play(move)
        for guest in guests:
            if "pass" in guest.look().legal:
                guest.play("pass")
    guests[1].look().play("attack 8D")
    guests[2].look().play("beat 10D 8D")
    ann = small(phone, site, guests[0])
    (before,) = places_after(ann, guests[0], ".hand")
    guests[0].play("throw 8C 10C 10S")
    (after,) = places_after(ann, guests[0], ".hand")
    assert after["height"] == before["height"]


def test_the_middle_stays_put_as_a_row_outgrows_its_room(site, phone):
    guests = party(site, "durak", seats=3, seed=2)
    ann = small(phone, site, guests[0])
    before = places_after(ann, guests[0], ".plate, .hand, [data-stack=stock]")
    rng, most = random.Random(1), 0
    while most < 5:
        mover = next(each for each in guests if each.look().actions)
        keen = [move for move in mover.legal if move.startswith(("beat", "throw"))]
        mover.play(keen[0] if keen else mover.any_move(rng))
        beaten = next(a for a in guests[0].look().scene["areas"] if a["name"] == "beaten")
        most = beaten["stacks"][0]["count"]
    after = places_after(ann, guests[0], ".plate, .hand, [data-stack=stock]")
    assert [box["y"] for box in after] == [box["y"] for box in before]
    assert after[-2]["width"] == before[-2]["width"]


def test_a_hand_keeps_its_size_from_an_auction_to_the_play_of_a_dummy(site, phone):
    guests = party(site, "bridge")
    ann = small(phone, site, guests[0])
    width = "node => node.offsetWidth"
    before = ann.page.locator(".hand .card").first.evaluate(width)
    for guest, call in zip(guests, ["bid 1C", "pass", "pass", "pass"], strict=True):
        guest.look().play(call)
        places_after(ann, guests[0], ".hand")
    guests[1].play(guests[1].look().legal[0])
    places_after(ann, guests[0], ".hand")
    assert ann.page.locator(".hand .card").first.evaluate(width) == before
    assert ann.page.locator("[data-form=trick] .card").evaluate(width) > 35


def test_a_long_list_for_a_later_argument_leaves_the_table_its_room(serve, phone, tmp_path):
    source = GAME.replace("contract=tk", "card=tk.CardIn('hand'), contract=tk")
    source = source.replace("seat, contract", "seat, card, contract")
    source = source.replace("{level}{strain}", "{strain}{level}")  # So that they form no grid.
    (path := tmp_path / "sample.py").write_text(source, encoding="utf-8")
    site = serve(catalogue=Catalogue({"sample": find(path)}))
    ann = small(phone, site, party(site, "sample", people=1, seats=4)[0])
    before = ann.page.locator(".felt").bounding_box()
    ann.tap_on(ann.page.locator(".hand .offered").last)
    expect(ann.page.locator(".chip")).to_have_count(33)
    assert ann.page.locator(".felt").bounding_box() == before


def test_a_hint_brings_its_picture_into_sight(site, phone):
    ann = small(phone, site, party(site, "compatibility")[0])
    ann.tap("Hint")
    expect(ann.page.locator(".offered.hinted")).to_be_in_viewport(ratio=0.9)
