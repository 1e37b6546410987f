"""Text as designers write it: its markup, its lines, its size and its font."""

import re
import subprocess
import sys
from base64 import b64decode
from io import BytesIO
from xml.etree.ElementTree import fromstring

import pytest
from fontTools.ttLib import TTFont
from hypothesis import given
from hypothesis import strategies as st

from tablekit import Card, Looks
from tablekit.core.declare.looks import PluginLooks
from tablekit.display.designs import Designs
from tablekit.display.drawing.cards import proof_of
from tablekit.display.drawing.font_files import widths_in
from tablekit.display.drawing.fonts import FOLDER, our_font
from tablekit.display.drawing.lettering import Pen
from tablekit.display.drawing.svg import Box, Finish
from tablekit.display.rich_text import BOLD, ITALIC, in_words, parsed

SVG = "{http://www.w3.org/2000/svg}"
DOT = '<svg viewBox="0 0 9 9"><style>.a{fill:%s}</style><circle id="c" class="a" r="9"/></svg>'


def proofs(cards, folder=None, **looks):
    designs = Designs("test", cards, [PluginLooks(Looks(**looks), folder and str(folder))])
    return [proof_of(each, Finish(shape=designs.shape)) for each in designs.all]


def texts(proof):
    return {"".join(each.itertext()): each for each in fromstring(proof.svg).iter(f"{SVG}text")}


def lines_of(text, width):
    block = Pen(our_font(), Finish()).set(parsed(text, {}), width, 10)
    return ["".join(glyph.text for glyph in line.glyphs) for line in block.lines]


def fonts_in(proof):
    found = re.findall(r"font/woff;base64,([^)]+)", proof.svg)
    return [TTFont(BytesIO(b64decode(each))) for each in found]


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("a **b** *c*", [("a ", 0), ("b", BOLD), (" ", 0), ("c", ITALIC)]),
        ("***a***", [("a", BOLD | ITALIC)]),
        ("**a *b* c**", [("a ", BOLD), ("b", BOLD | ITALIC), (" c", BOLD)]),
        ("**a *b***", [("a ", BOLD), ("b", BOLD | ITALIC)]),
        ("*a **b** c*", [("a ", ITALIC), ("b", BOLD | ITALIC), (" c", ITALIC)]),
        ("**a** or **b**", [("a", BOLD), (" or ", 0), ("b", BOLD)]),
        (r"\*a\*", [("*a*", 0)]),
    ],
)
def test_stars_make_bold_and_italic(text, runs):
    assert [run[:2] for run in parsed(text, {})[0].runs] == runs


@pytest.mark.parametrize(
    "text", ["2*3*4", "2 * 3 * 4", "*/*", "5* or 6*", "**", "- 1 gold", "_a_ <b>c</b> [d] # e {f}"]
)
def test_any_other_markup_stays_text(text):
    assert in_words(parsed(text, {})) == text


@given(st.text("Wil亀 ,*\n", max_size=300), st.integers(30, 500))
def test_text_fits_its_box_and_is_whole_or_else_is_a_flaw(text, height):
    pen, box, rich = Pen(our_font(), Finish()), Box(0, 0, 500, height), parsed(text, {})
    block = pen.fit(rich, box, 60)
    written = "".join(fromstring(f"<g>{pen.draw(block, box)}</g>").itertext())
    assert block.width <= 500.01 and block.size >= 6 * pen.point
    assert bool(pen.flaws) == (block.height > height + 0.01)
    assert pen.flaws or "".join(written.split()) == "".join(in_words(rich).split())


@pytest.mark.parametrize("width", range(40, 130, 7))
def test_no_line_starts_with_a_closing_mark_or_ends_with_an_opening_one(width):
    text = "木を切る（一回だけ）。「よし！」と、言う。 Quoi ? Oui ! « Non » ( a ) b , c"
    lines = lines_of(text, width)
    assert len(lines) > 2
    assert not [line for line in lines if line[0] in "）。！」、?!»)," or line[-1] in "（「«"]


@pytest.mark.parametrize("words", [("ارم", "سهما"), ("קח", "עץ")])
def test_arabic_and_hebrew_run_from_the_right_around_an_icon(words):
    card = Card("Bow", text=f"- {words[0]} {{dot}} {words[1]}!\n- {words[0]}")
    root = fromstring(proofs([card], icons={"dot": DOT % "red"})[0].svg)
    _, bullet, last, first, *_ = root.iter(f"{SVG}text")
    assert (first.text, last.text) == (f"\u202b{words[0]}\u202c", f"\u202b{words[1]}!\u202c")
    across = [float(each.get("x")) for each in (last, root.find(f"{SVG}svg"), first, bullet)]
    assert across == sorted(across)


def test_a_deck_has_one_size_of_text_but_for_a_card_that_cannot_be_read_at_it():
    cards = [Card(f"Card {n}", text="Draw. " * n) for n in (1, 40, 215)]
    sizes = [
        {float(each.get("font-size")) for said, each in texts(proof).items() if "Draw" in said}
        for proof in proofs(cards)
    ]
    assert sizes[0] == sizes[1] and 6 * 3.527 <= min(sizes[2]) < 7 * 3.527 < min(sizes[0])


def test_one_icons_styles_do_not_reach_another():
    icons = {"red": DOT % "red", "blue": DOT % "blue"}
    svg = proofs([Card("Mix", text="{red}{blue}")], icons=icons)[0].svg
    scopes = re.findall(r'<g class="(\w+)"><g><style>\.\1 \.a\{', svg)
    assert len(set(scopes)) == len(set(re.findall(r' id="(\w+)"', svg))) == 2


def test_a_drawing_carries_just_the_styles_that_it_uses_with_the_widths_that_we_wrap_by():
    (proof,) = proofs([Card("Łódź", text="Sail *on*.")])
    wanted = [our_font().nearest(style).widths for style in (0, BOLD, ITALIC)]
    assert [widths_in(font) for font in fonts_in(proof)] == wanted
    assert not proof.borrowed


def test_drawing_text_needs_no_compiled_package_and_no_font_library():
    script = """
import sys, tablekit as tk
from tablekit.web.photos import drawing, drawn_things
game = tk.load("wildwood")
assert all(drawing(game, key, False, False) for key in drawn_things(game))
print([name for name in ("PIL", "fontTools", "typst") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_a_game_may_bring_its_own_font(tmp_path):
    font = TTFont(FOLDER / "whole-regular.woff")
    font["hmtx"].metrics = dict.fromkeys(font.getGlyphOrder(), (2000, 0))
    font.flavor = None
    font.save(tmp_path / "wide.ttf")
    card = Card("Ox", text="Pull the cart up the hill.")
    (ours,), (theirs,) = proofs([card]), proofs([card], tmp_path, font="wide.ttf")
    assert len(texts(theirs)) > len(texts(ours))
    assert {width for font in fonts_in(theirs) for width in widths_in(font).values()} == {2}


@pytest.mark.parametrize(
    ("part", "name", "cause"),
    [
        ("font", "../out/font.woff", "no such file inside"),
        ("font", "link", "no such folder inside"),
        ("font", "bad.ttf", "damaged"),
        ("icons", "../out", "no such folder inside"),
        ("icons", "link", "no such folder inside"),
        ("icons", {"dot": "../out/dot.svg"}, "no such file inside"),
        ("icons", ".", "no such file inside"),
    ],
)
def test_fonts_and_icons_are_not_read_from_outside_the_games_folder(tmp_path, part, name, cause):
    game, out = tmp_path / "game", tmp_path / "out"
    game.mkdir(), out.mkdir()
    (out / "font.woff").write_bytes((FOLDER / "whole-italic.woff").read_bytes())
    (out / "dot.svg").write_text(DOT % "red")
    (game / "link").symlink_to(out)
    (game / "dot.svg").symlink_to(out / "dot.svg")
    (game / "bad.ttf").write_bytes(b"\0\1\0\0 not a font")
    with pytest.warns(UserWarning, match=cause):
        (proof,) = proofs([Card("Ox", text="{dot} {../out/dot}")], game, **{part: name})
    assert "circle" not in proof.svg
    assert not any(font["OS/2"].fsSelection & 1 for font in fonts_in(proof))
