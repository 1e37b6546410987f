"""What the table and the replay share: a picture on the screen, with the rules and the log."""

from abc import abstractmethod

from textual import getters
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Footer

from tablekit import View
from tablekit.display.faces import Cast, Front
from tablekit.display.words.rules import leaflet_of
from tablekit.terminal.screen.app import TablekitApp
from tablekit.terminal.screen.drawing.bars import Drawing
from tablekit.terminal.screen.input.canvas import Canvas
from tablekit.terminal.screen.pages.overlays import card_page, log_page, rules_page

_NARROWEST, _LOWEST = 30, 10
"""A smaller window gets the top left corner of a picture of this size."""


class PictureScreen(Screen[None]):
    """A title bar, the table, the action bar and a row of keys."""

    AUTO_FOCUS = ""
    app = getters.app(TablekitApp)

    def __init__(self, cast: Cast) -> None:
        super().__init__()
        self.cast = cast

    @abstractmethod
    def picture(self, width: int, height: int) -> Drawing:
        """What to draw."""

    @abstractmethod
    def history(self) -> View:
        """The view on the screen, with all of its log."""

    def compose(self) -> ComposeResult:
        yield from (Canvas(id=name) for name in ("title", "table", "action-bar"))
        yield Footer(compact=True)

    def paint(self) -> None:
        """Draw it all again."""
        width, height = max(self.app.size.width, _NARROWEST), max(self.app.size.height - 1, _LOWEST)
        picture = self.picture(width - 1, height)  # The last column is the scroll bar's.
        blocks = {"title": picture.title, "table": picture.table, "action-bar": picture.action_bar}
        for name, block in blocks.items():
            self.query_one(f"#{name}", Canvas).show(block, picture.cursor)

    def on_resize(self) -> None:
        self.paint()

    def enlarge(self, card: Front | None) -> None:
        """Show a card large, over the table."""
        if card:
            self.app.push_screen(card_page(card, self.app.palette))

    def action_rules(self) -> None:
        self.app.push_screen(rules_page(leaflet_of(self.cast.game)))

    def action_log(self) -> None:
        self.app.push_screen(log_page(self.history(), self.cast))

    def action_colours(self) -> None:
        self.app.change_colours()
        self.paint()
