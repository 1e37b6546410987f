"""Cards as PNG files: one for each, or many to a sheet for Tabletop Simulator."""

import re
from collections.abc import Iterable, Iterator
from math import ceil
from struct import pack
from zlib import crc32

import attrs

from tablekit.core.declare.looks import SHAPES
from tablekit.display.designs import Back, Design
from tablekit.display.drawing.fonts import font_of
from tablekit.display.drawing.svg import Finish
from tablekit.paper.card_set import CardSet
from tablekit.paper.typesetting import DOTS_PER_INCH, typeset

# Tabletop Simulator's limits for a sheet. It shows the last cell in place of a hidden card.
_COLUMNS, _ROWS, _PIXELS = 10, 7, 4_096
_AT_ONCE = 100
_INCH = 25.4
_HEADER = 33
"""The bytes of a PNG's signature and first chunk."""

Named = tuple[str, bytes]


def for_a_shop(finish: Finish) -> Finish:
    """With the usual bleed, a shape that has a name takes the size of print shops' templates.

    Those are whole quarters of an inch, with an eighth all round.
    """
    size, name = finish.size, finish.shape.lower().removesuffix("-landscape")
    if name not in SHAPES or size.is_round or not 3 <= finish.bleed <= 3.2:
        return finish
    width, height = (round(side / _INCH * 4) / 4 for side in size[:2])
    return attrs.evolve(finish, shape=f"{width}x{height}in", bleed=_INCH / 8)


def pixels_of(finish: Finish) -> list[int]:
    """The width and height of a card's PNG."""
    return [round((side + 2 * finish.bleed) / _INCH * DOTS_PER_INCH) for side in finish.size[:2]]


def card_pictures(cards: CardSet, finish: Finish) -> Iterator[Named]:
    """A PNG of each different card and each back, with a name for its file."""
    digits = len(str(len(cards.copies)))
    names = [f"{n:0{digits}}-{_slug(each)}.png" for n, each in enumerate(cards.copies, 1)]
    names += [f"back-{n}.png" for n in range(1, len(cards.backs) + 1)]
    pages = [[f"{number}.svg"] for number in range(len(names))]
    jobs = (_grids(pages[at : at + _AT_ONCE], finish) for at in range(0, len(pages), _AT_ONCE))
    yield from zip(names, _pngs(cards, finish, jobs), strict=True)


def deck_sheets(cards: CardSet, finish: Finish) -> Iterator[Named]:
    """For each back, its picture and sheets of every copy. A name has the numbers to type in."""
    finish, most, jobs = attrs.evolve(finish, bleed=0), _COLUMNS * _ROWS - 1, {}
    files = {side: f"{number}.svg" for number, side in enumerate([*cards.copies, *cards.backs])}
    for deck, back in enumerate(cards.backs, 1):
        jobs[f"deck-{deck}-back.png"] = _grids([[files[back]]], finish)
        copies = [files[each] for each in cards.copies.elements() if each.back == back]
        for number, first in enumerate(range(0, len(copies), most), 1):
            laid = copies[first : first + most]
            columns = min(len(laid) + 1, _COLUMNS)
            rows = max(ceil((len(laid) + 1) / columns), 2)
            page = [*laid, *[None] * (columns * rows - len(laid) - 1), files[back]]
            name = f"deck-{deck}-sheet-{number}-width-{columns}-height-{rows}-number-{len(laid)}"
            jobs[f"{name}.png"] = _grids([page], finish, columns, rows)
    yield from zip(jobs, _pngs(cards, finish, jobs.values()), strict=True)


def _grids(pages: object, finish: Finish, columns: int = 1, rows: int = 1) -> object:
    """A job for `pictures.typ`. A cell is a whole number of dots, so no edge is half covered."""
    width, height = pixels_of(finish)
    scale = min(_PIXELS / (width * columns), _PIXELS / (height * rows), 1)
    cell = [int(dots * scale) * _INCH / DOTS_PER_INCH for dots in (width, height)]
    return {"pages": pages, "cell": cell, "columns": columns, "rows": rows}


def _pngs(cards: CardSet, finish: Finish, jobs: Iterable[object]) -> Iterator[bytes]:
    sides: list[Design | Back] = [*cards.copies, *cards.backs]
    return map(_with_density, typeset(sides, finish, font_of(cards.designs), "pictures", *jobs))


def _with_density(png: bytes) -> bytes:
    """A PNG that says how many dots it has to the inch. Pillow would compress it all again."""
    to_the_metre = round(DOTS_PER_INCH / _INCH * 1_000)
    chunk = b"pHYs" + pack(">IIB", to_the_metre, to_the_metre, 1)
    return png[:_HEADER] + pack(">I", 9) + chunk + pack(">I", crc32(chunk)) + png[_HEADER:]


def _slug(design: Design) -> str:
    front = design.front
    return "-".join(re.findall(r"[^\W_]+", f"{front.name} {front.tag}".lower()))[:50] or "card"
