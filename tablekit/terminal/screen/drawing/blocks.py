"""Rectangles of styled text that fit together, and that know what a click on them means."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

import attrs
from rich.cells import cell_len, chop_cells, set_cell_size
from textual.geometry import Region

from tablekit.core.text import printable
from tablekit.display.choosing.taps import Spot


class Ink(NamedTuple):
    """A run of text in a rich style. The text is never read as markup."""

    text: str
    style: str = ""
    spot: Spot | None = None


InkRow = tuple[Ink, ...]


@attrs.frozen
class Block:
    """Rows that are all `width` cells wide."""

    rows: tuple[InkRow, ...] = ()
    width: int = 0

    @property
    def height(self) -> int:
        """How many rows it has."""
        return len(self.rows)

    def regions(self) -> dict[Spot, Region]:
        """Where each spot lies, in reading order."""
        found: dict[Spot, Region] = {}
        for y, row in enumerate(self.rows):
            x = 0
            for ink in row:
                region = Region(x, y, cell_len(ink.text), 1)
                if ink.spot:
                    found[ink.spot] = region.union(found.get(ink.spot, region))
                x = region.right
        return found

    def spot_at(self, x: int, y: int) -> Spot | None:
        """What is drawn in a cell."""
        for ink in self.rows[y] if 0 <= y < self.height else ():
            x -= cell_len(ink.text)
            if x < 0:
                return ink.spot
        return None


def text(words: str, style: str = "", spot: Spot | None = None) -> Block:
    """One row. No words give no row."""
    # Terminals disagree on the width of an emoji that has a variation selector.
    words = printable(words).replace("\ufe0f", "")
    return Block(((Ink(words, style, spot),),), cell_len(words)) if words else Block()


def blank(width: int = 0, height: int = 1) -> Block:
    """Empty space."""
    return Block(((Ink(" " * width),),) * height, width)


def shortened(words: str, width: int) -> str:
    """Words that fit a width, with an ellipsis if any were cut."""
    if cell_len(words) <= width:
        return words
    return set_cell_size(words, width - 1).rstrip() + "…" if width > 0 else ""


def middle(words: str, width: int, fill: str = " ") -> str:
    """Words in the middle of exactly `width` cells."""
    words = shortened(words.replace("\ufe0f", ""), width)
    spare = width - cell_len(words)
    return fill * (spare // 2) + words + fill * (spare - spare // 2)


def wrapped(words: str, width: int) -> list[str]:
    """Lines broken between words, or within one that is too long."""
    lines: list[str] = []
    for word in (part for each in words.split() for part in chop_cells(each, max(width, 2))):
        if lines and cell_len(lines[-1]) + cell_len(word) < width:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return lines


def paragraph(words: str, width: int, style: str = "") -> Block:
    """Words wrapped to a width, and centred."""
    return above(text(line, style) for line in wrapped(words, width))


def above(blocks: Iterable[Block], width: int = 0, *, left: bool = False) -> Block:
    """Blocks from top to bottom, centred unless `left`, and at least `width` wide."""
    blocks = list(blocks)
    width = max([width, *(block.width for block in blocks)])
    rows: list[InkRow] = []
    for block in blocks:
        spare = width - block.width
        before = 0 if left else spare // 2
        margins = Ink(" " * before), Ink(" " * (spare - before))
        rows += [(margins[0], *row, margins[1]) if spare else row for row in block.rows]
    return Block(tuple(rows), width)


def beside(blocks: Iterable[Block], gap: int = 0) -> Block:
    """Blocks from left to right, with their tops level."""
    blocks = [block for block in blocks if block.rows]
    rows = []
    for parts in zip_longest(*(block.rows for block in blocks)):
        row: list[Ink] = []
        for block, part in zip(blocks, parts, strict=True):
            row += [Ink(" " * gap)] if row and gap else []
            row += part or [Ink(" " * block.width)]
        rows.append(tuple(row))
    return Block(tuple(rows), span(blocks, gap))


def span(blocks: Sequence[Block], gap: int) -> int:
    """How wide some blocks are, side by side."""
    return sum(block.width for block in blocks) + gap * max(len(blocks) - 1, 0)


def flowed(blocks: Iterable[Block], width: int, gap: int = 1, *, left: bool = False) -> Block:
    """Blocks side by side, going on below when a line is full."""
    lines: list[list[Block]] = []
    for block in (block for block in blocks if block.rows):
        if lines and span([*lines[-1], block], gap) <= width:
            lines[-1].append(block)
        else:
            lines.append([block])
    return above((beside(line, gap) for line in lines), left=left)


def cropped(block: Block, width: int) -> Block:
    """The left part of a block."""
    if block.width <= width:
        return block
    rows = []
    for row in block.rows:
        kept, room = [], width
        for ink in row:
            if (cells := min(room, cell_len(ink.text))) > 0:
                kept.append(ink._replace(text=set_cell_size(ink.text, cells)))
            room -= cells
        rows.append(tuple(kept))
    return Block(tuple(rows), width)


def ruled(title: Block, width: int, style: str, marks: str = "───") -> Block:
    """A line with a title in its middle. `marks` are its left end, its length and its right end."""
    title = cropped(title, max(width - 2, 0))
    spare = width - 2 - title.width
    left, right = marks[0] + marks[1] * (spare // 2), marks[1] * (spare - spare // 2) + marks[2]
    return beside([text(left, style), title, text(right, style)])


def framed(inside: Block, title: Block, footer: Block, style: str, marks: str) -> Block:
    """A block in a frame such as `╭─╮│╰─╯`, with a row on its top and its bottom edge."""
    width = max(inside.width + 4, title.width + 2, footer.width + 2)
    side = above([text(marks[3], style)] * inside.height)
    body = beside([side, above([inside], width - 2), side])
    return above([ruled(title, width, style, marks), body, ruled(footer, width, style, marks[4:])])
