"""A drawing shows all of its card, and holds nothing that could run or reach outside it."""

import re
from base64 import b64decode
from io import BytesIO
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms

import tablekit as tk
from tablekit import Card, Face, Looks
from tablekit.core.declare.looks import SHAPES, PluginLooks
from tablekit.display.designs import Designs
from tablekit.display.drawing.cards import proof_of
from tablekit.display.drawing.photos import read_photo
from tablekit.display.drawing.svg import Finish
from tablekit.display.looks import drawn_things
from tablekit.web.photos import drawing

SVG = "{http://www.w3.org/2000/svg}"
SENTENCE = "When you play this card, draw two cards and then discard one. " * 2


def drawn(card, folder=None, face=None, **finish):
    looks = PluginLooks(Looks(faces=[face or Face()]), folder and str(folder))
    return proof_of(Designs("test", [card], [looks]).of(card), Finish(**finish)).svg


def said(svg):
    return " ".join("".join(text.itertext()) for text in fromstring(svg).iter(f"{SVG}text"))


def photos_in(svg):
    found = re.findall(r"image/\w+;base64,([^\"]+)", svg)
    return [Image.open(BytesIO(b64decode(each))) for each in found]


@pytest.mark.parametrize("shape", sorted({*SHAPES, "round-60"} - {"round"}))
def test_a_card_with_art_and_long_text_shows_both_with_its_name(tmp_path, shape):
    Image.new("RGB", (90, 60)).save(tmp_path / "wolf.png")
    card = Card("Dire Wolf", photo=tmp_path / "wolf.png", a=11, b=22, c=33, d=44, text=SENTENCE)
    svg = drawn(card, shape=shape)
    assert len(photos_in(svg)) == 1
    for wanted in ("Dire Wolf", SENTENCE.strip(), "11", "22", "33", "44"):
        assert wanted in said(svg)


@given(st.text(min_size=1, max_size=30).filter(str.strip), st.text(max_size=30))
def test_whatever_a_card_says_its_drawing_has_only_our_elements(name, text):
    card = Card(name, text=f"</text><script>{text}", kind=f'"{text}', emoji=text, colour=text)
    tags = {each.tag.removeprefix(SVG) for each in fromstring(drawn(card)).iter()}
    assert tags <= {"svg", "style", "g", "path", "rect", "text", "tspan"}


@pytest.mark.parametrize("kind", [True, 3, " ", "beast"])
def test_a_kind_may_be_any_value(kind):
    assert "Bite." in said(drawn(Card("Wolf", kind=kind, text="Bite."), face=Face(stats=["kind"])))


def test_each_number_has_that_many_pips_besides_those_of_its_two_indexes():
    for card in tk.standard_deck():
        if card.rank <= 10:
            assert drawn(card).count("<path") == card.rank + 2


def test_with_four_colours_no_two_suits_share_one():
    fives = [card for card in tk.standard_deck() if card.rank == 5]
    for four, wanted in ((False, 2), (True, 4)):
        pips = [fromstring(drawn(card, four_colours=four)).find(f".//{SVG}path") for card in fives]
        assert len({pip.get("fill") for pip in pips}) == wanted


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", [about.name for about in tk.games()])
def test_every_installed_game_can_draw_all_that_it_has(name):
    game = tk.load(name)
    for key in drawn_things(game):
        assert len(fromstring(drawing(game, key, large=False, four_colours=False))) > 0


def test_svg_art_keeps_its_shapes_and_loses_whatever_runs_or_reaches_out():
    art = """<svg viewBox="0 0 9 9" onload="bad()" xmlns:x="http://www.w3.org/1999/xlink">
    <script>bad()</script><style>@import "bad.css";</style><style>.good{fill:red}</style>
    <foreignObject><p>bad</p></foreignObject><image x:href="bad.png"/><image href="/bad.png"/>
    <a href="javascript:bad()"><circle r="7" ONCLICK="bad()" style="fill: URL( 'bad.svg#a')"/></a>
    <set attributeName="href" to="bad"/><filter><feImage href="bad.png"/></filter>
    <use x:href="#good" fill="url(#good)"/><image href="data:image/svg+xml;base64,bad"/></svg>"""
    svg = drawn(Card("Wolf"), face=Face(art=art))
    assert "bad" not in re.sub(r"@font-face\{[^}]*\}", "", svg)
    for kept in ('<circle r="7"', ".good{fill:red}", 'href="#good" fill="url(#good)"'):
        assert kept in svg


@pytest.mark.parametrize("name", ["../out.png", "..\\out.png", "{outside}", "link.png", "a\0.png"])
def test_art_cannot_name_a_file_outside_the_games_folder(tmp_path, name):
    folder, outside = tmp_path / "game", tmp_path / "out.png"
    (folder / "art").mkdir(parents=True)
    for path in (outside, folder / "art" / "in.png"):
        Image.new("RGB", (4, 4)).save(path)
    (folder / "link.png").symlink_to(outside)
    face = Face(art="image")
    assert photos_in(drawn(Card("Wolf", image="Art\\in.png"), folder, face))
    with pytest.warns(UserWarning, match="no such file inside the game's folder"):
        assert not photos_in(drawn(Card("Wolf", image=name.format(outside=outside)), folder, face))


@pytest.mark.parametrize("size", [(400, 100), (100, 400)])
def test_a_family_photo_is_whole_with_its_name_beneath(tmp_path, size):
    Image.new("RGB", size).save(tmp_path / "gran.jpg")
    root = fromstring(drawn(Card("Gran", photo=tmp_path / "gran.jpg"), shape="square"))
    frame, name = root.find(f"{SVG}svg"), root.find(f"{SVG}text")
    y, width, height = (float(frame.get(each)) for each in ("y", "width", "height"))
    assert width / height == pytest.approx(size[0] / size[1], rel=0.01)
    assert y + height <= float(name.get("y")) - float(name.get("font-size"))


def test_a_photo_that_is_cut_short_is_named_to_the_host_and_its_card_keeps_its_name(tmp_path):
    path = tmp_path / "gran.jpg"
    Image.effect_noise((300, 300), 50).save(path)
    path.write_bytes(path.read_bytes()[:5_000])
    with pytest.warns(UserWarning, match="'gran.jpg' is left out: it is damaged or cut short"):
        assert said(drawn(Card("Gran", photo=path))) == "Gran"


def test_a_jpeg_of_200_megapixels_is_read(tmp_path):
    Image.new("L", (16_320, 12_240), 90).save(tmp_path / "big.jpg")
    photo = read_photo(tmp_path / "big.jpg", 480)
    assert (photo.size, photo.getpixel((9, 9))) == ((480, 360), (90, 90, 90))


def test_a_png_with_too_many_pixels_is_refused(tmp_path):
    Image.new("1", (9_000, 9_000)).save(tmp_path / "big.png")
    with pytest.raises(tk.BadInput, match="too many pixels"):
        read_photo(tmp_path / "big.png", 480)


def test_sixteen_bit_grey_stays_grey(tmp_path):
    Image.new("I;16", (8, 8), 100 * 257).save(tmp_path / "grey.png")
    assert read_photo(tmp_path / "grey.png", 480).getpixel((1, 1)) == (100, 100, 100)


def test_a_photos_colour_profile_is_applied(tmp_path):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    Image.new("RGB", (8, 8), (200, 0, 0)).save(tmp_path / "odd.png", icc_profile=swapped)
    assert read_photo(tmp_path / "odd.png", 480).getpixel((1, 1)) == pytest.approx(
        (0, 0, 200), abs=2
    )


def test_an_ordinary_card_keeps_its_pips_beside_a_value_in_a_corner():
    five = tk.standard_deck()[3].with_traits(worth=15)
    svg = drawn(five, face=Face(corners=["worth"]))
    assert (svg.count("<path"), said(svg)) == (5 + 2, "5 5 15 worth")
