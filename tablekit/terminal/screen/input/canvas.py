"""The widget that shows a block, and says where in it the mouse is."""

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tablekit.terminal.screen.drawing.blocks import Block, Spot

_RIGHT_BUTTON = 3


class Canvas(ScrollView, can_focus=False):
    """It scrolls only when the block cannot be made to fit."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Canvas { overflow: hidden auto; scrollbar-size-vertical: 1; }"

    class Pointed(Message):
        """The mouse has moved onto a spot."""

        def __init__(self, spot: Spot) -> None:
            super().__init__()
            self.spot = spot

    class Clicked(Message):
        """A click on a spot, or on none."""

        def __init__(self, spot: Spot | None) -> None:
            super().__init__()
            self.spot = spot

    class Examined(Message):
        """A click with the right button."""

        def __init__(self, spot: Spot | None) -> None:
            super().__init__()
            self.spot = spot

    block = Block()
    _last_clicked: Spot | None = None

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
        spot = self._spot(event)
        # The second half of a double click must not choose whatever has slid under the mouse.
        is_again = spot == self._last_clicked and spot and spot.kind in ("dial", "step")
        if event.button == _RIGHT_BUTTON:
            self.post_message(self.Examined(spot))
        elif event.chain == 1 or is_again:
            self._last_clicked = spot
            self.post_message(self.Clicked(spot))

    def _spot(self, event: events.MouseEvent) -> Spot | None:
        return self.block.spot_at(event.x, event.y + self.scroll_offset.y)
