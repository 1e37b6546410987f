"""A grid, and an auction's table, on the full screen."""

import pytest

from tablekit.display.choosing.taps import Spot
from tablekit.terminal.session.preferences import Preferences
from tests.terminal.screen.piloting import at_table

pytestmark = pytest.mark.anyio


async def test_a_tile_shows_in_its_slot_at_the_angle_that_is_pointed_at():
    Preferences("instant", known=["burrows"]).write()
    async with at_table("burrows", bot="random") as person:
        await person.click_on("Carrot bend")
        await person.click(Spot("stack", "", "field:F5"))
        assert " 5        ┏🥕 " in person.text
        await person.press("right")
        assert " 5      ━━┓🥕 " in person.text
        assert " 6   ·  ━━╋🐇  ·" in person.text
        await person.press("enter")
        assert person.match.history[0] == (0, "dig Carrot bend F5 180")


async def test_an_auction_has_a_column_a_seat():
    Preferences("instant", known=["bridge"]).write()
    async with at_table("bridge", bot="easy") as person:
        await person.type("bid 1D")
        await person.wait()
        rows = person.text.split("\n")
        at = next(at for at, row in enumerate(rows) if "You  easy 1  easy 2  easy 3" in row)
        assert rows[at + 1].index("1♦") == rows[at].index("You")
