import pytest
import textual._wait

from tablekit.terminal.session.preferences import Preferences
from tests.terminal.screen.piloting import FILES, GAMES, PATIENCE


@pytest.fixture(autouse=True)
def quick(home, monkeypatch):
    """Bots do not dawdle, the rules are known, and the pilot does not nap between keys."""
    monkeypatch.setattr(textual._wait, "SLEEP_GRANULARITY", 0)
    monkeypatch.setattr(textual._wait, "SLEEP_IDLE", float("inf"))
    monkeypatch.setattr("textual.pilot.wait_for_idle", lambda *_: textual._wait.wait_for_idle(0))
    monkeypatch.setattr("tablekit.terminal.screen.pages.table.CURSOR_DELAY", PATIENCE)
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("COLORFGBG", raising=False)
    Preferences("instant", known=[*GAMES, *FILES]).write()


@pytest.fixture
def anyio_backend():
    return "asyncio"
