"""A card in a browser: its drawing, and looking at it without playing it."""

from playwright.sync_api import expect

import tablekit as tk
from tablekit.display.designs import designs_of
from tablekit.display.drawing.cards import proof_of
from tablekit.display.drawing.svg import Finish
from tablekit.loading.discovery import find
from tablekit.web.rooms.catalogue import Catalogue
from tests.sketch import sketch
from tests.web.guests import party

ART = """<svg viewBox="0 0 9 9" onload="document.title = 'ran'">
<script>document.title = 'ran'</script><circle r="9"/></svg>"""
TEXT = "<img src=x onerror=\"document.title = 'ran'\">"


def seated(serve, phone):
    """A phone whose turn it is, where one tap plays a card."""
    cards = [tk.Card("Wolf", number=3, text=TEXT)] * 6
    hooks = sketch(decks=[tk.Deck(cards, "deck")], looks=tk.Looks(faces=[tk.Face(art=ART)]))
    site = serve(catalogue=Catalogue.of_one(find(hooks), [], {}))
    ann = phone(site).enter(party(site, "sketch")[0])
    ann.wait_for_turn()
    return ann


def moves_made(phone):
    return max(frame["revision"] for frame in phone.frames if frame["type"] == "match")


def test_a_long_press_or_a_key_shows_a_card_large_and_does_not_play_it(serve, phone):
    ann = seated(serve, phone)
    card, large = ann.page.locator(".card.offered").last, ann.page.get_by_role("dialog")
    box, touch = card.bounding_box(), ann.context.new_cdp_session(ann.page)
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 3}
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    expect(large).to_contain_text(TEXT)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(large.locator("img")).to_have_js_property("naturalWidth", 630)
    large.tap()
    expect(large).to_have_count(0)

    card.focus()
    ann.page.keyboard.press("z")
    expect(large).to_contain_text("number 3")
    ann.page.keyboard.press("Escape")
    expect(card).to_be_focused()
    ann.settle()
    assert moves_made(ann) == 0


def test_a_drawing_runs_no_script_even_when_opened_by_itself(serve, phone):
    ann = seated(serve, phone)
    address = ann.page.locator(".card.offered img").first.evaluate("image => image.src")
    policy = ann.page.goto(address).headers["content-security-policy"]
    expect(ann.page.locator("circle")).to_have_count(1)
    expect(ann.page.locator("script, [onload], [onerror]")).to_have_count(0)
    assert "default-src 'none'" in policy and "script-src" not in policy


def test_a_round_card_is_round_on_the_table(serve, phone):
    hooks = sketch(looks=tk.Looks(shape="round-30"))
    site = serve(catalogue=Catalogue.of_one(find(hooks), [], {}))
    ann = phone(site).enter(party(site, "sketch")[0])
    expect(ann.page.locator(".hand .card").first).to_have_css("border-radius", "50%")


def test_four_colours_is_a_setting_that_the_browser_remembers(site, phone):
    ann = phone(site).enter(party(site, "hearts", people=1)[0])
    in_four = ann.page.locator(".card img[src$='&four']")
    expect(in_four).to_have_count(0)
    ann.tap("Rules")
    ann.page.get_by_label("Four colours").check()
    expect(in_four).to_have_count(13)
    ann.page.reload()
    expect(in_four).to_have_count(13)


# The lines that leave their card, end in dots, lie under a shape, or touch a photo or other line.
CLASHES = """async (drawings) => {
  const clashes = [];
  const inkOf = (text) => {
    const { x, width } = text.getBBox();
    const [y, size] = ["y", "font-size"].map((name) => Number(text.getAttribute(name)));
    const [a, b] = [new DOMPoint(x, y - size * 0.7), new DOMPoint(x + width, y + size * 0.03)].map(
      (point) => point.matrixTransform(text.getScreenCTM()),
    );
    return new DOMRect(a.x, a.y, b.x - a.x, b.y - a.y); // Its sides may be negative.
  };
  const meet = (a, b) =>
    a.left + 1 < b.right && b.left + 1 < a.right && a.top < b.bottom && b.top < a.bottom;
  for (const [name, svg] of drawings) {
    document.body.innerHTML = svg;
    const card = document.body.firstChild.getBoundingClientRect();
    await document.fonts.ready;
    const inks = new Map([...document.querySelectorAll("text")].map((each) => [each, inkOf(each)]));
    const photos = [...document.querySelectorAll("image")].map((e) => e.getBoundingClientRect());
    for (const [text, ink] of inks) {
      const isCovered = [0.03, 0.5, 0.97].some((across) => {
        const pile = document.elementsFromPoint(ink.x + ink.width * across, ink.bottom - 4);
        const over = pile.slice(0, Math.max(pile.indexOf(text), 0));
        return over.some((each) => !each.matches("text, tspan"));
      });
      const touches = [...inks.values(), ...photos].some((each) => each !== ink && meet(each, ink));
      const isOut = ink.left < card.left || ink.right > card.right || ink.bottom > card.bottom;
      if (isCovered || touches || isOut || text.textContent.endsWith("…"))
        clashes.push(`${name}: ${text.textContent}`);
    }
  }
  return clashes;
}"""


def test_no_bundled_card_has_text_cut_or_covered(browser):
    drawings = {}
    for game in (tk.load(about.name) for about in tk.games()):
        for design in designs_of(game).all:
            finish = Finish(shape=design.deck.shape, pixels=16)
            drawings[design.front.key] = (design.front.name, proof_of(design, finish).svg)
    page = browser.new_page(viewport={"width": 1_000, "height": 1_200})
    assert page.evaluate(CLASHES, list(drawings.values())) == []
    name, svg = next(iter(drawings.values()))
    covered = svg.removesuffix("</svg>") + '<rect width="630" height="880"/></svg>'
    assert page.evaluate(CLASHES, [(name, covered)])
    page.close()


def test_a_drawing_is_in_our_font_even_when_opened_by_itself(serve, phone):
    ann = seated(serve, phone)
    ann.page.goto(ann.page.locator(".card.offered img").first.evaluate("image => image.src"))
    fonts = "document.fonts.ready.then(all => [...all].map(each => each.status))"
    assert ann.page.evaluate(fonts) == ["loaded", "loaded"]
