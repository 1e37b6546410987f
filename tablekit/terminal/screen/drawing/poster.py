"""One card, as large as it needs to be to show all that is on it."""

from collections.abc import Sequence

from rich.cells import cell_len

from tablekit.display.faces import Front, Stat
from tablekit.terminal.screen.drawing import cards
from tablekit.terminal.screen.drawing.blocks import Block, middle, wrapped
from tablekit.terminal.screen.drawing.cards import Pose, Size
from tablekit.terminal.screen.drawing.lettering import in_lines
from tablekit.terminal.screen.drawing.palette import Palette

_WIDTH, _HEIGHT = 30, 12


def poster(face: Front, palette: Palette) -> Block:
    """Its corners are in the corners, and nothing on it is cut short."""
    pose, corners = Pose(palette, Size.LARGE, _WIDTH + 4), face.corners
    rest = face.details.removeprefix(", ".join(map(str, corners))).removeprefix(", ")
    said = [str(face), face.text, rest]
    lines = [line for fact in said if fact for line in ("", *in_lines(fact, _WIDTH))]
    top, bottom = _apart(corners[:2]), _apart(corners[2:])
    spare = max(_HEIGHT - len(top + lines + bottom), 1)
    lines = [*top, *[""] * (spare // 2), *lines, *[""] * (spare - spare // 2), *bottom]
    return cards.boxed([middle(line, _WIDTH + 2) for line in lines], cards.ink(face, pose), pose)


def _apart(corners: Sequence[Stat]) -> list[str]:
    left, right, *_ = *map(str, corners), "", ""
    room = _WIDTH - cell_len(left + right)
    return [left + " " * room + right] if room > 0 else wrapped(f"{left}, {right}", _WIDTH)
