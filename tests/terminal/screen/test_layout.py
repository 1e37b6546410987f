"""What is drawn fits, and offers every move. These need no terminal, so they see many tables."""

import random

import pytest
from rich.cells import cell_len

from tablekit.terminal.screen.drawing.palette import DARK, LIGHT
from tablekit.terminal.screen.input.selection import Selection
from tablekit.terminal.session.session import Awaiting, Session
from tests.terminal.screen.piloting import GAMES, sitting_of

LONG_NAMES = "Wilhelmina-Rose Featherington,名前がとても長い人です"
TABLES = [
    *((name, {}) for name in GAMES),
    ("compatibility", {"seats": 8, "track": ",".join("543" * 12)}),
    ("compatibility", {"seats": 8, "people": LONG_NAMES, "track": "5,5,5,5,5,5"}),
    ("compatibility", {"seats": 2}),
    ("crazy-eights", {"seats": 2}),
    ("crazy-eights", {"seats": 5, "people": LONG_NAMES, "best_of": 3}),
    ("goofspiel", {"seats": 3}),
    ("hearts", {"hands": 2, "people": LONG_NAMES}),
    ("couch-skeletons", {"highest": 20, "people": LONG_NAMES}),
]


def desks(name, most=150, **how):
    """The same desk at each stage of a match that is played at random."""
    sitting, rng = sitting_of(name, **how), random.Random(1)
    selection = Selection(session := Session(sitting))
    for _ in range(most):
        yield selection
        if session.stage is Awaiting.OVER:
            return
        if session.stage in (Awaiting.TURN, Awaiting.BOT):
            seat = session.viewer if session.stage is Awaiting.TURN else sitting.driver.bot_to_act()
            session.play(seat, rng.choice(session.match.legal_moves(seat)))
        else:
            session.go_on()
        selection.refresh()


def rows_of(picture):
    blocks = picture.title, picture.table, picture.action_bar
    return ["".join(ink.text for ink in row) for block in blocks for row in block.rows]


@pytest.mark.parametrize(("name", "how"), TABLES)
def test_every_table_fits_80_by_24(name, how):
    for selection in desks(name, **how):
        # A column is the scroll bar's, and a row is the keys'.
        rows = rows_of(selection.picture(DARK, 79, 23))
        assert (len(rows), {cell_len(row) for row in rows}) == (23, {79}), "\n".join(rows)


@pytest.mark.parametrize("name", GAMES)
def test_a_table_keeps_its_shape_in_any_window(name):
    rng = random.Random(2)
    for selection in desks(name, most=25, people="Ann,Bo"):
        width, height = rng.randrange(29, 220), rng.randrange(10, 70)
        rows = rows_of(selection.picture(LIGHT, width, height))
        assert {cell_len(row) for row in rows} == {width}, "\n".join(rows)
        assert len(rows) >= height


@pytest.mark.parametrize("name", [*GAMES, "oddities"])
def test_the_controls_offer_the_legal_moves_and_no_others(name):
    def reachable(selection, chosen=()):
        selection._show(choices := selection._chooser.after(chosen))
        if choices.moves:
            yield from choices.moves
            return
        selection.picture(DARK, 79, 23)
        for tap in [each for each in choices.taps if each.spot in selection.regions]:
            yield from tap.moves
            if tap.in_set and not tap.refusal:
                yield f"pass {tap.spot.value}"
            elif not (tap.moves or tap.refusal or tap.look == "chosen"):
                yield from reachable(selection, (*chosen, tap.spot))

    turns = 0
    for selection in desks(name, most=16):
        if selection.session.stage is Awaiting.TURN:
            turns += 1
            legal = selection.session.sitting.match.legal_moves(0)
            behind_the_dial = {f"call {number}" for number in range(-5, 251)}
            assert set(reachable(selection)) == set(legal) - behind_the_dial
    assert turns


def test_all_52_pictures_can_be_read_with_eight_players():
    selection = next(desks("compatibility", seats=8))
    screen = "\n".join(rows_of(selection.picture(DARK, 79, 23)))
    hand = selection.moment.view.zones["hand:0"]
    assert len(hand) == 52
    assert [card for card in hand if card.name not in screen or card.emoji not in screen] == []


@pytest.mark.parametrize("name", ["hearts", "compatibility", "couch-skeletons"])
def test_cards_are_larger_in_a_larger_window(name):
    selection = next(each for each in desks(name) if each.session.stage is Awaiting.TURN)
    heights = []
    for size in (79, 23), (119, 39), (79, 23):
        selection.picture(DARK, *size)
        heights.append(selection.regions[selection.cursor].height)
    assert heights[2] == heights[0] < heights[1]


def test_your_seat_is_below_the_others_and_the_middle():
    selection = next(desks("crazy-eights", people="Ann"))
    rows = rows_of(selection.picture(DARK, 79, 23))
    where = [
        next(y for y, row in enumerate(rows) if w in row) for w in ("greedy", "stock", "▶ Ann")
    ]
    assert where == sorted(where)
    assert selection.regions[next(s for s in selection.regions if s.kind == "card")].y >= where[-1]


def test_only_the_cards_that_have_just_come_are_marked_new():
    selection = next(desks("crazy-eights"))
    assert "new" not in "".join(rows_of(selection.picture(DARK, 79, 23)))
    before = set(selection.moment.view.zones["hand:0"])
    selection.enter("draw")
    (drawn,) = set(selection.moment.view.zones["hand:0"]) - before
    picture = selection.picture(DARK, 79, 23)
    marked = [ink.spot.value for row in picture.table.rows for ink in row if ink.text == "new"]
    assert marked == [drawn.name]
