"""Making and changing moves, by pointing and by typing."""

import pytest

import tablekit
from tablekit.display.choosing.taps import Spot
from tests.terminal.screen.piloting import at_table

pytestmark = pytest.mark.anyio


def names(person, key):
    return [card.name for card in person.match.view(0).zones[key]]


def card(name, stack="hand:0"):
    return Spot("card", name, stack)


async def until_one_fits(person, fits=True):
    """Discard until a card can be placed on the couch, or until none can. Gives the placings."""
    while True:
        moves = person.match.legal_moves(0)
        if bool(placings := [move for move in moves if move.action == "place"]) == fits:
            return placings
        await person.make(moves[-1])
        await person.wait()


async def test_a_chosen_card_lights_up_just_the_spots_where_it_may_go():
    async with at_table("couch-skeletons") as person:
        placings = await until_one_fits(person)
        name, made = placings[0].args[0].name, len(person.match.history)
        await person.click(card(name))
        rows = person.screen.query_one("#table").block.rows
        lit = {i.spot.stack for row in rows for i in row if i.text in ("┃", "║") and i.spot}
        lit = {key.removeprefix("couch:") for key in lit if key.startswith("couch:")}
        assert lit == {str(move.args[1]) for move in placings if move.args[0].name == name}
        assert f"You chose {name}. Now choose the spot, or discard." in person.text

        wrong = next(spot for spot in "12345" if spot not in lit)
        await person.click(Spot("stack", "", f"couch:{wrong}"))
        assert "it must go on top of a number one lower" in person.text
        await person.press("escape")
        assert "You chose" not in person.text
        assert len(person.match.history) == made


async def test_it_says_when_only_one_kind_of_move_is_left():
    async with at_table("couch-skeletons") as person:
        await until_one_fits(person, fits=False)
        assert "Nothing fits: discard a card" in person.text


async def test_a_card_that_cannot_be_played_is_dimmed_and_says_why():
    async with at_table("crazy-eights") as person:
        refused = {m.args[0].name for m in person.match.refused_moves(0) if m.action == "play"}
        rows = person.screen.query_one("#table").block.rows
        assert refused == {ink.spot.value for row in rows for ink in row if ink.text == "╎"}
        await person.walk_to(card(min(refused)))
        assert "must match the rank or the suit" in person.text
        assert not person.match.history


async def test_tab_visits_only_what_can_be_chosen():
    async with at_table("crazy-eights") as person:
        visited = set()
        for _ in range(8):
            await person.press("tab")
            visited.add(person.selection.cursor.value or "draw")  # The stock draws.
        assert visited == {move.split()[-1] for move in person.match.legal_moves(0)}


async def test_a_double_click_chooses_one_card():
    async with at_table("compatibility") as person:
        await person.click_on("balloon", times=2)
        assert names(person, "picks:0") == ["balloon"]


async def test_a_move_can_be_typed_and_a_wrong_one_is_explained():
    async with at_table("compatibility") as person:
        await person.type("[/]x")
        assert "there is no '[/]x' in your hand" in person.text
        await person.press("escape")
        await person.type("lighth")
        assert names(person, "picks:0") == ["lighthouse"]


async def test_a_digit_points_at_its_card_or_else_starts_typing():
    async with at_table("goofspiel") as person:
        await person.press("7", "enter")
        await person.sees("The bids for")
        await person.press("enter", "1", "2", "enter")
        assert [move for seat, move in person.match.history if seat == 0] == ["bid 7", "bid 12"]


async def test_one_of_many_numbers_is_dialled():
    async with at_table("oddities") as person:
        for words in "+100", "+10 ", "+1]", "−10 ", "−10 ":
            await person.click_on(words)
        await person.click_on("Call 86")
        assert person.match.history[0] == (0, "call 86")


async def test_cards_that_are_buried_or_off_the_table_get_buttons():
    async with at_table("oddities") as person:
        await person.click_on("stashed")
        await person.wait()
        assert person.match.history[0] == (0, "burn stashed")


@pytest.mark.parametrize(
    ("words", "picks"),
    [
        ("Take it back", ["cat", "owl"]),
        ("Move earlier", ["dog", "cat", "owl"]),
        ("Move later", ["cat", "owl", "dog"]),
        ("robot", ["cat", "robot", "owl"]),
        ("owl", ["cat", "owl", "dog"]),
        ("Back", ["cat", "dog", "owl"]),
    ],
)
async def test_a_pick_can_be_changed_or_moved_in_place(words, picks):
    async with at_table("compatibility") as person:
        for name in "cat", "dog", "owl":
            await person.click(card(name))
        await person.click(card("dog", "picks:0"))
        await person.click_on(words)
        assert names(person, "picks:0") == picks
        saved = tablekit.resume(person.screen.sitting.journal.path)
        assert saved.history == person.match.history


async def test_all_three_passes_can_be_changed_before_they_go():
    async with at_table("hearts") as person:
        first, second, third, other, *_ = names(person, "hand:0")
        for name in first, second, third:
            await person.walk_to(card(name))
        assert not person.match.history
        await person.walk_to(card(first))
        await person.walk_to(card(other))
        await person.press("enter")
        await person.wait()
        assert first in names(person, "hand:0")
        assert not {second, third, other} & set(names(person, "hand:0"))


async def test_undo_takes_back_a_move_or_says_why_not():
    async with at_table("compatibility") as person:
        await person.click(card("cat"))
        await person.press("ctrl+z")
        assert names(person, "picks:0") == []
        await person.press("ctrl+z")
        assert "You cannot undo: you have no move to take back." in person.text


async def test_a_hint_is_the_bots_move_and_enter_follows_it():
    async with at_table("couch-skeletons") as person:
        await until_one_fits(person)
        expected, made = person.screen.sitting.driver.job(0)(), len(person.match.history)
        await person.press("ctrl+t")
        await person.sees(f"Hint: {expected.action.title()} {expected.args[0].name}")
        assert len(person.match.history) == made
        await person.press("enter")
        assert person.match.history[made] == (0, expected)


async def test_a_cards_whole_text_can_be_read_by_pointing_at_it():
    async with at_table("oddities") as person:
        assert "The end." not in person.text
        await person.point_at("uppermost")
        assert "end." in person.text


async def test_a_hand_too_big_for_the_window_scrolls_to_the_cursor():
    async with at_table("oddities", cards=300) as person:
        assert "c300" not in person.text
        await person.press(*["down"] * 60)
        await person.point_at("c300")
        await person.sees("c300")
        await person.click_on("c299")
        await person.click_on("Bury")
        assert person.match.history[0] == (0, "bury c299")


async def test_a_resize_keeps_the_move_in_the_making():
    async with at_table("ladders") as person:
        name = names(person, "hand:0")[0]
        await person.click(card(name))
        felt = person.screen.query_one("#table")
        for size in (160, 50), (12, 4), (60, 20), (80, 24):
            await person.pilot.resize_terminal(*size)
            await person.until(lambda wide=size[0]: felt.outer_size.width == wide)
        await person.until(lambda: felt.block.height == felt.size.height == 19)
        await person.click(Spot("stack", "", "ladder:2"))
        assert person.match.history[0] == (0, f"climb {name} 2")
