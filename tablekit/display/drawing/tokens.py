"""A token, and a cost as a row of them."""

from collections.abc import Iterator, Sequence

from tablekit.display.designs import Design
from tablekit.display.drawing.lettering import Pen
from tablekit.display.drawing.pictures import picture_of
from tablekit.display.drawing.svg import INK, Box, element, is_light, mixed
from tablekit.display.rich_text import BOLD, styled

COST_HEIGHT = 190


def token(design: Design, box: Box, pen: Pen) -> Iterator[str]:
    """A disc with a milled rim, and on it the token's art, its emoji or its name."""
    colour, disc = design.front.colour, box.holding(1)
    yield _circle(disc, "none" if pen.finish.low_ink else colour, stroke=colour, stroke_width=4)
    notch = disc.width * 0.07
    milling = {"stroke_width": notch, "stroke_dasharray": f"{notch * 1.43:.1f} {notch * 3.6:.1f}"}
    yield _circle(disc.inset(notch / 2), "none", stroke=mixed(colour, "#ffffff", 0.7), **milling)
    face, name = disc.inset(disc.width * 0.19), styled(design.title, BOLD)
    if symbol := _symbol(design, face, pen):
        yield _circle(disc.inset(disc.width * 0.14), pen.finish.paper) + symbol
    else:
        yield pen.write(name, face, face.width / 2, _ink_on(colour, pen))


def cost(tokens: Sequence[tuple[int, Design]], row: Box, pen: Pen) -> Iterator[str]:
    """Each number on a disc of its token's colour, and that token's sign at its side."""
    step = min(row.width / len(tokens), row.height * 1.3)
    left = row.centre[0] - step * len(tokens) / 2
    for at, (count, each) in enumerate(tokens):
        cell, colour = Box(left + at * step, row.y, step, row.height), each.front.colour
        disc = cell.between(0, step * 0.12).holding(1)
        ink = _ink_on(colour, pen)
        yield _circle(disc, "none" if pen.finish.low_ink else colour, stroke=colour, stroke_width=4)
        (x, y), side = disc.centre, disc.width * 0.48
        yield pen.squeezed(str(count), x - side / 5, y, side * 1.85, side, ink)
        sign = Box(disc.right - side * 0.7, disc.bottom - side, side, side)
        yield _circle(sign, pen.finish.paper, stroke=colour, stroke_width=3)
        initial = pen.squeezed(each.front.label[:2], *sign.centre, side * 0.7, side * 0.8, INK)
        yield _symbol(each, sign.inset(side * 0.06), pen) or initial


def _symbol(design: Design, box: Box, pen: Pen) -> str:
    picture = picture_of(design.art, pen.finish.pixels)
    return (
        picture.within(box.inset(box.width * 0.06))
        if picture
        else pen.emoji(design.front.emoji, box)
    )


def _ink_on(colour: str, pen: Pen) -> str:
    return INK if pen.finish.low_ink or is_light(colour) else "#ffffff"


def _circle(box: Box, fill: str, **attributes: object) -> str:
    x, y = box.centre
    return element("circle", cx=x, cy=y, r=box.width / 2, fill=fill, **attributes)
