"""Tiles that have paths and a price, and no art: how they are drawn, laid and paid for."""

import re

import pytest

import tablekit as tk
from tablekit import CARD, EVERYONE, Card, Phase, action
from tablekit.display.choosing.taps import Spot
from tablekit.display.designs import designs_of
from tablekit.terminal.screen.drawing import cards, palette
from tablekit.testing import Scenario
from tests.display.test_drawing import drawn, said
from tests.sketch import plugin
from tests.tapping import chooser_for

GOODS = tk.Tokens([Card("brick", emoji="🧱"), "timber", "coin"], wild="coin")
REACH = Card("Reach", canals="NS", points=3, brick=2, timber=1)


def ways(table, seat, tile, spot, angle):
    return GOODS.payments(table["purse", seat], tile)


@action(
    tile=tk.CardIn("market"),
    spot=tk.SlotOf("town"),
    angle=tk.Angle(),
    paying=tk.CardsIn("purse", count=(1, 3), among=ways),
)
def build(table, seat, tile, spot, angle, paying):
    table.move(paying, table["bank"])
    table.move(tile, table["town", spot])


TOWN = tk.load(
    plugin(
        game=tk.About("town", seats=2),
        decks=[GOODS.deck(4), tk.Deck([REACH], "market")],
        zones=[
            *GOODS.zones(),
            tk.Zone("market", seen_by=EVERYONE),
            tk.Zone("town", grid=tk.Grid(2, 2), seen_by=EVERYONE),
            tk.Counter("angle", per=CARD, turns=True),
        ],
        phases=[Phase("turn", [build])],
        win_condition=lambda table: None,
        looks=tk.Looks(faces=[tk.Face(paths="canals")], shape="square"),
    )
)


@pytest.mark.parametrize("finish", [{}, {"low_ink": True}, {"bleed": 3, "on_paper": True}])
@pytest.mark.parametrize(
    "plain", [Card("7"), Card("Den", emoji="🐇"), Card("Inn", text="Rest.")], ids=str
)
def test_paths_run_out_to_the_edges_that_they_name_and_to_no_others(plain, finish):
    card = plain.with_traits(exits="NE")
    svg = drawn(card, face=tk.Face(paths="exits"), shape="square", **finish)
    (north_x, north_y), (east_x, east_y) = (
        map(float, end) for end in re.findall(r"M([-\d.]+) ([-\d.]+)L315", svg)[:2]
    )
    assert north_x == east_y == 315 and north_y <= 0 and east_x >= 630
    assert svg.count("L315.0 315.0") == 4 and card.name in said(svg)


def test_a_tiles_paths_are_among_its_details_for_those_who_cannot_see_them():
    assert designs_of(TOWN).of(REACH).front.details.endswith("points 3, paths NS")


@pytest.mark.parametrize("size", cards.Size)
def test_the_full_screen_shows_a_tiles_cost_and_points_at_every_size(size):
    face = designs_of(TOWN).of(REACH).front
    block = cards.front(face, cards.Pose(palette.DARK, size, cards.width_for([face], size)))
    text = "".join(ink.text for row in block.rows for ink in row)
    assert all(wanted in text for wanted in ("Reach", "┃", "2🧱 1ti", "3"))


def after_laying(purse, *tokens):
    chooser = chooser_for(Scenario(TOWN, {"purse:0": purse, "market": "Reach"}).match, 0)
    laying = (
        Spot("card", "Reach", "market"),
        Spot("stack", "", "town:B1"),
        Spot("value", "90", "build"),
    )
    return chooser.after([*laying, *(Spot("card", each, "purse:0") for each in tokens)])


@pytest.mark.parametrize("purse", ["brick brick brick timber timber", "brick coin coin"])
def test_nobody_is_asked_how_to_pay_if_there_is_only_one_way(purse):
    (move,) = after_laying(purse).moves
    Scenario(TOWN, {"purse:0": purse, "market": "Reach"}).play(move)
    assert move.startswith("build Reach B1 90 brick")


def test_the_prompt_lists_the_ways_to_pay_that_are_left():
    purse = "brick brick timber coin"
    assert set(after_laying(purse).asks.removeprefix("choose ").split("; or ")) == {
        "2 brick and timber",
        "2 brick and coin",
        "brick, timber and coin",
    }
    assert after_laying(purse, "coin", "timber").asks == "choose brick, timber and coin"
    assert after_laying(f"{purse} coin").asks.startswith("choose tokens, such as ")


def test_a_tile_stays_where_it_was_laid_while_it_is_paid_for():
    taps = after_laying("brick brick timber coin", "brick", "brick").taps
    (laid,) = (tap.laid for tap in taps if tap.laid)
    assert (laid.key, laid.cards[0].name, laid.marks[0].angle) == ("town:B1", "Reach", 90)
    assert taps[-1].label == "Build Reach on B1: 2 brick"
