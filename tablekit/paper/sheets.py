"""Sheets of cards to cut out, as a PDF. Every length is in millimetres."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import attrs

from tablekit.core.declare.looks import SHAPES
from tablekit.display.designs import Design
from tablekit.display.drawing.lettering import FONTS
from tablekit.display.drawing.svg import Finish
from tablekit.display.words.rules import Leaflet
from tablekit.paper.card_set import drawn
from tablekit.paper.typesetting import drawings_folder, typeset

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}

_MARGIN = 6
"""What most printers cannot reach, with a little room for a cut mark."""
_MARK = 5
_CROSS = 1

Mark = tuple[float, float, float, float]


@attrs.frozen
class PageGrid:
    """Where the cards lie on a page. It is centred, so it is the same from the other side."""

    page: tuple[float, float]
    cell: tuple[float, float]
    """A card with its bleed, as it lies."""
    bleed: float
    is_turned: bool

    @classmethod
    def fullest(cls, paper: str, finish: Finish) -> "PageGrid":
        """Cards upright, unless more fit on their sides."""
        width, height = (side + 2 * finish.bleed for side in SHAPES[finish.shape])
        upright = cls(PAPERS[paper], (width, height), finish.bleed, False)
        turned = cls(PAPERS[paper], (height, width), finish.bleed, True)
        return max(upright, turned, key=lambda grid: len(grid.corners))

    @property
    def corners(self) -> list[tuple[float, float]]:
        """The top left of each cell, in reading order."""
        return [(x, y) for y in self._starts(1) for x in self._starts(0)]

    def marks(self, cards: int) -> Iterator[Mark]:
        """For so many cards: a line in the margin at each cut, and a cross where cuts meet."""
        xs, ys = (sorted({*self._cuts(axis, self.corners[:cards])}) for axis in (0, 1))
        clear = self.bleed + 0.5
        for x in xs:
            yield x, ys[0] - clear - _MARK, x, ys[0] - clear
            yield x, ys[-1] + clear, x, ys[-1] + clear + _MARK
        for y in ys:
            yield xs[0] - clear - _MARK, y, xs[0] - clear, y
            yield xs[-1] + clear, y, xs[-1] + clear + _MARK, y
        # The first cuts take the margins away, and their marks with them.
        for x in xs:
            for y in ys:
                yield x - _CROSS, y, x + _CROSS, y
                yield x, y - _CROSS, x, y + _CROSS

    def _starts(self, axis: int) -> list[float]:
        page, cell = self.page[axis], self.cell[axis]
        count = int((page - 2 * _MARGIN) // cell)
        return [(page - count * cell) / 2 + at * cell for at in range(count)]

    def _cuts(self, axis: int, corners: list[tuple[float, float]]) -> Iterator[float]:
        for corner in corners:
            yield round(corner[axis] + self.bleed, 3)
            yield round(corner[axis] + self.cell[axis] - self.bleed, 3)


def pdf_of(
    title: str,
    copies: Counter[Design],
    grid: PageGrid,
    finish: Finish,
    *,
    backs: bool = False,
    leaflet: Leaflet | None = None,
) -> bytes:
    """The sheets, each followed by its `backs` if they are wanted, and then the leaflet."""
    cards, corners, turn = list(copies.elements()), grid.corners, 90 * grid.is_turned
    sheets: list[dict[str, Any]] = []
    with drawings_folder() as folder:
        reverses = dict.fromkeys(card.back for card in copies if backs)
        files = drawn([*copies, *reverses], finish, folder)
        for first in range(0, len(cards), len(corners)):
            laid = list(zip(cards[first : first + len(corners)], corners, strict=False))
            fronts = [{"file": files[card], "x": x, "y": y, "turn": turn} for card, (x, y) in laid]
            sheets.append({"cards": fronts, "marks": list(grid.marks(len(laid)))})
            if backs:  # The sheet turns over on its long edge, so left becomes right.
                right = grid.page[0] - grid.cell[0]
                behind = [
                    {"file": files[card.back], "x": right - x, "y": y, "turn": -turn}
                    for card, (x, y) in laid
                ]
                sheets.append({"cards": behind, "marks": []})
        data = {
            "title": title,
            "width": grid.page[0],
            "height": grid.page[1],
            "drawn": grid.cell[::-1] if grid.is_turned else grid.cell,
            "sheets": sheets,
            "fonts": FONTS,
            "leaflet": _leaflet_data(leaflet) if leaflet else None,
        }
        return typeset("sheets.typ", data, folder, "pdf")[0]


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
