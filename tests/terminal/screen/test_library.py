"""With TABLEKIT_AT_TABLES set, every game is played to its end on the full-screen table."""

import pytest

import tablekit
from tablekit.bots.roster import default_bot
from tablekit.display.words.results import outcome_text
from tablekit.driver.lineup import lineup
from tablekit.terminal.screen.pages.table import TableScreen
from tablekit.terminal.session.preferences import Preferences
from tablekit.terminal.session.session import Awaiting
from tablekit.terminal.session.sitting import Sitting
from tests.games.test_library import at_tables, short_options
from tests.terminal.screen.piloting import showing

pytestmark = pytest.mark.anyio


async def click_or_type(person, move):
    """Words are typed, and so is one of many numbers."""
    if not (person.selection.choices.numbers or person.selection.longest_text):
        return await person.make(move)
    made = len(person.match.history)
    await person.type(move.args[-1] if person.selection.longest_text else move)
    assert person.match.history[made] == (0, move)
    return None


@at_tables
async def test_it_is_played_to_its_end_on_the_full_screen(name):
    Preferences("instant", known=[name]).write()
    game = tablekit.load(name, options=short_options(name))
    sitting = Sitting.begin(game, lineup(game, None, filler="easy"), 1, None)
    async with showing(TableScreen(sitting)) as person:
        await person.wait()
        while person.stage is not Awaiting.OVER:
            if person.stage is Awaiting.TURN:
                await click_or_type(
                    person, tablekit.suggest(person.match, 0, default_bot(game), seed=1)
                )
            else:
                await person.go_on()
            await person.wait()
        assert outcome_text(person.match.result, person.screen.cast) in person.text
        assert 0 in [seat for seat, _ in person.match.history]
