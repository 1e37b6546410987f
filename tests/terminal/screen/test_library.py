"""With TABLEKIT_AT_TABLES set, every game is played to its end on the full screen, by the mouse."""

import pytest

import tablekit
from tablekit.bots.roster import default_bot
from tablekit.display.results import outcome_text
from tablekit.driver.lineup import lineup
from tablekit.terminal.preferences import Preferences
from tablekit.terminal.screen.host import Awaiting
from tablekit.terminal.screen.table import TableScreen
from tablekit.terminal.screen.wording import GO_ON
from tablekit.terminal.sitting import Sitting
from tests.games.test_library import at_tables, short_options
from tests.terminal.screen.piloting import showing

pytestmark = pytest.mark.anyio


@at_tables
async def test_it_is_played_to_its_end_on_the_full_screen(name):
    Preferences("instant", known=[name]).write()
    game = tablekit.load(name, options=short_options(name))
    sitting = Sitting.begin(game, lineup(game, None, filler="easy"), 1, None)
    async with showing(TableScreen(sitting)) as person:
        await person.wait()
        while person.stage is not Awaiting.OVER:
            if person.stage is Awaiting.TURN:
                await person.make(tablekit.suggest(person.match, 0, default_bot(game), seed=1))
            else:
                await person.click(GO_ON)
            await person.wait()
        assert outcome_text(person.match.result, person.screen.cast) in person.text
        assert 0 in [seat for seat, _ in person.match.history]
