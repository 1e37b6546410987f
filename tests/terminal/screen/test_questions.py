"""Sets, words, questions and equal cards, chosen by pointing alone."""

import random

import pytest
from rich.cells import cell_len

import tablekit
from tablekit.display.choosing.taps import Spot
from tablekit.display.words.results import outcome_text
from tablekit.driver.lineup import lineup
from tablekit.terminal.screen.drawing.palette import DARK
from tablekit.terminal.screen.input.selection import Selection
from tablekit.terminal.screen.input.wording import BACK, GO_ON
from tablekit.terminal.session.session import Awaiting, Session
from tablekit.terminal.session.sitting import Sitting
from tests.driving import BUNDLED
from tests.terminal.screen.piloting import at_table, sitting_of
from tests.terminal.screen.test_layout import rows_of
from tests.terminal.screen.test_moments import screen
from tests.toys import EXAMPLES

LIBRARY = [about for about in tablekit.games() if about.name not in BUNDLED]


def choosable(selection):
    screen(selection)
    offers = selection.offers
    return [s for s in selection.regions if s in offers and not offers[s].refusal]


def press(selection, label):
    (spot,) = [s for s in choosable(selection) if selection.offers[s].label == label]
    selection.choose(spot)


def pointed_at_random(selection, rng, most):
    """Yield at each step of a match in which people choose whatever is on offer."""
    session = selection.session
    for _ in range(most):
        yield
        if session.stage is Awaiting.OVER:
            return
        if session.stage is Awaiting.BOT:
            seat = rng.choice(session.shown.to_act)
            session.play(seat, rng.choice(session.sitting.match_for(seat).legal_moves(seat)))
            selection.refresh()
        elif selection.longest_text:
            selection.enter("help, [b]me[/] and you")
        else:
            spots = [s for s in choosable(selection) if s not in selection._asides]
            onward = [s for s in spots if s != BACK and s not in selection.choices.chosen]
            assert onward, screen(selection)
            selection.choose(GO_ON if GO_ON in spots else rng.choice(onward))
            assert not selection.note.is_warning, screen(selection)


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_game_can_be_played_to_its_end_by_pointing(name):
    selection = Selection(Session(sitting_of(name)))
    for _ in pointed_at_random(selection, random.Random(2), 2_000):
        pass
    assert outcome_text(selection.session.match.result, selection.session.cast) in screen(selection)


@pytest.mark.parametrize("name", EXAMPLES)
def test_with_two_people_whatever_is_offered_leads_to_a_move_and_fits_80_by_24(name):
    selection = Selection(Session(sitting_of(name, "Ann,Bo")))
    for _ in pointed_at_random(selection, random.Random(1), 40):
        rows = rows_of(selection.picture(DARK, 79, 23))
        assert (len(rows), {cell_len(row) for row in rows}) == (23, {79}), "\n".join(rows)
    assert any(seat == 0 for seat, _ in selection.session.match.history)


@pytest.mark.parametrize("about", LIBRARY, ids=lambda about: about.name)
def test_the_largest_table_of_each_installed_game_fits_80_by_24(about):
    game = tablekit.load(about.name, max(about.seats))
    selection = Selection(Session(Sitting.begin(game, lineup(game, None, filler="random"), 1)))
    for _ in pointed_at_random(selection, random.Random(1), 10 + game.seats):
        if selection.session.stage is not Awaiting.BOT:
            assert len(screen(selection).split("\n")) == 23, screen(selection)


def test_a_set_is_gathered_a_card_at_a_time_and_waits_to_be_confirmed():
    selection = Selection(Session(sitting_of("bluff")))
    match = selection.session.match
    one, two, three, four, five = choosable(selection)[:5]
    for spot in one, two, three, four, two, five:
        selection.choose(spot)
    assert not match.history
    selection.choose(Spot("action", "lay"))
    assert set(match.history[0][1].split()[1:]) == {s.value for s in (one, three, four, five)}


def test_a_hint_lifts_a_whole_set_and_enter_makes_it():
    selection = Selection(Session(sitting_of("bluff")))
    move = selection.session.match.legal_moves(0)[-1]
    selection.suggest([move])
    assert "Hint: Lay" in screen(selection)
    selection.choose(selection.cursor)
    assert selection.session.match.history == ((0, move),)


def test_a_hint_for_passing_has_all_three_cards_and_one_enter_passes_them():
    selection = Selection(session := Session(sitting_of("hearts")))
    moves = session.thinking()()
    selection.suggest(moves)
    assert "Hint: Pass" in screen(selection)
    selection.choose(selection.cursor)
    assert session.match.history == tuple((0, move) for move in moves)
    assert (len(moves), session.stage) == (3, Awaiting.BOT)


@pytest.mark.parametrize(
    ("presses", "moves"),
    [
        (["Cy: Call"], [(2, "call")]),
        (["Nobody"], [(1, "pass"), (2, "pass")]),
        (["Cy looks first", "I am Cy", "Pass", "Bo: Call"], [(2, "pass"), (1, "call")]),
    ],
)
def test_at_one_keyboard_anyone_may_speak_without_the_keyboard_going_round(presses, moves):
    selection = Selection(Session(sitting_of("bluff", "Ann,Bo,Cy", seats=3)))
    match = selection.session.match
    selection.choose(GO_ON)
    selection.enter(match.legal_moves(0)[0])
    assert (selection.session.stage, selection.moment.view.seat) == (Awaiting.ANYONE, None)
    for label in presses:
        press(selection, label)
    assert list(match.history[1:]) == moves


def after(name, *moves, seats=2):
    sitting = sitting_of(name, seats=seats)
    for typed in moves:
        (seat,) = sitting.match.to_act
        sitting.play(seat, sitting.match.parse(seat, typed))
    return Selection(Session(sitting))


@pytest.mark.parametrize(("nth", "name"), [(0, "Wolf"), (1, "Wolf#2"), (2, "Wolf#2")])
def test_equal_cards_are_told_apart_by_what_is_on_them(nth, name):
    selection = after("skirmish", *["summon Wolf"] * 5, "attack Wolf p1 Wolf")
    assert screen(selection).count("damage 1") == 1
    selection.choose([spot for spot in choosable(selection) if spot.stack == "field:0"][nth])
    selection.choose(next(spot for spot in choosable(selection) if spot.stack == "field:1"))
    assert selection.session.match.history[-1] == (0, f"attack {name} p2 Wolf")


def test_hints_show_on_cards_that_stay_face_down():
    told = sitting_of("lanterns", seats=2).match
    held = [{card.name for card in told.view(1 - s).zones[f"hand:{s}"]} for s in (0, 1)]
    assert len(held[0]) > 1
    selection = after("lanterns", f"hint p2 {min(held[1])}", f"hint p1 {min(held[0])}")
    assert f"not {min(held[0])}" in screen(selection)
    assert {spot.value for spot in choosable(selection) if spot.stack == "hand:0"} == {""}


@pytest.mark.anyio
async def test_words_are_typed_straight_in_even_if_they_are_a_command():
    async with at_table("captions", bot="random") as person:
        assert "up to 60 characters" in person.text
        await person.type("help")
        assert person.match.history[0] == (0, "write help")


def test_groups_come_and_go_and_a_teams_are_drawn_once():
    selection = Selection(Session(sitting_of("canasta", hands=1)))
    session = selection.session
    while not all(session.match.view(0)["meld", team, 2] for team in (0, 1)):
        (seat,) = session.match.to_act
        session.play(seat, tablekit.suggest(session.match, seat, "normal", seed=1))
        selection.refresh()
    assert "\n".join(rows_of(selection.picture(DARK, 120, 50))).count("melds 1") == 2
