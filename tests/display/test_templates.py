"""A designer's own layout, as editors really save it."""

from xml.etree.ElementTree import fromstring

import pytest
from PIL import Image

from tablekit import Card, Face
from tests.display.test_lettering import SVG, proofs, texts

WOLF = Card("Wolf", mana_cost=3, kind="beast", text="Bite **hard**.")
INKSCAPE = 'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'


def filled(inside, *cards, view="0 0 630 880", folder=None):
    template = f'<svg xmlns="{SVG[1:-1]}" {INKSCAPE} viewBox="{view}">{inside}</svg>'
    return proofs(cards or [WOLF], folder, faces=[Face(template=template)])


@pytest.mark.parametrize(
    "box",
    [
        '<rect id="mana_cost" x="100" y="100" width="200" height="100"/>',
        '<rect id="rect7" inkscape:label="Mana Cost" x="100" y="100" width="200" height="100"/>',
        '<circle id="mana_x5F_cost_1_" cx="200" cy="150" r="60"/>',
        '<g data-name="mana cost"><path d="M100 100h200v100h-200z"/></g>',
        '<text id="mana-cost" x="200" y="170" font-size="60" text-anchor="middle">9</text>',
    ],
)
def test_a_value_is_written_in_the_box_that_has_its_name(box):
    said = texts(filled(box)[0])
    assert list(said) == ["3"]
    assert float(said["3"].get("x")) == pytest.approx(200)
    assert 150 < float(said["3"].get("y")) < 200


def test_sample_text_gives_its_style_and_goes():
    sample = '<text style="fill:#600;font-size:4px;text-anchor:end">Sample</text>'
    box = f'<g id="title"><rect x="5" y="5" width="50" height="12" fill="none"/>{sample}</g>'
    said = texts(filled(box, view="0 0 63 88")[0])
    assert list(said) == ["Wolf"]
    style = [said["Wolf"].get(name) for name in ("fill", "font-size", "text-anchor")]
    assert style == ["#600", "40", "end"]


@pytest.mark.parametrize(("ground", "ink"), [("#123", "#ffffff"), ("#fed", "#1d2126")])
def test_with_no_sample_the_writing_shows_on_what_is_under_it(ground, ink):
    under = f'<style>.a{{fill:{ground}}}</style><rect class="a" width="630" height="880"/>'
    box = '<rect id="title" fill="none" width="400" height="100"/>'
    assert texts(filled(under + box)[0])["Wolf"].get("fill") == ink


def test_text_is_never_under_six_points_however_its_box_is_scaled():
    box = '<g transform="matrix(.1 0 0 .1 0 0)"><rect id="text" width="4000" height="900"/></g>'
    short, long = filled(box, WOLF, Card("Tome", text="word " * 99))
    sizes = {float(each.get("font-size")) for each in texts(long).values()}
    assert 'scale(10)"' in long.svg and min(sizes) >= 6 * 3.527
    assert not short.flaws and "cut short" in str(long.flaws)


def test_a_box_is_not_drawn_on_a_card_that_has_no_such_value():
    box = '<g id="kind" style="display:inline"><circle r="90"/></g>'
    hidden = [
        fromstring(proof.svg).find(f".//*[@display='none']//{SVG}circle") is not None
        for proof in filled(box, WOLF, Card("Rock"))
    ]
    assert hidden == [False, True]


def test_what_has_no_box_is_a_flaw_and_other_values_go_in_stats(tmp_path):
    Image.new("RGB", (9, 9)).save(tmp_path / "wolf.jpg")
    wolf = Card("Wolf", photo=tmp_path / "wolf.jpg", **WOLF.traits)
    (proof,) = filled('<rect id="stats" width="600" height="99"/>', wolf)
    assert " ".join(*(each.split() for each in texts(proof))) == "mana cost 3 · kind beast"
    assert sorted(flaw.split()[6] for flaw in proof.flaws) == ["art,", "text,"]


def test_a_template_runs_nothing_and_follows_no_link(tmp_path):
    Image.new("RGB", (9, 9)).save(tmp_path / "secret.png")
    inside = """<script>secret()</script><image href="../secret.png"/><g data-slot="7"/>
    <g id="text" onclick="secret()"><rect width="500" height="500"/>
    <text style="fill:url(secret.svg#a)">a</text></g>"""
    with pytest.warns(UserWarning, match="embed it"):
        (proof,) = filled(inside, folder=tmp_path)
    assert "secret" not in proof.svg and "Bite hard." in texts(proof)


def test_a_template_with_no_named_box_is_named_and_our_layout_is_used():
    with pytest.warns(UserWarning, match="nothing in it is named title"):
        assert "Wolf" in texts(filled('<rect width="9" height="9"/>')[0])
