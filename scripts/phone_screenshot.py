"""Make docs/images/phone*.png from real matches: `python -m scripts.phone_screenshot`."""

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
    ("bed", "book", "pizza", "cat", "house"),
    ("cake", "guitar", "dog", "moon", "key"),
    ("bed", "cat", "pizza", "puzzle", "book"),
    ("cake", "dog", "owl", "gift", "fire"),
)
BEZEL, GAP, CORNER = 16, 50, 64


def compatibility(site, browser):
    """A phone that is picking, the same one at the reveal, and the television meanwhile."""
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
    ann.page.locator(".board").evaluate(
        "board => board.scrollTo(0, board.querySelector('.middle').offsetTop - 4)"
    )
    picking = picture_of(ann)
    for name in (*PICKS[0][3:], "Lock"):
        ann.tap(name)
    expect(ann.page.locator(".verdict")).to_be_visible()
    revealed = picture_of(ann)
    expect(television.page.locator(".middle .reading", has_text="round 2")).to_be_visible()
    return picking, revealed, picture_of(television)


def couch_skeletons(site, browser):
    """A phone in dark mode, some moves in, on which a card shows where it may go."""
    guests = party(site, "couch-skeletons", names=NAMES)
    while True:
        mover = next(guest for guest in guests if guest.look().legal)
        if mover.match["revision"] > 6 and mover.legal[0].startswith("place"):
            break
        mover.play(mover.legal[0])
    phone = Phone(browser, site, SHARP, color_scheme="dark").enter(mover)
    phone.page.locator(".own .fan .card", has_text=mover.legal[0].split()[1]).first.tap()
    return picture_of(phone)


def picture_of(phone):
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
        phones.append(couch_skeletons(site, browser))
        for guest in Guest.everyone:
            guest.leave()
    IMAGES.mkdir(exist_ok=True)
    side_by_side(phones).save(IMAGES / "phones.png", optimize=True)
    television.save(IMAGES / "phones-television.png", optimize=True)


if __name__ == "__main__":
    main()
