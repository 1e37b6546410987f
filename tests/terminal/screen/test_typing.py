"""Typing at the full-screen table, and keys that are pressed once too often."""

import pytest

from tablekit.terminal.session.preferences import Preferences
from tablekit.terminal.session.session import Awaiting
from tests.terminal.screen.piloting import at_table

pytestmark = pytest.mark.anyio


async def test_a_move_is_typed_with_no_key_before_it_and_changes_no_setting():
    before = Preferences.read()
    async with at_table("couch-skeletons") as person:
        move = person.match.legal_moves(0)[-1]
        await person.type(move)
        assert move.action == "discard" and (0, move) in person.match.history
    assert Preferences.read() == before


async def test_commands_are_words_or_their_first_letters():
    async with at_table("compatibility") as person:
        for word, shown in (
            ("help", "Words to type"),
            ("r", "Everyone hears"),
            ("moves", "pick owl"),
        ):
            await person.type(word)
            assert shown in person.text
            await person.press("escape")
        await person.type("cat,dog")
        await person.type("u")
        assert [move for _, move in person.match.history] == ["pick cat", "pick dog", None]


async def test_a_card_can_be_shown_large_without_playing_it():
    async with at_table("oddities") as person:
        await person.type("look upp")
        assert "A closer look" in person.text and "end." in person.text
        await person.press("escape", "plus")
        assert "A closer look" in person.text
        assert not person.match.history


async def test_enter_pressed_again_after_locking_spends_no_token():
    async with at_table("compatibility") as person:
        await person.press(*["enter"] * 4)
        await person.wait()
        await person.press("enter", "enter")
        assert [move for seat, move in person.match.history if seat == 0][-1] == "lock"
        await person.press("right", "enter")
        assert person.match.history[-1][1].startswith("double")


async def test_enter_pressed_through_a_reveal_makes_no_bid():
    async with at_table("goofspiel") as person:
        await person.press("enter")
        await person.wait()
        await person.press("enter", "enter", "enter")
        assert (person.stage, len(person.match.history)) == (Awaiting.TURN, 2)
