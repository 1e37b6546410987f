"""Cards as PNG files: one for each, or many to a sheet for Tabletop Simulator."""

import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from math import ceil

import attrs
from PIL import Image

from tablekit.core.declare.looks import SHAPES
from tablekit.display.designs import Back, Design
from tablekit.display.drawing.svg import Finish
from tablekit.paper.card_set import CardSet, drawn
from tablekit.paper.typesetting import DOTS_PER_INCH, drawings_folder, typeset

# Tabletop Simulator's limits for a sheet. It shows the last cell in place of a hidden card.
_COLUMNS, _ROWS, _PIXELS = 10, 7, 4_096
_AT_ONCE = 100

Named = tuple[str, bytes]


def card_pictures(cards: CardSet, finish: Finish) -> Iterator[Named]:
    """A PNG of each different card and each back, with a name for its file."""
    digits = len(str(len(cards.copies)))
    names = [f"{n:0{digits}}-{_slug(each)}.png" for n, each in enumerate(cards.copies, 1)]
    names += [f"back-{n}.png" for n in range(1, len(cards.backs) + 1)]
    yield from zip(names, _pngs([*cards.copies, *cards.backs], finish), strict=True)


def deck_sheets(cards: CardSet, finish: Finish) -> Iterator[Named]:
    """For each back, its picture and sheets of every copy. A name has the numbers to type in."""
    finish, most = attrs.evolve(finish, bleed=0), _COLUMNS * _ROWS - 1
    for deck, back in enumerate(cards.backs, 1):
        (reverse,) = _pngs([back], finish)
        yield f"deck-{deck}-back.png", reverse
        copies = [each for each in cards.copies.elements() if each.back == back]
        for number, first in enumerate(range(0, len(copies), most), 1):
            laid = copies[first : first + most]
            kinds = list(dict.fromkeys(laid))
            pngs = dict(zip(kinds, _pngs(kinds, finish), strict=True))
            columns = min(len(laid) + 1, _COLUMNS)
            rows = max(ceil((len(laid) + 1) / columns), 2)
            cells = {at: pngs[each] for at, each in enumerate(laid)} | {columns * rows - 1: reverse}
            numbers = f"width-{columns}-height-{rows}-number-{len(laid)}"
            yield f"deck-{deck}-sheet-{number}-{numbers}.png", _tiled(cells, columns, rows)


def _tiled(cells: dict[int, bytes], columns: int, rows: int) -> bytes:
    width, height = Image.open(BytesIO(cells[0])).size
    scale = min(_PIXELS / (width * columns), _PIXELS / (height * rows), 1)
    width, height = int(width * scale), int(height * scale)
    sheet, file = Image.new("RGB", (width * columns, height * rows), "white"), BytesIO()
    for at, png in cells.items():
        card = Image.open(BytesIO(png)).convert("RGB").resize((width, height))
        sheet.paste(card, (at % columns * width, at // columns * height))
    sheet.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _pngs(things: Sequence[Design | Back], finish: Finish) -> Iterator[bytes]:
    # A whole number of dots, so that no edge is left half covered.
    dot = 25.4 / DOTS_PER_INCH
    width, height = (round((side + 2 * finish.bleed) / dot) * dot for side in SHAPES[finish.shape])
    for first in range(0, len(things), _AT_ONCE):
        with drawings_folder() as folder:
            files = list(drawn(things[first : first + _AT_ONCE], finish, folder).values())
            data = {"width": width, "height": height, "files": files}
            yield from typeset("pictures.typ", data, folder, "png")


def _slug(design: Design) -> str:
    front = design.front
    return "-".join(re.findall(r"[^\W_]+", f"{front.name} {front.tag}".lower()))[:50] or "card"
