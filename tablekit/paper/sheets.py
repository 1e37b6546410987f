"""Sheets of cards to cut out, as a PDF. Every length is in millimetres."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any

import attrs

from tablekit import BadInput
from tablekit.display.designs import Back, Design
from tablekit.display.drawing.fonts import font_of
from tablekit.display.drawing.svg import Finish
from tablekit.display.words.rules import Leaflet
from tablekit.paper.card_set import CardSet
from tablekit.paper.typesetting import RULES_FAMILY, typeset

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4), "a3": (297, 420)}
MARGIN = 6
"""What most printers cannot reach, with a little room for a cut mark."""

_MARK = 5
_CROSS = 1
_GUTTER = 3
"""From a fold to the cards, so that they need not be cut on it."""

Mark = tuple[float, float, float, float]


@attrs.frozen
class Paper:
    """A sheet, and how it is to be printed."""

    name: str = "a4"
    margin: float = MARGIN
    bottom: float = 0
    """A wider margin, for the edge by which a printer holds the sheet."""
    backs: bool = False
    """Whether the backs go on the other side."""
    offset: tuple[float, float] = (0, 0)
    """How far those are moved, to the right and down."""
    fold: bool = False
    """Whether the backs go beside the fronts, to be folded behind them."""


@attrs.frozen
class PageGrid:
    """Where the fronts lie on a page. Their backs lie where a mirror would show them."""

    paper: Paper
    cell: tuple[float, float]
    """A card with its bleed, as it lies."""
    bleed: float
    is_turned: bool

    @classmethod
    def fullest(cls, paper: Paper, finish: Finish) -> "PageGrid":
        """Cards upright, unless more fit on their sides."""
        width, height = (side + 2 * finish.bleed for side in finish.size[:2])
        upright = cls(paper, (width, height), finish.bleed, False)
        turned = cls(paper, (height, width), finish.bleed, True)
        if not (grid := max(upright, turned, key=lambda grid: len(grid.corners))).corners:
            room = f"{'half of ' * paper.fold}{paper.name.title()} paper within its margins"
            raise BadInput(f"a card of {width:g} by {height:g} mm does not fit on {room}")
        return grid

    @property
    def page(self) -> tuple[float, float]:
        """The sheet's width and height."""
        return PAPERS[self.paper.name]

    @property
    def corners(self) -> list[tuple[float, float]]:
        """The top left of each cell, in reading order."""
        return [(x, y) for y in self._starts(1) for x in self._starts(0)]

    def marks(self, cards: int) -> Iterator[Mark]:
        """For so many cards: a line in the margin at each cut, and a cross where cuts meet."""
        xs, ys = self._cuts(0, cards), self._cuts(1, cards)
        clear = self.bleed + 0.5
        for x in xs:
            yield x, ys[0] - clear - _MARK, x, ys[0] - clear
            yield x, ys[-1] + clear, x, ys[-1] + clear + _MARK
        for y in ys:
            yield xs[0] - clear - _MARK, y, xs[0] - clear, y
            yield xs[-1] + clear, y, xs[-1] + clear + _MARK, y
        # The first cuts take the margins away, and their marks with them.
        for x, y in product(xs, ys):
            yield x - _CROSS, y, x + _CROSS, y
            yield x, y - _CROSS, x, y + _CROSS

    def _cuts(self, axis: int, cards: int) -> list[float]:
        edges = self.bleed, self.cell[axis] - self.bleed
        return sorted({round(at[axis] + edge, 3) for at in self.corners[:cards] for edge in edges})

    def _starts(self, axis: int) -> list[float]:
        page, cell, paper = self.page[axis], self.cell[axis], self.paper
        last = page - max(paper.margin, paper.bottom * axis)
        last = page / 2 - _GUTTER if paper.fold and not axis else last
        count = int((last - paper.margin) // cell)
        first = min((page - count * cell) / 2, last - count * cell)
        return [first + at * cell for at in range(count)]


def pdf_of(cards: CardSet, copies: Counter[Design], grid: PageGrid, finish: Finish) -> bytes:
    """The sheets of some copies, with their backs if those are wanted, and then any leaflet."""
    paper, corners, turn = grid.paper, grid.corners, 90 * grid.is_turned
    elements, (right, down) = list(copies.elements()), paper.offset
    right += grid.page[0] - grid.cell[0]  # A sheet turns or folds over, so left becomes right.
    sheets: list[dict[str, Any]] = []
    sides: list[Design | Back] = [*copies]
    sides += dict.fromkeys(card.back for card in copies if paper.backs or paper.fold)
    files = {side: f"{number}.svg" for number, side in enumerate(sides)}
    for first in range(0, len(elements), len(corners)):
        laid = list(zip(elements[first : first + len(corners)], corners, strict=False))
        fronts = [(files[card], x, y, turn, True) for card, (x, y) in laid]
        backs = [(files.get(c.back), right - x, y + down, -turn, False) for c, (x, y) in laid]
        marks = [] if finish.size.is_round else list(grid.marks(len(laid)))
        sheets.append({"cards": fronts + backs * paper.fold, "marks": marks})
        sheets += [{"cards": backs, "marks": []}] * paper.backs
    data = {
        "title": cards.name,
        "page": grid.page,
        "drawn": grid.cell[::-1] if grid.is_turned else grid.cell,
        "bleed": finish.bleed,
        "is_round": finish.size.is_round,
        "fold": paper.fold,
        "sheets": sheets,
        "font": RULES_FAMILY,
        "leaflet": _leaflet_data(cards.leaflet) if cards.leaflet else None,
    }
    (pdf,) = typeset(sides, finish, font_of(cards.designs), "sheets", data)
    return _at_actual_size(pdf, paper.backs)


def _at_actual_size(pdf: bytes, is_two_sided: bool) -> bytes:
    """A PDF that asks not to be scaled. Typst cannot say so, so its catalogue is appended anew."""
    trailer = pdf[pdf.rindex(b"trailer") :].decode("latin-1")
    ((entries, previous),) = re.findall(r"(?s)<<(.*)>>\s*startxref\s+(\d+)", trailer)
    (number,) = re.findall(r"/Root (\d+) 0 R", entries)
    start = pdf.rindex(f"\n{number} 0 obj".encode())
    wishes = b"/PrintScaling/None" + b"/Duplex/DuplexFlipLongEdge" * is_two_sided
    old = pdf[start : pdf.index(b"endobj", start)]
    new = re.sub(rb"(/ViewerPreferences\s*<<)", rb"\1" + wishes, old) + b"endobj\n"
    table = f"xref\n0 1\n{0:010} 65535 f \n{number} 1\n{len(pdf) + 1:010} 00000 n \n"
    end = f"trailer\n<<{entries}/Prev {previous}>>\nstartxref\n{len(pdf) + len(new)}\n%%EOF\n"
    return pdf + new + (table + end).encode("latin-1")


def _leaflet_data(leaflet: Leaflet) -> dict[str, object]:
    """On paper nobody types, so a move is its name without the arguments."""
    moves = [(typed.split()[0].replace("_", " "), does) for typed, does in leaflet.moves if does]
    lists = {"Moves": moves, "House rules": leaflet.house_rules}
    return {
        "title": leaflet.title,
        "players": leaflet.players,
        "paragraphs": leaflet.paragraphs,
        "lists": [(title, pairs) for title, pairs in lists.items() if pairs],
    }
