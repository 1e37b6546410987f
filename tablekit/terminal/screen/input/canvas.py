"""The widget that shows a block, and says where in it the mouse is."""

from dataclasses import dataclass

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tablekit.display.choosing.taps import Spot
from tablekit.terminal.screen.drawing.blocks import Block

_RIGHT_BUTTON = 3


class Canvas(ScrollView, can_focus=False):
    """It scrolls only when the block cannot be made to fit."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Canvas { overflow: hidden auto; scrollbar-size-vertical: 1; }"

    @dataclass
    class Pointed(Message):
        """The mouse has moved onto a spot."""

        spot: Spot

    @dataclass
    class Clicked(Message):
        """A click on a spot, or on none. It `is_double` if it has come straight after another."""

        spot: Spot | None
        is_right: bool
        is_double: bool

    block = Block()

    def show(self, block: Block, cursor: Spot | None = None) -> None:
        """Draw a block, scrolled so that the cursor is in sight."""
        self.block, self.virtual_size = block, Size(block.width, block.height)
        self.refresh()
        if cursor and block.height > self.size.height and (region := block.regions().get(cursor)):
            self.call_after_refresh(self.scroll_to_region, region, animate=False, immediate=True)

    def render_line(self, y: int) -> Strip:
        y, base = y + self.scroll_offset.y, self.rich_style
        row = self.block.rows[y] if y < self.block.height else ()
        strip = Strip(Segment(ink.text, base + Style.parse(ink.style)) for ink in row if ink.text)
        return strip.adjust_cell_length(self.size.width, base)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if spot := self._spot(event):
            self.post_message(self.Pointed(spot))

    def on_click(self, event: events.Click) -> None:
        is_right = event.button == _RIGHT_BUTTON
        self.post_message(self.Clicked(self._spot(event), is_right, event.chain > 1))

    def _spot(self, event: events.MouseEvent) -> Spot | None:
        return self.block.spot_at(event.x, event.y + self.scroll_offset.y)
