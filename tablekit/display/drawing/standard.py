"""The ordinary deck: a large index in the corner, with pips or a court figure."""

from tablekit.core.declare.standard import RANKS
from tablekit.display.designs import Front
from tablekit.display.drawing import courts
from tablekit.display.drawing.lettering import Pen
from tablekit.display.drawing.svg import INK, Box, Finish, both_ways, element, placed
from tablekit.display.rich_text import BOLD, literal

_RED = "#cf2233"
_TWO_COLOURS = {"C": INK, "D": _RED, "H": _RED, "S": INK}
_FOUR_COLOURS = {**_TWO_COLOURS, "C": "#12813f", "D": "#1560d4"}
# Each is 100 high, about its middle.
_PIPS = {
    "H": "M0 50C-9 31-48 8-48-22C-48-39-37-48-24-48C-12-48-3-40 0-28C3-40 12-48 24-48"
    "C37-48 48-39 48-22C48 8 9 31 0 50Z",
    "D": "M0-52Q17-23 41 0Q17 23 0 52Q-17 23-41 0Q-17-23 0-52Z",
    "S": "M0-52C9-33 46-14 46 11C46 25 36 33 25 33C16 33 8 28 4 21C5 34 9 43 18 50H-18"
    "C-9 43-5 34-4 21C-8 28-16 33-25 33C-36 33-46 25-46 11C-46-14-9-33 0-52Z",
    "C": "M-12-7A23 23 0 1 1 12-7L11-5A23 23 0 1 1 4 19C5 33 9 43 18 50H-18"
    "C-9 43-5 33-4 19A23 23 0 1 1-11-5Z",
}
# The rows that have a pip at each side, and those that have one in the middle, from -1 to 1.
_THIRDS = (-1, -1 / 3, 1 / 3, 1)
_ROWS: dict[str, tuple[tuple[float, ...], tuple[float, ...]]] = {
    "2": ((), (-0.8, 0.8)),
    "3": ((), (-1, 0, 1)),
    "4": ((-1, 1), ()),
    "5": ((-1, 1), (0,)),
    "6": ((-1, 0, 1), ()),
    "7": ((-1, 0, 1), (-0.5,)),
    "8": ((-1, 0, 1), (-0.5, 0.5)),
    "9": (_THIRDS, (0,)),
    "10": (_THIRDS, (-2 / 3, 2 / 3)),
}
_POKER_HEIGHT = 880


def drawn(front: Front, pen: Pen) -> str | None:
    """The markup of an ordinary playing card or a joker, and None for any other card."""
    finish = pen.finish
    if front.suit:
        rank = front.label[:-1]
        colour = (_FOUR_COLOURS if finish.four_colours else _TWO_COLOURS)[front.suit]
        pip = element("path", d=_PIPS[front.suit], fill=colour)
        index = pen.squeezed(rank, 86, 100, 200, 144, colour) + placed(pip, 86, 282, 1.22)
        middle = _middle(rank, front.suit, pip, colour, finish)
    elif "joker" in front.label.lower().split():
        colour = _RED if "red" in f"{front.label} {front.tag}".lower().split() else INK
        letters = enumerate("JOKER")
        index = "".join(pen.squeezed(a, 72, 76 + 92 * n, 112, 100, colour) for n, a in letters)
        middle = courts.joker(colour, finish.low_ink)
    else:
        return None
    said, card = ", ".join(map(str, front.stats)), finish.card
    stats = pen.write(literal(said, BOLD), Box(30, card.height - 74, 420, 60), 50)
    scale = min(card.height / _POKER_HEIGHT, 1) * (0.7 if front.corners else 0.9 if said else 1)
    return placed(middle, *card.centre, scale) + both_ways(index, card) + stats


def _middle(rank: str, suit: str, pip: str, colour: str, finish: Finish) -> str:
    """What lies between the indexes, about the origin."""
    if rank in courts.FIGURES:
        return courts.court(rank, suit, pip, colour, finish.low_ink)
    if rank not in RANKS or rank == "A":
        beads = element("circle", r=172, stroke_width=11, stroke_dasharray="0.1 22.41")
        pen = {"fill": "none", "stroke": colour, "stroke_linecap": "round"}
        ring = element("g", element("circle", r=152, stroke_width=4), beads, **pen)
        return placed(pip, 0, 0, 2.2) + ring
    sides, middle = _ROWS[rank]
    size = 1.04 if rank in ("9", "10") else 1.16 if sides else 1.6
    points = [*((x, y) for x in (-80, 80) for y in sides), *((0, y) for y in middle)]
    reach = 300 if rank in ("9", "10") else 246
    return "".join(placed(pip, x, y * reach, -size if y > 0 else size) for x, y in points)
