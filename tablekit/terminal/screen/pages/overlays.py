"""Pages that open over the table: the rules and the log."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from rich.align import Align
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Static

from tablekit import View
from tablekit.core.players import Player
from tablekit.core.text import printable
from tablekit.display.faces import Cast, Front
from tablekit.display.scene.text import log_rows
from tablekit.display.words.narration import narrate
from tablekit.display.words.rules import Leaflet
from tablekit.terminal.screen.drawing.cards import poster
from tablekit.terminal.screen.drawing.palette import Palette
from tablekit.terminal.screen.input.typing_box import OWN_COMMANDS
from tablekit.terminal.session.seating_notes import seated_text
from tablekit.terminal.session.typed_lines import WORDS

_HOW = (
    "Click a card, point with the arrow keys and press Enter, or just type. ? shows all the rules."
)
_KEYS = (
    ("Arrows, Enter", "Point at a card or a button, and choose it. Or just click."),
    ("Tab", "Jump to the next thing that can be chosen."),
    ("Esc", "Put down what you chose."),
    ("+", "Show the card that you point at large. So does a right click."),
    ("Any letter", "Start typing a move, several with commas between, or a word from below."),
)


class Page(ModalScreen[None]):
    """Text to scroll through, and a button that closes it."""

    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,enter,space,q,question_mark,plus", "dismiss")
    ]

    def __init__(
        self, title: str, body: RenderableType, button: str = "Close", *, from_end: bool = False
    ) -> None:
        super().__init__()
        self._heading, self._body, self._from_end = title, body, from_end
        self._button = f"{button} (Enter)"

    def compose(self) -> ComposeResult:
        with Vertical() as sheet:
            sheet.border_title = Content(self._heading)
            with VerticalScroll():
                yield Static(self._body)
            with Horizontal(classes="buttons"):
                yield Button(self._button, "primary", action="screen.dismiss", compact=True)

    def on_mount(self) -> None:
        if self._from_end:
            scroll = self.query_one(VerticalScroll)
            self.call_after_refresh(scroll.scroll_end, animate=False)


class Welcome(Page):
    """The few lines that are enough to start on."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,r", "rules")]

    def __init__(self, leaflet: Leaflet, players: Sequence[Player]) -> None:
        parts = [*(Text(each + "\n") for each in leaflet.paragraphs[:1]), Text(_HOW, "italic")]
        parts.append(Text(f"\n{seated_text(players)}"))
        super().__init__(f"How to play {leaflet.title}", Group(*parts), "Let's play")
        self._leaflet = leaflet

    def action_rules(self) -> None:
        self.app.push_screen(rules_page(self._leaflet))


def rules_page(leaflet: Leaflet) -> Page:
    """A game's rules, and its options as they are set."""
    return Page(f"{leaflet.title}, for {leaflet.players}", Group(*_rules(leaflet)))


def help_page(leaflet: Leaflet) -> Page:
    """The keys and the commands, and then the rules."""
    words = {**WORDS, **OWN_COMMANDS}
    del words["table"]
    parts: list[RenderableType] = [_grid(_KEYS), *_section("Words to type", tuple(words.items()))]
    parts += [Text(f"\nThe rules of {leaflet.title}", "bold underline"), *_rules(leaflet)]
    return Page("Help", Group(*parts))


def card_page(card: Front, palette: Palette) -> Page:
    """One card, with all that is on it."""
    rows = (Text.assemble(*((i.text, i.style) for i in row)) for row in poster(card, palette).rows)
    return Page("A closer look", Align.center(Text("\n").join(rows)))


def seating_page(players: Sequence[Player], notes: Sequence[str]) -> Page:
    """Who is seated, where that may not be who was meant."""
    words = "\n\n".join(map(printable, [seated_text(players), *notes, "Ctrl+C stops."]))
    return Page("Is this who you meant?", Text(words), "Play on")


def _rules(leaflet: Leaflet) -> list[RenderableType]:
    parts: list[RenderableType] = []
    for words in leaflet.paragraphs:
        if words.startswith("- "):
            parts.append(_grid([("•", words[2:])]))
        else:
            parts.append(Text(f"\n{words}" if parts else words))
    parts += _section("House rules", leaflet.house_rules)
    parts += _section("Moves", leaflet.moves)
    parts += _section("Options", leaflet.options)
    return parts


def log_page(view: View, cast: Cast) -> Page:
    """All that has happened, as the viewer saw it."""
    rows = (
        Text(" ").join(Text(printable(s.text), s.style) for s in row)
        for row in log_rows(narrate(view, cast))
    )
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
