"""A grid, and the paths on a card, in characters."""

from collections.abc import Sequence

from tablekit.core.declare.grids import EDGES, turned
from tablekit.display.faces import Front
from tablekit.display.scene.scenes import Area, Stack

_JOINTS = "·╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
"""By the sum of the edges that paths leave by: 1 for N, 2 for E, 4 for S and 8 for W."""
ARROWS = {0: "", 90: "→", 180: "↓", 270: "←"}


def laid_out(area: Area) -> tuple[list[str], dict[int, list[Stack | None]]]:
    """The letters of the columns that a grid's stacks span, and each of their rows by number."""
    at = {divmod((stack.slot or 1) - 1, area.columns): stack for stack in area.stacks}
    rows, columns = (range(min(side), max(side) + 1) for side in zip(*at, strict=True))
    letters = [chr(ord("A") + column) for column in columns]
    return letters, {row + 1: [at.get((row, column)) for column in columns] for row in rows}


def top_of(stack: Stack) -> tuple[Front | None, int]:
    """The face on top of a stack, if there is one to see, and the angle that it lies at."""
    marks = stack.marks[-1] if stack.marks else None
    return stack.cards[-1] if stack.cards else None, marks.angle if marks else 0


def joint(paths: Sequence[str]) -> str:
    """Paths that meet, as one character."""
    return _JOINTS[sum(1 << EDGES.index(edge) for edge in paths)]


def path_lines(face: Front, angle: int, width: int, height: int = 1) -> list[str]:
    """A card's paths, from its middle out to its edges, with any emoji at the top right."""
    paths, left = turned(face.paths, angle), (width - 1) // 2
    right = width - 1 - left
    north, south = (" " * left + " ┃"[edge in paths] + " " * right for edge in "NS")
    across = " ━"["W" in paths] * left + joint(paths) + " ━"["E" in paths] * right
    lines = [*[north] * (height // 2), across, *[south] * (height // 2)]
    if face.emoji and right > 1:
        lines[0] = lines[0][:-2] + face.emoji
    return lines
