"""Writing SVG. The shorter side of every card is `SHORT_SIDE` units long."""

import re
from html import escape

import attrs

from tablekit.core.declare.looks import CardSize, size_of

SHORT_SIDE = 630
PAPER = "#fffdf7"
INK = "#1d2126"
GOLD = "#f0b93a"

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@attrs.frozen
class Finish:
    """How a card is to be drawn."""

    shape: str = "poker"
    pixels: int = 480
    """The longest side of a photo."""
    four_colours: bool = False
    low_ink: bool = False
    bleed: float = 0
    """How far the drawing runs on past the card's edge, in millimetres."""
    on_paper: bool = False

    @property
    def size(self) -> CardSize:
        """The card in millimetres."""
        return size_of(self.shape)

    @property
    def millimetre(self) -> float:
        """In units."""
        return SHORT_SIDE / min(self.size[:2])

    @property
    def card(self) -> "Box":
        """The card in units."""
        return Box(0, 0, self.size.width * self.millimetre, self.size.height * self.millimetre)

    @property
    def paper(self) -> str:
        """The colour of a blank card, which a printer must not tint."""
        return "#ffffff" if self.on_paper else PAPER

    @property
    def whole(self) -> "Box":
        """The card with its bleed."""
        return self.card.inset(-self.bleed * self.millimetre)


@attrs.frozen
class Box:
    """A rectangle."""

    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> tuple[float, float]:
        """Its middle."""
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def bottom(self) -> float:
        """Its lower edge."""
        return self.y + self.height

    @property
    def right(self) -> float:
        """Its right edge."""
        return self.x + self.width

    def inset(self, across: float, down: float | None = None) -> "Box":
        """The box less a margin."""
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def split(self, height: float) -> tuple["Box", "Box"]:
        """So much of the top, and the rest."""
        rest = Box(self.x, self.y + height, self.width, self.height - height)
        return attrs.evolve(self, height=height), rest

    def between(self, left: float, right: float) -> "Box":
        """The box less so much of each side."""
        return Box(self.x + left, self.y, self.width - left - right, self.height)

    def times(self, scale: float) -> "Box":
        """The same box in other units."""
        return Box(self.x * scale, self.y * scale, self.width * scale, self.height * scale)

    def holding(self, aspect: float) -> "Box":
        """The largest box of that width over height in the middle of this one."""
        width = min(self.width, self.height * aspect)
        return self.inset((self.width - width) / 2, (self.height - width / aspect) / 2)

    def attributes(self) -> dict[str, float]:
        """As an element takes it."""
        return {"x": self.x, "y": self.y, "width": self.width, "height": self.height}


def element(tag: str, /, *children: str, **attributes: object) -> str:
    """An element. Its children are markup; in its attributes' names `_` stands for `-`."""
    written = "".join(
        f' {name.replace("_", "-")}="{_written(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{written}>{''.join(children)}</{tag}>" if children else f"<{tag}{written}/>"


def escaped(text: str) -> str:
    """Text that stays text."""
    return escape(_NOT_XML.sub("\ufffd", text))


def rectangle(box: Box, fill: str, radius: float | None = None, **attributes: object) -> str:
    """A box, filled."""
    return element("rect", **box.attributes(), rx=radius, fill=fill, **attributes)


def placed(markup: str, x: float, y: float, scale: float = 1) -> str:
    """Markup moved and scaled. A negative scale turns it upside down."""
    return element("g", markup, transform=f"translate({x:.1f} {y:.1f}) scale({scale:.5g})")


def both_ways(markup: str, card: Box) -> str:
    """Markup, and the same for whoever holds the card the other way up."""
    return markup + placed(markup, card.width, card.height, -1)


def document(box: Box, *children: str, stretches: bool = False) -> str:
    """A whole drawing of what lies in a box. One that `stretches` takes any shape."""
    view = " ".join(map(_written, attrs.astuple(box)))
    fit = "none" if stretches else None
    size = {"width": box.width, "height": box.height, "preserveAspectRatio": fit}
    return element("svg", *children, xmlns="http://www.w3.org/2000/svg", viewBox=view, **size)


def mixed(colour: str, other: str, share: float) -> str:
    """A colour with a share of another in it."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(one + (two - one) * share) for one, two in pairs).hex()


def is_light(colour: str) -> bool:
    """Whether white writing would be hard to read on a colour."""
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue > 160


def _written(value: object) -> str:
    return f"{round(value, 3):g}" if isinstance(value, float) else escaped(str(value))
