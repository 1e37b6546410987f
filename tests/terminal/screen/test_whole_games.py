"""Every game is played to its end through the controls alone."""

import pytest

import tablekit
from tablekit.display.words.results import outcome_text
from tablekit.terminal.session.session import Awaiting
from tests.terminal.screen.piloting import FILES, GAMES, at_table

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("by", ["click", "walk_to"], ids=["mouse", "keys"])
@pytest.mark.parametrize("name", GAMES)
async def test_a_game_can_be_played_to_its_end(name, by):
    async with at_table(name) as person:
        choose, match = getattr(person, by), person.match
        while person.stage is not Awaiting.OVER:
            if person.stage is Awaiting.TURN:
                await person.make(tablekit.suggest(match, 0, "greedy", seed=1), choose)
            else:
                await person.go_on(choose)
            await person.wait()
        assert outcome_text(match.result, person.screen.cast) in person.text
        assert any(seat == 0 for seat, _ in match.history)
        saved = tablekit.resume(person.screen.sitting.journal.path, FILES.get(name))
        assert saved.result == match.result
