"""Above and below the table: the title, what to do, why not, and the buttons."""

from collections.abc import Iterable

import attrs

from tablekit.display.choosing.taps import Spot, Tap
from tablekit.display.faces import Front
from tablekit.display.scene.text import writing_on
from tablekit.terminal.screen.drawing.blocks import (
    Block,
    above,
    beside,
    blank,
    flowed,
    middle,
    paragraph,
    shortened,
    text,
)
from tablekit.terminal.screen.drawing.cards import LONGEST_LABEL, has_more
from tablekit.terminal.screen.drawing.palette import BUTTON, CURSOR, GOLD, INK, Palette

TITLE_ROWS = 1
ROWS = 3
"""The action bar's least height, so that the table stays put as buttons come and go."""


@attrs.frozen
class Drawing:
    """A whole screen, but for the row of keys."""

    title: Block
    table: Block
    action_bar: Block
    cursor: Spot | None = None


@attrs.frozen
class Note:
    """A line under the prompt."""

    text: str = ""
    is_warning: bool = False


def title_bar(title: str, score: str, status: str, palette: Palette, width: int) -> Block:
    """The game, the series, and whose turn it is."""
    right = text(status and f" {shortened(status, width // 2)} ", f"bold {INK} on {GOLD}")
    name = text(f" {shortened(title, width // 3)} ", "bold")
    room = width - name.width - right.width
    return beside([name, text(middle(score, room), palette.quiet), right])


def button(tap: Tap, cursor: Spot | None, palette: Palette, width: int) -> Block:
    """A button. Its ends say whether it is pointed at or refused, as its colour does."""
    ends, style = ("()", f"dim {palette.quiet}") if tap.refusal else ("[]", BUTTON)
    if tap.spot == cursor:
        ends, style = ends if tap.refusal else "▶◀", CURSOR
    lead = "✓" if tap.look == "chosen" else tap.group
    label = shortened(f"{lead} {tap.label}".strip(), width - 4)
    padding = " " if len(label) > 2 else ""
    return text(f"{ends[0]}{padding}{label}{padding}{ends[1]}", style, tap.spot)


def action_bar(
    prompt: str,
    note: Note,
    buttons: Iterable[Tap],
    cursor: Spot | None,
    palette: Palette,
    width: int,
) -> Block:
    """What to do, the buttons, and the note."""
    drawn = [button(tap, cursor, palette, width) for tap in buttons]
    parts = [
        paragraph(prompt, width - 2, f"bold {palette.accent}"),
        flowed(drawn, width - 2),
        paragraph(note.text, width - 2, f"bold {palette.warning}" if note.is_warning else ""),
    ]
    for at, part in enumerate(parts):
        if not part.rows and sum(each.height for each in parts) < ROWS:
            parts[at] = blank()
    return above(parts, width)


def written_on(face: Front | None) -> str:
    """All that a card says, if that may be more than its face has room for."""
    if not face:
        return ""
    if not has_more(face):
        return face.label if len(face.label) > LONGEST_LABEL else ""
    return f"{face}: {writing_on(face)}"


def sentence(reason: str) -> str:
    """A rule's reason, as a sentence."""
    return f"{reason[:1].upper()}{reason[1:]}".rstrip(".") + "."
