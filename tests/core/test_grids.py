"""Grids, fixed or growing, and cards that are turned."""

import re
from functools import cache

import pytest

import tablekit as tk
from tablekit import CARD, EVERYONE, SEAT, CardIn, DeclarationError, Grid, IllegalMove, Zone, action
from tablekit.bots.network.observation import Encoder
from tablekit.display.choosing.taps import Spot
from tablekit.display.faces import Cast
from tablekit.display.scene.scenes import scene_of
from tablekit.testing import Scenario, check
from tests.driving import everything, played, random_play
from tests.sketch import after_laying, deal, sketch
from tests.tapping import chooser_for

GRIDS = {
    "fixed": Zone("board", grid=Grid(3, 2), seen_by=EVERYONE),
    "growing": Zone("board", grid=Grid(5, 5, grows=True), seen_by=EVERYONE),
    "hidden": Zone("board", grid=Grid(5, 5, grows=True), per=SEAT, seen_by=tk.OWNER),
}
ANGLE = tk.Counter("angle", per=CARD, turns=True)


def laying(kind):
    zone = GRIDS[kind]

    def effect(table, seat, card, spot, angle):
        table.move(card, table["board", seat, spot] if zone.per else table["board", spot])
        table.counters["angle", card] = angle
        table.pass_turn()

    arguments = {"card": CardIn("hand"), "spot": tk.SlotOf("board"), "angle": tk.Angle()}
    lay = action("lay", **arguments, says="{seat} took {spot}")(effect)
    return sketch(more_zones=[zone, ANGLE], phases=[tk.Step(deal), tk.Phase("play", [lay])])


@cache
def game(kind):
    return tk.load(laying(kind))


def dealt(kind, **zones):
    return Scenario(game(kind), {"hand:0": "ant bee cat", "hand:1": "dog eel fox", **zones})


def spots(table):
    return list(dict.fromkeys(move.split()[2] for move in table.legal()))


def test_slots_run_along_each_row_and_are_named_by_column_and_row():
    grid = Grid(4, 3)
    assert [grid.name(slot) for slot in (1, 4, 5, 12)] == ["A1", "D1", "A2", "D3"]
    assert (grid.slot("B3"), grid.at(2, 3), grid.position(10)) == (10, 10, (2, 3))
    assert (grid.at(5, 1), grid.at(1, 0), grid.middle, Grid(3, 3).middle) == (None, None, 6, 5)


def test_neighbours_stop_at_the_edges():
    grid = Grid(4, 3)
    assert grid.neighbours(6) == {"N": 2, "E": 7, "S": 10, "W": 5}
    assert grid.neighbours(4) == {"S": 8, "W": 3}
    assert grid.neighbours(5, corners=True) == {"N": 1, "E": 6, "S": 9, "NE": 2, "SE": 10}


def test_edges_turn_clockwise():
    angles = (0, 90, 180, 270, -90)
    assert [tk.turned("NE", angle) for angle in angles] == ["NE", "ES", "SW", "NW", "NW"]


@pytest.mark.parametrize(("edges", "angle"), [("NE", 1), ("up", 90), ("NxE", 90)])
def test_only_edges_turn_and_only_by_right_angles(edges, angle):
    with pytest.raises(ValueError, match="turn by right angles"):
        tk.turned(edges, angle)


def test_a_fixed_grid_offers_every_slot():
    assert spots(dealt("fixed")) == ["A1", "B1", "C1", "A2", "B2", "C2"]


def test_a_growing_grid_offers_its_middle_and_then_what_is_in_use_or_beside_that():
    table = dealt("growing")
    assert spots(table) == ["C3"]
    assert spots(table.play("lay ant C3 0")) == ["C2", "B3", "C3", "D3", "C4"]
    with pytest.raises(IllegalMove, match="A1"):
        table.play("lay dog A1 0")


def test_a_slot_is_typed_by_its_name_in_any_case_or_by_its_card():
    table = dealt("fixed", **{"board:B2": "gnu"}).play("lay ant at c1 90", "lay dog on gnu 0")
    assert (table.cards("board:C1"), table.cards("board:B2")) == (["ant"], ["gnu", "dog"])
    assert table.counter("angle:board:C1:1") == 90


def test_text_keeps_a_grids_shape_and_the_log_names_its_slots():
    view = dealt("fixed").play("lay ant B1 90", "lay dog C2 0").match.view(0)
    text = tk.describe(view, ["Ann", "Bo"])
    assert "Ann took B1" in text
    assert "board:\n     A     B     C\n 1   .   ant→    .\n 2   .     .    dog\n" in text


def test_the_others_see_the_shape_of_a_hidden_grid_but_no_card_or_angle():
    view = dealt("hidden").play("lay ant C3 90").match.view(1)
    assert " 3   .    [?]    .\n" in tk.describe(view)
    assert not view.states


def test_each_angle_on_offer_shows_the_card_as_it_would_lie():
    chosen = [Spot("card", "bee", "hand:0"), Spot("stack", "", "board:B2")]
    taps = [tap for tap in chooser_for(dealt("fixed").match, 0).after(chosen).taps if tap.laid]
    shown = [(t.label, t.laid.key, t.laid.cards[0].name, t.laid.marks[0].angle) for t in taps]
    assert shown == [(f"{angle}°", "board:B2", "bee", angle) for angle in (0, 90, 180, 270)]


def test_a_card_is_tapped_in_any_zone():
    def tap(table, seat):
        table.counters["tapped", table["pile"].top] = True

    tapped = tk.Counter("tapped", False, per=CARD, turns=True)
    match = tk.load(sketch(after_laying(tap), more_zones=[tapped])).start(1)
    match.play(0, match.legal_moves(0)[0])
    (marks,) = scene_of(match.view(1), Cast.of(match.game)).areas[-1].stacks[0].marks
    assert (marks.angle, str(marks)) == (90, "tapped")


def test_an_angle_that_is_no_right_angle_is_named():
    def turn(table, seat):
        table.counters["angle", table["pile"].top] = 1

    match = played(tk.load(sketch(after_laying(turn), more_zones=[ANGLE])).start(1), 1)
    with pytest.raises(tk.GameError, match="by 90, 180, 270 or True, not 1"):
        tk.describe(match.view(0))


@pytest.mark.parametrize(
    ("declare", "problem"),
    [
        (lambda: Zone("board", grid=Grid(27, 3)), "from 1 to 26 columns"),
        (lambda: Zone("board", grid=Grid(2, 2), slots=3), "no other slots or groups"),
        (lambda: Zone("board", grid=Grid(2, 2), layout=tk.ROW), "each slot of a grid is a PILE"),
        (lambda: Zone("board", grid=(2, 2)), "Grid(columns, rows)"),
        (lambda: tk.Counter("angle", turns=True), "only one per CARD can turn"),
        (lambda: tk.Counter("angle", 90, per=CARD, turns=True), "starts at 0 or False"),
    ],
)
def test_a_wrong_declaration_is_refused(declare, problem):
    with pytest.raises(DeclarationError, match=re.escape(problem)):
        tk.load(sketch(more_zones=[declare()]))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", GRIDS)
def test_copy_replay_take_back_and_sample_agree(kind, seed):
    match, again = game(kind).start(seed), game(kind).start(seed)
    for seat, move in random_play(match, seed):
        before, twin = match.view(seat, match.log_length), match.copy()
        sample = match.sample(seat, seed)
        assert everything(again) == everything(twin) == everything(match)
        assert sample.view(seat) == match.view(seat)
        assert sample.legal_moves(seat) == match.legal_moves(seat)
        twin.play(seat, move)
        if not twin.result:
            twin.take_back(seat)
            assert twin.view(seat, twin.log_length) == before
        again.play(seat, str(move))
    assert match.view(0).states or kind == "hidden"


@pytest.mark.parametrize("kind", GRIDS)
def test_a_game_with_a_grid_passes_check(kind):
    check(laying(kind), matches=1)


def test_a_learner_sees_which_card_lies_where_and_how_it_is_turned():
    encoder = Encoder(game("fixed"))
    seen = [
        encoder.observe(dealt("fixed").play(f"lay ant B2 {angle}").match, 1) for angle in (90, 270)
    ]
    assert seen[0][encoder.layout["board:B2/top"]].sum() == 1
    assert 0 < seen[0][part := encoder.layout["board:B2/state:angle"]].sum() < seen[1][part].sum()
