"""What a game's looks add to a scene: slots' names, marks on cards and the score's name."""

import pytest

import tablekit as tk
from tablekit.display.faces import Cast, value_text
from tablekit.display.scene.scenes import Scenes, scene_of
from tests.driving import random_play


def test_slots_and_the_score_have_the_names_that_the_game_gives():
    assert "1 red: -" in tk.describe(tk.load("beacons").start(1).view(0))
    assert "life 20" in tk.describe(tk.load("wildwood").start(1).view(0))


def test_a_mark_follows_the_view_and_is_only_on_cards_that_the_viewer_sees():
    match = tk.load("euchre").start(3)
    scenes, marked = Scenes(Cast.of(match.game)), set()
    for (seat, _), _ in zip(random_play(match), range(80), strict=False):
        scene = scenes.of(view := match.view(seat))
        assert scene == scene_of(view, scenes.cast)
        assert not any(area.stacks[0].marks for each in scene.others for area in each.areas)
        (hand,) = next(area for area in scene.own.areas if area.name == "hand").stacks
        pairs = zip(hand.cards, hand.marks, strict=False)
        marked |= {(face.name, view.counters["trumps"]) for face, marks in pairs if marks}
    assert marked
    assert marked <= {("JC", "S"), ("JS", "C"), ("JD", "H"), ("JH", "D")}


def test_a_card_with_a_label_keeps_its_colour_in_a_sentence():
    assert value_text(tk.Card("blue9", label="9", colour="blue").to_dict()) == "blue 9"
    assert value_text(tk.Card("b9", label="Blue 9", colour="blue").to_dict()) == "Blue 9"


@pytest.mark.parametrize("look", [{"room": -1}, {"slots": "abc"}, {"mark": "trump"}])
def test_a_look_that_makes_no_sense_is_refused(look):
    with pytest.raises(tk.DeclarationError):
        tk.ZoneLook(**look)
