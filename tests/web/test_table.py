"""How the table lies on a screen, and what a finger can do on it, in Chromium."""

import random
import re

import pytest
from playwright.sync_api import expect

from tablekit.core.declare.about import About
from tablekit.loading.discovery import installed
from tablekit.web.rooms.catalogue import Catalogue
from tests.web.fitting import SCREENS, misfits
from tests.web.guests import party
from tests.web.servers import in_thread

LAPTOP = {"viewport": {"width": 1280, "height": 800}}
GAMES = {
    name: each.about for name, each in installed().plugins.items() if isinstance(each.about, About)
}
COUNT_NOTES = """() => {
    window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A server with the installed games alone, since a toy has the name of one."""
    with in_thread(tmp_path_factory.mktemp("data"), Catalogue(installed().plugins)) as running:
        yield running


def to_move(guests):
    return next(guest for guest in guests if guest.look().actions)


def after_moves(guests, count):
    """Whoever is to move after so many moves."""
    rng = random.Random(1)
    for _ in range(count):
        mover = to_move(guests)
        mover.play(mover.any_move(rng))
        if mover.match["result"]:
            return mover
    return to_move(guests)


def centre(thing):
    box = thing.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, thing, to):
    page.mouse.move(*centre(thing))
    page.mouse.down()
    page.mouse.move(*centre(to), steps=3)
    page.mouse.up()


@pytest.mark.parametrize("game", GAMES)
def test_nothing_is_clipped_overlapping_or_out_of_reach_at_a_full_table(site, phone, game):
    about = GAMES[game]
    seats = max(about.seats)
    page = phone(site, LAPTOP).enter(after_moves(party(site, game, seats=seats), 2 * seats)).page
    is_classic = "classics" in installed().plugins[game].hooks.__name__
    for name, size in SCREENS.items():
        assert misfits(page, size, may_scroll=not is_classic) == [], name


def test_a_card_that_covers_a_choice_or_leaves_the_screen_is_found(site, phone):
    page = phone(site).enter(to_move(party(site, "goofspiel"))).page
    page.locator(".hand").evaluate("hand => hand.style.left = '-300px'")
    found = " ".join(misfits(page, (390, 780)))
    assert "is clipped" in found
    assert "is out of reach" in found


def test_a_tricks_cards_lie_towards_those_who_played_them(site, phone):
    mover = after_moves(party(site, "hearts", options={"passing": "none"}), 3)
    page = phone(site).enter(mover).page
    left, top, right = (centre(each) for each in page.locator("[data-form=trick] .card").all())
    seats = [centre(each) for each in page.locator(".others .plate").all()]
    for one, two, three in ((left, top, right), seats):
        assert one[0] < three[0]
        assert two[1] < min(one[1], three[1])


def test_a_newcomer_is_shown_the_aim_until_their_first_move(site, phone):
    ann = phone(site).enter(party(site, "goofspiel")[0])
    expect(ann.page.locator(".aim")).to_have_text(GAMES["goofspiel"].summary)
    ann.tap_something(random.Random(1))
    expect(ann.page.locator(".aim")).to_be_hidden()


def test_a_tap_on_the_stock_draws_and_a_double_tap_draws_once(site, phone):
    mover = to_move(party(site, "crazy-eights"))
    ann = phone(site).enter(mover)
    x, y = centre(ann.button("stock", exact=False))
    touch = ann.context.new_cdp_session(ann.page)
    # The taps carry their own times, so that a slow machine cannot part them.
    for seconds, cards in [(0, 6), (0.2, 6), (1, 7)]:
        for kind in ("mousePressed", "mouseReleased"):
            press = {"x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": 2e9 + seconds}
            touch.send("Input.dispatchMouseEvent", {"type": kind, **press})
        ann.settle()
        expect(ann.page.locator(".hand .card")).to_have_count(cards)
    expect(ann.page.locator(".hand .fresh")).to_have_count(1)


def test_enter_pressed_twice_makes_one_move(site, phone):
    ann = phone(site, LAPTOP).enter(to_move(party(site, "crazy-eights")))
    keys = ann.context.new_cdp_session(ann.page)
    ann.button("Draw").focus()
    for seconds, cards in [(0, 6), (0.2, 6), (1, 7)]:
        enter = {"key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13}
        for kind in ("keyDown", "keyUp"):
            keys.send("Input.dispatchKeyEvent", {"type": kind, "timestamp": 2e9 + seconds, **enter})
        ann.settle()
        expect(ann.page.locator(".hand .card")).to_have_count(cards)


def test_one_of_many_numbers_is_chosen_with_a_slider(site, phone):
    ann = phone(site).enter(to_move(party(site, "holdem", seats=3)))
    ann.page.get_by_role("slider").fill("20")
    ann.tap("More")
    ann.tap("Raise 25")
    expect(ann.page.locator("#voice")).to_contain_text("raised to 25")


def test_only_the_cards_that_fit_stand_out_and_one_is_dragged_to_its_spot(site, phone):
    mover = to_move(party(site, "couch-skeletons"))
    places = [move.split()[1:] for move in mover.legal if move.startswith("place")]
    page = phone(site, LAPTOP).enter(mover).page
    marked = page.locator(".hand .offered:not(.lesser)")
    assert set(marked.locator(".label").all_text_contents()) == {name for name, _ in places}
    name, spot = places[0]
    card = marked.filter(has_text=re.compile(f"^{name}$")).first
    drag(page, card, page.locator(".others .plate"))
    expect(page.locator(".hand .card")).to_have_count(3)
    expect(page.locator(".chosen")).to_have_count(0)
    drag(page, card, page.locator(f"[data-stack='couch:{spot}']"))
    expect(page.locator(f"[data-stack='couch:{spot}'] .label").last).to_have_text(name)


def test_three_cards_are_passed_on_confirmation_and_those_that_come_are_marked(site, phone):
    first, *others = party(site, "hearts")
    ann = phone(site).enter(first)
    names = ann.labels(".hand .card")
    for name in (names[0], names[4], names[8], names[12]):
        ann.tap(name)
    expect(ann.page.get_by_role("alert")).to_contain_text("That is enough")
    assert (ann.labels(".hand .card"), ann.labels(".chosen")) == (names, names[:9:4])
    for name in (names[4], names[12]):
        ann.tap(name)
    ann.tap("Pass", exact=False)
    for guest in others * 3:
        guest.look().play(guest.legal[0])
    expect(ann.page.locator(".fresh")).to_have_count(3)
    assert set(names) - set(ann.labels(".hand .card")) == {names[0], names[8], names[12]}


def test_a_token_is_placed_by_a_tap_on_ones_own_pick(site, phone):
    guests = party(site, "compatibility", seats=2, options={"track": [2] * 9, "double_up": True})
    for guest in guests:
        for move in ("pick owl", "pick cat", "lock"):
            guest.look().play(move)
    ann = phone(site).enter(to_move(guests))
    expect(ann.page.locator(".chip")).to_have_count(0)
    ann.tap("Card 2: cat")
    expect(ann.page.locator(".latest")).to_contain_text("doubled pick 2")


def test_a_hand_ends_with_a_score_sheet_and_a_match_with_who_won_and_why(site, phone):
    guests = party(site, "hearts", options={"passing": "none", "hands": 2})
    after_moves(guests, 51)
    ann = phone(site).enter(guests[0].again())
    after_moves(guests, 1)
    sheet = ann.page.locator(".score-sheet")
    expect(sheet.locator("h2")).to_have_text("Hand 1")
    assert sum(map(int, sheet.locator(".last").all_text_contents())) in (26, 78)
    for size in SCREENS.values():
        assert misfits(ann.page, size) == []
    after_moves(guests, 52)
    ann.page.reload()
    scores = sorted(guests[0].look().match["result"]["scores"])
    expect(sheet.locator(".total")).to_have_text(list(map(str, scores)))
    expect(sheet.locator(".why")).to_contain_text(f"The lowest score wins: {scores[0]} against")


def test_a_television_shows_the_last_reveal_again(site, phone):
    guests = party(site, "compatibility", seats=2, options={"track": [2] * 9})
    for guest, picks in zip(guests, [("bed", "cat"), ("owl", "bed")], strict=True):
        for move in (*(f"pick {name}" for name in picks), "lock"):
            guest.look().play(move)
    page = phone(site, LAPTOP).open(f"{guests[0].code}?tv").page
    page.get_by_role("button", name="Last reveal").click()
    expect(page.locator(".reveal .joined .label")).to_have_text(["bed", "bed"])


def test_a_tap_on_a_player_shows_all_that_they_have(site, phone):
    guests = party(site, "goofspiel")
    ann = phone(site).enter(after_moves(guests, 6))
    ann.tap_on(ann.page.locator(".others .plate"))
    expect(ann.page.get_by_role("dialog").get_by_label("spent").locator(".label")).to_have_count(3)


@pytest.mark.parametrize("taps", [1, 2])
def test_ones_turn_is_marked_by_a_sound_unless_that_is_muted(site, phone, taps):
    guests = party(site, "couch-skeletons")
    mover = to_move(guests)
    ann = phone(site).enter(next(guest for guest in guests if guest is not mover))
    ann.page.evaluate(COUNT_NOTES)
    for _ in range(taps):
        ann.tap("Sound")
    mover.play(mover.legal[-1])
    ann.wait_for_turn()
    assert (ann.page.evaluate("notes") > 0) == (taps == 2)
