"""Text that fits its box.

SVG does not wrap text, so lines are measured here, by Helvetica's widths. Every system has a font
with those widths, or narrower ones.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from tablekit.display.drawing.svg import INK, Box, element, escaped

FONTS = ("Helvetica", "Arial", "Liberation Sans", "Nimbus Sans", "Roboto", "Libertinus Serif")
"""The last comes with the library that makes PDFs, for a computer that has none of the others."""
LEADING = 1.18
SMALLEST = 13

_FAMILY = ", ".join(f"'{font}'" for font in FONTS) + ", sans-serif"
_EMOJI_FAMILY = "'Apple Color Emoji', 'Segoe UI Emoji', 'Noto Color Emoji', sans-serif"
_HUNDREDTHS = {
    24: "'ijl", 28: " !,./:;I[\\]ft|", 34: "()-`r{}", 50: 'Jcksvxyz"*^',
    56: "#$0123456789?L_abdeghnopqu", 62: "+<=>~FTZ", 67: "&ABEKPSVXY", 73: "CDHNRUw",
    78: "GOQ", 84: "Mm", 102: "%W@",
}  # fmt: skip
_WIDTHS = {letter: width / 100 for width, letters in _HUNDREDTHS.items() for letter in letters}
_BOLDER = 1.1
_CAPITAL_HEIGHT = 0.72


@lru_cache(maxsize=8_192)
def width_of(text: str, bold: bool = False) -> float:
    """How wide text is, as a multiple of its size."""
    plain = unicodedata.normalize("NFD", text) if not text.isascii() else text
    width = sum(_WIDTHS.get(letter) or _width_beyond_ascii(letter) for letter in plain)
    return width * _BOLDER if bold and not text.isdigit() else width


def _width_beyond_ascii(letter: str) -> float:
    category = unicodedata.category(letter)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if category == "So":
        return 1.25
    return 1.0 if unicodedata.east_asian_width(letter) in "WF" or category != "Ll" else 0.66


def line(text: str, x: float, y: float, size: float, fill: str = INK, **attributes: object) -> str:
    """One line of text, with the middle of its capitals at a point."""
    usual = {"font_family": _FAMILY, "text_anchor": "middle", "font_size": float(size)}
    baseline = y + size * _CAPITAL_HEIGHT / 2
    return element("text", escaped(text), x=x, y=baseline, fill=fill, **{**usual, **attributes})


def squeezed(text: str, x: float, y: float, size: float, widest: float, fill: str) -> str:
    """A few bold characters, made narrower, and only then smaller, to fit a width."""
    natural = max(width_of(text, bold=True), 0.1)
    size = min(size, widest / natural / 0.64)
    narrowing = min(1, widest / (natural * size))
    transform = f"translate({x:.1f} {y:.1f}) scale({narrowing:.3f} 1)"
    return line(text, 0, 0, size, fill, font_weight="bold", transform=transform)


def emoji(text: str, box: Box) -> str:
    """An emoji, as large as a box allows."""
    joined = text.count("\u200d") + sum("\U0001f3fb" <= each <= "\U0001f3ff" for each in text)
    width = max(width_of(text) - 1.25 * joined, 1.25)
    return line(
        text, *box.centre, min(box.width / width, box.height / 1.2), font_family=_EMOJI_FAMILY
    )


def fitted(
    paragraphs: Sequence[str], box: Box, largest: float, bold: bool = False
) -> tuple[float, list[str]]:
    """The largest size at which text fits a box, and its lines. A word is broken only if small."""
    words = [word for paragraph in paragraphs for word in paragraph.split()]
    longest = max((width_of(word, bold) for word in words), default=0) or 1
    size = min(largest, max(box.width / longest - 0.01, largest * 0.55))
    # No size larger than this could fit, however well the lines were filled.
    length = sum(width_of(word, bold) for word in words) or 1
    size = max(min(size, (max(box.width * box.height, 0) / length / LEADING) ** 0.5), SMALLEST)
    while True:
        lines = [each for text in paragraphs for each in _even(text, box.width / size, bold)]
        room = max(int(box.height / (size * LEADING)), 1)
        if len(lines) <= room and (size * LEADING <= box.height or size <= SMALLEST):
            return size, lines
        if size <= SMALLEST:
            return size, [*lines[: room - 1], lines[room - 1][:-2] + "…"]
        size = max(size * 0.95, SMALLEST)


def block(
    paragraphs: Sequence[str], box: Box, largest: float, fill: str = INK, bold: bool = False
) -> str:
    """Text in the middle of a box, wrapped, and as large as fits."""
    size, lines = fitted(paragraphs, box, largest, bold)
    x, middle = box.centre
    first, weight = middle - (len(lines) - 1) * size * LEADING / 2, "bold" if bold else None
    return "".join(
        line(text, x, first + number * size * LEADING, size, fill, font_weight=weight)
        for number, text in enumerate(lines)
    )


def _even(text: str, widest: float, bold: bool) -> list[str]:
    """Wrapped so that a short paragraph does not end on a lone word."""
    lines = list(_wrapped(text, widest, bold))
    for share in (0.7, 0.8, 0.9) if 1 < len(lines) <= 3 else ():
        narrower = list(_wrapped(text, widest * share, bold))
        if len(narrower) == len(lines) and " ".join(narrower) == " ".join(lines):
            return narrower
    return lines


def _wrapped(text: str, widest: float, bold: bool) -> Iterator[str]:
    current, used = "", 0.0
    for word in text.split():
        for at, piece in enumerate([word] if width_of(word, bold) <= widest else word):
            space = " " if current and not at else ""
            more = width_of(space, bold) + width_of(piece, bold)
            if current and used + more > widest:
                yield current
                current, used = piece, width_of(piece, bold)
            else:
                current, used = current + space + piece, used + more
    if current:
        yield current
