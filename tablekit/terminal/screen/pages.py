"""Pages that open over the table: the rules and the log."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Static

from tablekit.core.hidden.views import View
from tablekit.display.faces import Cast
from tablekit.display.narration import narrate
from tablekit.display.rules import Leaflet
from tablekit.display.text import log_rows

_HOW = "Click a card, or point with the arrow keys and press Enter. R shows all the rules."
_KEYS = (
    ("Arrows, Enter", "Point at a card or a button, and choose it. Or just click."),
    ("Tab", "Jump to the next thing that can be chosen."),
    ("Esc", "Put down what you chose."),
    ("T", "Type a move, as under Moves."),
)


class Page(ModalScreen[None]):
    """Text to scroll through, and a button that closes it."""

    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter,space,q,r,l", "dismiss")]

    def __init__(
        self, title: str, body: RenderableType, button: str = "Close", *, from_end: bool = False
    ) -> None:
        super().__init__()
        self._heading, self._body, self._button, self._from_end = title, body, button, from_end

    def compose(self) -> ComposeResult:
        with Vertical() as sheet:
            sheet.border_title = Content(self._heading)
            with VerticalScroll():
                yield Static(self._body)
            with Horizontal(classes="buttons"):
                yield Button(f"{self._button} (Enter)", "primary", compact=True)

    def on_mount(self) -> None:
        if self._from_end:
            scroll = self.query_one(VerticalScroll)
            self.call_after_refresh(scroll.scroll_end, animate=False)

    def on_button_pressed(self) -> None:
        self.dismiss()


class Welcome(Page):
    """The few lines that are enough to start on."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("r", "rules")]

    def __init__(self, leaflet: Leaflet) -> None:
        parts = [*(Text(each + "\n") for each in leaflet.paragraphs[:1]), Text(_HOW, "italic")]
        super().__init__(f"How to play {leaflet.title}", Group(*parts), "Let's play")
        self._leaflet = leaflet

    def action_rules(self) -> None:
        self.app.push_screen(rules_page(self._leaflet))


def rules_page(leaflet: Leaflet) -> Page:
    """A game's rules, its options as they are set, and the keys."""
    parts: list[RenderableType] = []
    for words in leaflet.paragraphs:
        if words.startswith("- "):
            parts.append(_grid([("•", words[2:])]))
        else:
            parts.append(Text(f"\n{words}" if parts else words))
    parts += _section("House rules", leaflet.house_rules)
    parts += _section("Moves", leaflet.moves)
    parts += _section("Options", leaflet.options)
    parts += _section("Keys", _KEYS)
    return Page(f"{leaflet.title}, for {leaflet.players}", Group(*parts))


def log_page(view: View, cast: Cast) -> Page:
    """All that has happened, as the viewer saw it."""
    rows = (Text(" ").join(Text(*span) for span in row) for row in log_rows(narrate(view, cast)))
    body = Text("\n").join(rows) or Text("Nothing has happened yet.")
    return Page("What has happened", body, from_end=True)


def _section(title: str, pairs: tuple[tuple[str, str], ...]) -> Iterator[RenderableType]:
    if pairs:
        yield Text(f"\n{title}", "bold underline")
        yield _grid(pairs)


def _grid(pairs: Iterable[tuple[str, str]]) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(style="bold", max_width=24, overflow="fold")
    grid.add_column(overflow="fold")
    for term, meaning in pairs:
        grid.add_row(Text(term), Text(meaning))
    return grid
