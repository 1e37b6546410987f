"""Make docs/images/phone*.png from real matches: `python -m scripts.phone_screenshot`."""

import random
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.browser import launched
from tests.web.guests import Guest, party
from tests.web.phones import PHONE, Phone
from tests.web.servers import in_thread

IMAGES = Path(__file__).parents[1] / "docs" / "images"
NAMES = ("Ann", "Bo", "Cy", "Di")
SHARP = {**PHONE, "device_scale_factor": 2}
TOPICS = ("A rainy Sunday", "A night in", "A day off", "Snowed in", "Comfort", "A lazy morning")
PICKS = (
    ("bed", "book", "cake", "cat", "house"),
    ("cake", "guitar", "dog", "moon", "key"),
    ("bed", "cat", "cake", "puzzle", "book"),
    ("cake", "dog", "owl", "gift", "fire"),
)
BEZEL, GAP, CORNER = 16, 50, 64
LOADED = "Promise.all([...document.images].map(image => image.decode()))"


def compatibility(site, browser):
    """A phone that is picking, the same one at the reveal, and the television afterwards."""
    options = {"topics": TOPICS, "first": 1}
    first, *others = party(site, "compatibility", names=NAMES, options=options)
    ann = Phone(browser, site, SHARP).enter(first)
    television = Phone(browser, site, {"viewport": {"width": 1440, "height": 810}})
    television.open(f"{first.code}?tv")
    for guest, picks in zip(others, PICKS[1:], strict=True):
        for move in (*(f"pick {name}" for name in picks), "lock"):
            guest.play(move)
    for name in PICKS[0][:3]:
        ann.tap(name)
    picking = picture_of(ann)
    for name in (*PICKS[0][3:], "Lock"):
        ann.tap(name)
    ann.tap("Last reveal")
    revealed = picture_of(ann)
    expect(television.page.locator(".middle .reading", has_text="round 2")).to_be_visible()
    return picking, revealed, picture_of(television)


def couch_skeletons(site, browser):
    """A phone, some moves in, on which a card shows where it may go."""
    guests = party(site, "couch-skeletons", names=NAMES, seats=2)
    while True:
        mover = next(guest for guest in guests if guest.look().legal)
        if mover.match["revision"] > 6 and mover.legal[0].startswith("place"):
            break
        mover.play(mover.legal[0])
    phone = Phone(browser, site, SHARP).enter(mover)
    phone.tap_on(phone.page.locator(".hand .card", has_text=mover.legal[0].split()[1]).first)
    return picture_of(phone)


def hearts(site, browser):
    """A phone in dark mode that is last to play to the second trick."""
    guests, rng = party(site, "hearts", names=NAMES), random.Random(1)
    while (mover := next(g for g in guests if g.look().legal)).match["revision"] < 19:
        mover.play(rng.choice(mover.legal))
    return picture_of(Phone(browser, site, SHARP, color_scheme="dark").enter(mover))


def picture_of(phone):
    phone.page.wait_for_selector(".seating")
    phone.page.evaluate(LOADED)
    return Image.open(BytesIO(phone.page.screenshot()))


def side_by_side(screens):
    width, height = (side + 2 * BEZEL for side in screens[0].size)
    sheet = Image.new("RGBA", (len(screens) * (width + GAP) - GAP, height))
    rounded = Image.new("L", screens[0].size)
    ImageDraw.Draw(rounded).rounded_rectangle((0, 0, *rounded.size), CORNER - BEZEL, fill=255)
    for number, screen in enumerate(screens):
        left = number * (width + GAP)
        ImageDraw.Draw(sheet).rounded_rectangle((left, 0, left + width, height), CORNER, "#3a3f44")
        sheet.paste(screen, (left + BEZEL, BEZEL), rounded)
    return sheet.reduce(2)


def main():
    with TemporaryDirectory() as data, in_thread(Path(data)) as site, launched() as browser:
        *phones, television = compatibility(site, browser)
        phones = [couch_skeletons(site, browser), hearts(site, browser), *phones]
        for guest in Guest.everyone:
            guest.leave()
    IMAGES.mkdir(exist_ok=True)
    side_by_side(phones).save(IMAGES / "phones.png", optimize=True)
    television.save(IMAGES / "phones-television.png", optimize=True)


if __name__ == "__main__":
    main()
