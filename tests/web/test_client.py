"""What the page does for a player, in Chromium."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tablekit.loading.discovery import find
from tablekit.loading.loader import load
from tablekit.web.rooms.catalogue import Catalogue
from tests.web.fitting import misfits
from tests.web.guests import host_of, party
from tests.web.phones import PHONE, TELEVISION
from tests.web.servers import in_thread

COUNT_FLIGHTS = """() => {
    window.flown = [];
    const note = changes => changes.forEach(({addedNodes}) => flown.push(...addedNodes));
    new MutationObserver(note).observe(document.getElementById("flights"), {childList: true});
}"""


@pytest.fixture
def pair(site, phone):
    """A phone and its partner at Compatibility, with three picks to make."""
    ann, bo = party(site, "compatibility", seats=2, options={"track": [3] * 20})
    return phone(site).enter(ann), bo


def tray(phone, *names):
    expect(phone.page.locator(".tray .label")).to_have_text(list(names))


def test_a_table_is_opened_from_the_front_page_and_found_there_again(site, phone):
    ann = phone(site).open()
    ann.tap("Goofspiel", exact=False)
    ann.sit("Ann").page.get_by_label("Game").select_option("Hearts")
    ann.page.get_by_label("Bot for seat 2").select_option("greedy")
    ann.page.get_by_label("jack of diamonds").tap()
    ann.page.get_by_text("Options").tap()
    ann.page.get_by_role("spinbutton").first.fill("-5")
    ann.tap("Start with 2 more bots")
    expect(ann.page.get_by_role("alert")).to_contain_text("takes a whole number")
    ann.tap("Rules")
    expect(ann.page.get_by_role("dialog")).to_contain_text("Jack of diamonds")
    ann.open().page.get_by_role("link", name="Hearts").tap()
    expect(ann.page.get_by_text("you · host")).to_be_visible()


def test_a_wrong_code_says_so(site, phone):
    page = phone(site).open("AAAAAA").page
    expect(page.get_by_role("status")).to_have_text("There is no table with that code.")


def test_a_tapped_card_shows_where_it_may_go_and_why_it_may_not_go_elsewhere(site, phone):
    mover = next(guest for guest in party(site, "couch-skeletons") if guest.legal)
    places = [move.split()[1:] for move in mover.legal if move.startswith("place")]
    name, ann = places[0][0], phone(site).enter(mover)
    ann.tap(re.compile(rf"^{name}, "))
    spots = [label.split(":")[0] for label in ann.labels(".middle .target.offered")]
    assert spots == [f"couch {spot}" for card, spot in places if card == name]
    ann.tap_on(ann.page.locator(".middle .target.dimmed").first)
    expect(ann.page.get_by_role("alert")).to_contain_text("It must go on top of a number one lower")
    ann.tap(spots[0], exact=False)
    step = site.registry.rooms[mover.code].play.steps[-1].stored
    assert "on top of a number one lower" in step.decoded_note.refused[0].reason
    laid = ann.page.get_by_role("group", name=spots[0]).locator(".label").last
    expect(laid).to_have_text(name)
    ann.tap("Take back")
    expect(ann.page.locator(".own .fan .card")).to_have_count(3)


def test_picks_are_reordered_dropped_and_taken_back_and_no_picture_shifts(pair):
    ann, _ = pair
    places = (
        "nodes => Object.fromEntries(nodes.map(n => [n.ariaLabel, n.parentNode.style.translate]))"
    )
    before = ann.page.locator(".hand .card").evaluate_all(places)
    for name in ("owl", "cat", "dog"):
        ann.tap(name)
    after = ann.page.locator(".hand .card").evaluate_all(places)
    assert after == {name: at for name, at in before.items() if name not in ("owl", "cat", "dog")}
    ann.tap("3: dog")
    ann.tap("1: owl")
    tray(ann, "dog", "owl", "cat")
    ann.tap("1: dog")
    ann.tap("Later")
    tray(ann, "owl", "dog", "cat")
    ann.tap("Remove")
    tray(ann, "owl", "cat")
    ann.tap("Take back")
    tray(ann, "owl")
    ann.tap("Log")
    expect(ann.page.get_by_role("dialog").get_by_text("picked")).to_have_text([re.compile("owl")])


def test_ones_pictures_keep_still_while_seven_others_pick(site, phone):
    first, *others = party(site, "compatibility", seats=8)
    page = phone(site).enter(first).page
    before = page.locator(".own").evaluate("own => own.offsetTop")
    for guest in others:
        for _ in range(5):
            guest.play(guest.legal[0])
    expect(page.locator("main")).to_have_attribute("data-revision", "35")
    assert page.locator(".own").evaluate("own => own.offsetTop") == before


def test_taps_that_come_faster_than_the_answers_all_count_once(pair):
    ann, _ = pair
    ann.page.evaluate(
        "names => names.forEach(n => document.querySelector(`[aria-label=${n}]`).click())",
        ["owl", "owl", "cat", "dog", "key"],
    )
    tray(ann, "owl", "cat", "dog")
    ann.tap("Lock")
    expect(ann.page.locator(".prompt")).to_contain_text("Waiting for Person 2")


def test_a_reveal_unfolds_pick_by_pick_and_is_read_out(pair):
    ann, bo = pair
    ann.page.clock.install(time=0)
    for name in ("owl", "cat", "dog"):
        ann.tap(name)
    ann.tap("Lock")
    ann.page.clock.pause_at(3_600)
    for move in ("pick owl", "pick key", "pick cat", "lock"):
        bo.look().play(move)
    reveal = ann.page.locator(".reveal")
    for shown, wait in enumerate([500, 1_000, 1_000]):
        expect(reveal.locator(".back")).to_have_count(6 - 2 * shown)
        expect(reveal.locator(".verdict")).to_be_hidden()
        ann.page.clock.run_for(wait)
    expect(reveal.locator(".joined .label")).to_have_text(["owl", "cat", "owl", "cat"])
    expect(reveal.locator(".note")).to_have_text(["direct +3", "indirect +2", "–"])
    expect(reveal.locator(".verdict")).to_contain_text("scored 5")
    expect(ann.page.locator("#voice")).to_contain_text("Person 1: owl. Person 2: owl. direct +3")
    ann.tap("Next")
    expect(ann.page.locator(".track")).to_have_accessible_name(re.compile("5 of 20"))


@pytest.mark.parametrize(("motion", "flown"), [("no-preference", ["owl"]), ("reduce", [])])
def test_a_card_flies_to_its_place_unless_motion_is_reduced(pair, motion, flown):
    ann, _ = pair
    ann.page.emulate_media(reduced_motion=motion)
    ann.page.evaluate(COUNT_FLIGHTS)
    ann.tap("owl")
    tray(ann, "owl")
    assert ann.page.evaluate("flown.map(card => card.querySelector('.label').textContent)") == flown
    expect(ann.page.locator("#flights .card")).to_have_count(0)


def test_the_page_follows_dark_mode_and_fits_a_small_phone(site, phone):
    (guest,) = party(site, "hearts", people=1)
    page = phone(site, {**PHONE, "viewport": {"width": 320, "height": 568}}).enter(guest).page
    for scheme, is_dark in [("light", False), ("dark", True)]:
        page.emulate_media(color_scheme=scheme)
        ground = page.evaluate("getComputedStyle(document.body).backgroundColor")
        assert (max(map(int, re.findall(r"\d+", ground))) < 64) == is_dark
    assert misfits(page, (320, 568)) == []


def test_a_move_is_made_by_keyboard_alone_with_the_focus_on_what_comes_next(site, phone):
    mover = next(guest for guest in party(site, "ladders") if guest.legal)
    page = phone(site, {}).enter(mover).page
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(":focus")).to_have_accessible_name("ladder 1: empty")
    page.keyboard.press("Escape")
    expect(page.locator(".chosen")).to_have_count(0)
    for key in ("Enter", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#voice")).to_contain_text(re.compile(r"put \d+ on ladder 2"))


def test_every_card_and_control_has_a_name_for_a_screen_reader(site, phone):
    (guest,) = party(site, "crazy-eights", people=1)
    ann = phone(site).enter(guest)
    ann.wait_for_turn()
    outline = ann.page.locator("body").aria_snapshot()
    assert re.search(r'button "\w+ of (spades|hearts|diamonds|clubs)"', outline)
    assert 'region "Your seat"' in outline
    assert not re.search(r"- (button|img|link|combobox)(:|$)", outline, re.MULTILINE)


def test_names_and_topics_stay_text(site, phone):
    name, topic = "<img src=x onerror=alert(1)>", "<script>alert(1)</script>{seat}"
    host = host_of(site, "compatibility", seats=2, options={"topics": [topic]})
    host.ask("sit", name=name)
    bo = phone(site).open(host.code).sit("<b>Bo</b>")
    host.ask("start")
    expect(bo.page.locator(".headline b")).to_have_text(topic)
    expect(bo.page.locator(".others h2")).to_contain_text(name)
    expect(bo.page.locator("#page script, #page img[src=x], h2 b")).to_have_count(0)


def test_ones_own_pictures_show_as_photos(serve, phone, tmp_path):
    for name in ("Gran's hat", "b", "c", "d", "e"):
        Image.new("RGB", (1_200, 900), "teal").save(tmp_path / f"{name}.png")
    pack = load("compatibility", options={"pictures": tmp_path}).options.pictures
    site = serve(catalogue=Catalogue.of_one(find("compatibility"), [], {"pictures": pack}))
    ann = phone(site).enter(party(site, "compatibility", seats=2)[0])
    ann.tap("Gran's hat")
    expect(ann.page.locator(".tray img")).to_have_js_property("naturalWidth", 630)


def test_a_move_tapped_while_the_server_is_down_is_played_when_it_is_back(tmp_path, phone):
    with in_thread(tmp_path) as site:
        ann = phone(site).enter(party(site, "compatibility", seats=2)[0])
    expect(ann.page.get_by_text("Reconnecting")).to_be_visible()
    ann.button("owl").tap()
    with in_thread(tmp_path, port=site.port):
        tray(ann, "owl")


def test_the_host_gives_an_absent_seat_to_a_bot_and_then_to_a_new_phone(site, phone):
    host, lost = party(site, "goofspiel")
    ann, new = phone(site).enter(host), phone(site).open(host.code)
    lost.leave()
    ann.tap("Let a bot play")
    expect(ann.page.locator(".others .panel")).not_to_contain_class("acting")
    new.tap("Ask for a seat")
    new.page.get_by_label("Your name").fill("Person 1")
    new.tap("Ask for Person 2's seat")
    expect(new.page.get_by_role("dialog").get_by_role("alert")).to_contain_text("another name")
    new.page.get_by_label("Your name").fill("Bo")
    new.tap("Ask for Person 2's seat")
    ann.tap("Allow")
    expect(new.page.locator(".own h2")).to_contain_text("Bo")
    expect(new.page.locator(".own .fan .label").first).to_be_visible()


def test_a_television_shows_no_hand_even_in_the_hosts_own_browser(site, phone):
    host = party(site, "hearts")[0]
    page = phone(site, TELEVISION).enter(host).open(f"{host.code}?tv").page
    expect(page.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    expect(page.locator(".card.back")).not_to_have_count(0)
    expect(page.locator(".card .label")).to_have_count(0)
