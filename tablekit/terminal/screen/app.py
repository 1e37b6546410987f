"""The Textual app: its colours, what it remembers, and how it ends."""

import os
from typing import Any, ClassVar, TypeVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from tablekit import TablekitError
from tablekit.terminal.screen.drawing.palette import DARK, LIGHT, Palette
from tablekit.terminal.session.preferences import Preferences

ScreenResult = TypeVar("ScreenResult")


class TablekitApp(App[Any]):
    """Shows one screen, and ends with what that is dismissed with, or None on quitting."""

    TITLE = "tablekit"
    ENABLE_COMMAND_PALETTE = False
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+q", "quit", "Quit", show=False, priority=True)
    ]

    def __init__(self, first: Screen[Any]) -> None:
        # With NO_COLOR, ANSI colours leave the terminal its own two; otherwise we would get greys.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.preferences = Preferences.read()
        self.failure: TablekitError | None = None
        self._first = first
        for palette in (DARK, LIGHT):
            self.register_theme(palette.theme)
        self._dress()

    @property
    def palette(self) -> Palette:
        """The colours in use."""
        return LIGHT if self.preferences.is_light else DARK

    def on_mount(self) -> None:
        self.push_screen(self._first, self.exit)

    def change_colours(self) -> None:
        """Go from the dark colours to the light ones, or back, and remember that."""
        self.preferences.light = not self.preferences.is_light
        self.preferences.write()
        self._dress()

    def _dress(self) -> None:
        self.theme = "ansi-dark" if self.no_color else self.palette.name

    def _handle_exception(self, error: Exception) -> None:
        """Keep an error that is meant for users. Textual has no public hook for this."""
        if isinstance(error, TablekitError):
            self.failure = self.failure or error
            self.exit()
        else:
            super()._handle_exception(error)


def show(screen: Screen[ScreenResult]) -> ScreenResult | None:
    """Run a screen until it is dismissed or quit, and raise here any error that ended it."""
    app = TablekitApp(screen)
    answer: ScreenResult | None = app.run()
    if app.failure:
        raise app.failure
    if app.return_code:
        raise SystemExit(app.return_code)
    return answer
