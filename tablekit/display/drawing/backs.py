"""The back of a card."""

from tablekit.display.designs import Back
from tablekit.display.drawing.lettering import Pen
from tablekit.display.drawing.pictures import picture_of
from tablekit.display.drawing.svg import Box, element, mixed, placed, rectangle
from tablekit.display.rich_text import BOLD, literal

_USUAL = "#b23a48"
_PETAL = "M0 -26C30 -56 22 -92 0 -122C-22 -92 -30 -56 0 -26Z"


def back_parts(back: Back, pen: Pen) -> list[str]:
    """The back's art, or else a lattice with its word or a rosette."""
    finish, card = pen.finish, pen.finish.card
    if picture := None if finish.low_ink else picture_of(back.art, finish.pixels):
        under = picture.within(finish.whole, cover=True) if finish.bleed else ""
        return [under, picture.within(card, cover=True)]
    deep = mixed(back.colour or _USUAL, "#140c24", 0.3)
    ground, lines = (finish.paper, deep) if finish.low_ink else (deep, finish.paper)
    field, is_round = card.inset(62), finish.size.is_round
    if back.word:
        words = pen.fit(literal(back.word, BOLD), field.inset(76 if is_round else 56), 110)
        height = min(words.height + 60, field.height - 40)
        plate = field.inset(50 if is_round else 36, (field.height - height) / 2)
        middle = "" if is_round else rectangle(plate, ground, 16, stroke=lines, stroke_width=5)
        middle += pen.draw(words, plate, lines)
    else:
        middle = placed(_rosette(ground, lines, finish.low_ink), *card.centre)
    return [
        rectangle(card.inset(30), ground, card.width if is_round else 26),
        "" if finish.low_ink or is_round else _lattice(field, mixed(deep, "#ffffff", 0.34)),
        rectangle(field, "none", card.width if is_round else 8, stroke=lines, stroke_width=7),
        middle,
    ]


def _rosette(ground: str, lines: str, is_outline: bool) -> str:
    petals = [element("path", d=_PETAL, transform=f"rotate({turn * 45})") for turn in range(8)]
    return element(
        "g",
        element("circle", r=158, fill=ground, stroke_width=7),
        element("circle", r=140, stroke_width=3),
        element("g", *petals, element("circle", r=15), fill=ground if is_outline else lines),
        fill="none",
        stroke=lines,
        stroke_width=3,
    )


def _lattice(field: Box, colour: str) -> str:
    columns, rows = round(field.width / 72), round(field.height / 92)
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
