"""The back of a card."""

from tablekit.display.designs import Back
from tablekit.display.drawing.pictures import picture_of
from tablekit.display.drawing.svg import (
    WIDTH,
    Box,
    Finish,
    document,
    element,
    mixed,
    placed,
    rectangle,
)

_USUAL = "#b23a48"
_PETAL = "M0 -26C30 -56 22 -92 0 -122C-22 -92 -30 -56 0 -26Z"


def back_drawing(back: Back, finish: Finish) -> str:
    """The back's art, or else a lattice with a rosette, which is the same either way up."""
    card, blank = Box(0, 0, WIDTH, finish.height), rectangle(finish.whole, finish.paper)
    if picture := None if finish.low_ink else picture_of(back.art, finish.pixels):
        under = picture.within(finish.whole, cover=True) if finish.bleed else ""
        return document(finish.whole, blank, under, picture.within(card, cover=True))
    deep = mixed(back.colour or _USUAL, "#140c24", 0.3)
    ground, lines = (finish.paper, deep) if finish.low_ink else (deep, finish.paper)
    field = card.inset(62)
    petals = [element("path", d=_PETAL, transform=f"rotate({turn * 45})") for turn in range(8)]
    rosette = element(
        "g",
        element("circle", r=158, fill=ground, stroke_width=7),
        element("circle", r=140, stroke_width=3),
        element("g", *petals, element("circle", r=15), fill=ground if finish.low_ink else lines),
        fill="none",
        stroke=lines,
        stroke_width=3,
    )
    return document(
        finish.whole,
        blank,
        rectangle(card.inset(30), ground, 26),
        "" if finish.low_ink else _lattice(field, mixed(deep, "#ffffff", 0.34)),
        rectangle(field, "none", 8, stroke=lines, stroke_width=7),
        placed(rosette, *card.centre),
    )


def _lattice(field: Box, colour: str) -> str:
    columns, rows = 7, round(field.height / field.width * 5.5)
    across, down = field.width / columns / 2, field.height / rows / 2
    diamonds = "".join(
        f"M{field.x + (2 * column + 1) * across:.1f} {field.y + (2 * row + 1 - size) * down:.1f}"
        f"l{across * size:.1f} {down * size:.1f} {-across * size:.1f} {down * size:.1f}"
        f" {-across * size:.1f} {-down * size:.1f}z"
        for column in range(columns)
        for row in range(rows)
        for size in (1, 0.74, 0.3)
    )
    return element("path", d=diamonds, fill=colour, fill_rule="evenodd")
