"""The table's colours. Whatever a colour says, a shape, a word or an attribute says too."""

import attrs
from textual.theme import Theme

from tablekit.display.drawing.svg import mixed

INK = "#1c1c22"
GOLD = "#ffd24a"
# Reversed, so that they still stand out when the colours are taken away.
CURSOR = f"bold reverse {GOLD} on {INK}"
CHOSEN = f"bold underline {INK} on #8fd0ff"
INVITING = f"bold {INK} on #8ce99a"
NEW = "bold #ffffff on #d9480f"
BUTTON = "bold #ffffff on #2563c9"


@attrs.frozen
class Palette:
    """Colours as `#rrggbb`."""

    name: str
    felt: str
    rail: str
    """Behind the title, the prompt and the keys."""
    text: str
    quiet: str
    accent: str
    warning: str
    paper: str
    faded: str
    """The paper of a card that cannot be chosen."""
    back: str

    @property
    def theme(self) -> Theme:
        """The same colours for Textual's own widgets."""
        return Theme(
            self.name,
            primary="#2563c9",
            accent=self.accent,
            error=self.warning,
            foreground=self.text,
            background=self.felt,
            surface=self.rail,
            panel=self.rail,
            dark=self is DARK,
        )


DARK = Palette(
    "dark felt",
    felt="#11432f",
    rail="#0b211a",
    text="#f1f5ee",
    quiet="#9dc0ad",
    accent=GOLD,
    warning="#ffab91",
    paper="#fbf8ee",
    faded="#b2bdb4",
    back="#2b4a8f",
)
LIGHT = Palette(
    "light felt",
    felt="#d5e9d8",
    rail="#f4f8f2",
    text="#14261c",
    quiet="#4a6656",
    accent="#8a4b00",
    warning="#b3261e",
    paper="#ffffff",
    faded="#bccbbf",
    back="#3b5fb0",
)


def badge(colour: str) -> str:
    """The style of a name in its team's colour."""
    return f"bold #ffffff on {mixed(colour, INK, 0.2)}"
