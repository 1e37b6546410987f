"""Text that fits its box."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Literal, NamedTuple

import attrs

from tablekit.display.drawing import wrapping
from tablekit.display.drawing.fonts import FAMILY, Font
from tablekit.display.drawing.pictures import picture_of
from tablekit.display.drawing.svg import INK, Box, Finish, document, element, escaped, rectangle
from tablekit.display.drawing.wrapping import ICON_SIDE, Glyph, SetLine, glyphs_of, width_of
from tablekit.display.rich_text import BOLD, ITALIC, RichText, TextRun

LEADING = 1.2
SMALLEST_POINTS = 6

Anchor = Literal["start", "middle", "end"]

_SHARES = {"start": 0, "middle": 0.5, "end": 1}
_PARAGRAPH_GAP = 0.3
_CAPITAL_HEIGHT = 0.69
_FAMILY = f"'{FAMILY}', Arial, 'Noto Sans', 'DejaVu Sans', sans-serif"
_EMOJI_FAMILY = "'Apple Color Emoji', 'Segoe UI Emoji', 'Noto Color Emoji', sans-serif"
_FROM_RIGHT = "\u202b{}\u202c"


class Proof(NamedTuple):
    """A drawing, with what its designer should be told."""

    svg: str
    flaws: set[str]
    borrowed: set[str]
    """The letters that are left to the computer's fonts."""


@attrs.frozen
class Passage:
    """Text in lines, at a size."""

    lines: tuple[SetLine, ...]
    size: float
    breaks_a_word: bool
    gap: float
    """Between paragraphs, as a multiple of the size."""

    @property
    def height(self) -> float:
        """In units."""
        gaps = sum(line.is_first for line in self.lines[1:])
        return (len(self.lines) * LEADING + gaps * self.gap) * self.size

    @property
    def width(self) -> float:
        """Of its longest line, in units."""
        return max((a.indent + width_of(a.glyphs) for a in self.lines), default=0) * self.size


class Pen:
    """Writes one drawing's text, and notes what that needs and what went wrong."""

    def __init__(self, font: Font, finish: Finish) -> None:
        self.font, self.finish = font, finish
        self.point = finish.millimetre * 25.4 / 72
        self.smallest = SMALLEST_POINTS * self.point + 0.1
        self._styles: set[int] = set()
        self._borrowed: set[str] = set()
        self.flaws: set[str] = set()

    def proof(self, *parts: str) -> Proof:
        """The finished card. A browser gets the styles used in it, and a printer gets files."""
        finish = self.finish
        fonts = "" if finish.on_paper else self.font.css(self._styles)
        blank = rectangle(finish.whole, finish.paper)
        svg = document(finish.whole, fonts and element("style", fonts), blank, *parts)
        return Proof(svg, self.flaws, self._borrowed)

    def largest(self, size: float, fits: Callable[[float], bool]) -> float:
        """The largest size up to this one that fits, or else the smallest."""
        while size > self.smallest and not fits(size):
            size *= 0.95
        return max(size, self.smallest)

    def common(
        self, largest: float, floor: float, all_fit: Iterable[Callable[[float], bool]]
    ) -> float:
        """One size for many cards. Any that would take it below the floor is left out."""
        floor = min(max(floor, self.smallest), largest)
        for fits in all_fit:
            if not fits(largest) and fits(floor):
                largest = max(self.largest(largest, fits), floor)
        return largest

    def set(self, text: RichText, width: float, size: float, even: bool = True) -> Passage:
        """Text wrapping.wrapped to a width."""
        ems = max(width / size, 1)
        lines = (line for each in text for line in wrapping.wrapped(each, self.font, ems, even))
        breaks_a_word = any(wrapping.widest_word(each, self.font) > ems for each in text)
        is_a_list = all(each.marker for each in text)
        return Passage(tuple(lines), size, breaks_a_word, _PARAGRAPH_GAP / (3 if is_a_list else 1))

    def fits(self, text: RichText, box: Box, size: float) -> bool:
        """Whether text is whole in a box at a size."""
        block = self.set(text, box.width, size, even=False)
        return not block.breaks_a_word and block.height <= box.height + 0.01

    def fit(self, text: RichText, box: Box, largest: float, even: bool = True) -> Passage:
        """Text as large as a box allows."""
        size = self.largest(largest, partial(self.fits, text, box))
        return self.set(text, box.width, size, even)

    def write(
        self, text: RichText, box: Box, largest: float, fill: str = INK, anchor: Anchor = "middle"
    ) -> str:
        """Text as large as a box allows, drawn in it."""
        return self.draw(self.fit(text, box, largest, anchor == "middle"), box, fill, anchor)

    def draw(self, block: Passage, box: Box, fill: str = INK, anchor: Anchor = "middle") -> str:
        """Lines, half way down a box. What does not fit is cut off, and that is a flaw."""
        if block.height > box.height + 0.01:
            block = self._cut(block, box)
        y, size, parts = box.centre[1] - block.height / 2, block.size, []
        for at, line in enumerate(block.lines):
            y += size * block.gap * (at > 0 and line.is_first)
            parts.append(self._line(line, box, y + size * LEADING / 2, size, fill, anchor))
            y += size * LEADING
        return "".join(parts)

    def squeezed(self, text: str, x: float, y: float, size: float, widest: float, fill: str) -> str:
        """A few bold characters about a point, made narrower, and only then smaller, to fit."""
        glyphs = glyphs_of(TextRun(text, BOLD), self.font)
        natural = max(width_of(glyphs), 0.1)
        size = max(min(size, widest / natural / 0.72), self.smallest)
        narrowing = min(1, widest / (natural * size))
        whole = SetLine(glyphs, True, False, (), 0)
        line = self._line(whole, Box(0, 0, 0, 0), 0, size, fill, "middle")
        return element("g", line, transform=f"translate({x:.1f} {y:.1f}) scale({narrowing:.3f} 1)")

    def emoji(self, text: str, box: Box) -> str:
        """An emoji, as large as a box allows."""
        glyphs = [each._replace(source="emoji") for each in glyphs_of(TextRun(text), self.font)]
        size = min(box.width / max(width_of(glyphs), 1.25), box.height / 1.2)
        return self._text(glyphs, *box.centre, size, INK, "middle") if glyphs and size > 0 else ""

    def _cut(self, block: Passage, box: Box) -> Passage:
        self.flaws.add(f"there is more text than fits at {SMALLEST_POINTS} pt, so it is cut short")
        most = max(int(box.height / block.size / LEADING), 0)
        block = attrs.evolve(block, lines=block.lines[:most])
        while block.lines and block.height > box.height:
            block = attrs.evolve(block, lines=block.lines[:-1])
        dots = glyphs_of(TextRun("…"), self.font)
        last = [line._replace(glyphs=line.glyphs[:-3] + dots) for line in block.lines[-1:]]
        return attrs.evolve(block, lines=(*block.lines[:-1], *last))

    def _line(
        self, line: SetLine, box: Box, y: float, size: float, fill: str, anchor: Anchor
    ) -> str:
        parts, indent = [], line.indent * size
        if line.indent:
            anchor = "start"
        if line.is_from_right and anchor != "middle":
            anchor = "end" if anchor == "start" else "start"
        if line.marker:
            x = box.right if line.is_from_right else box.x
            parts.append(self._text(line.marker, x, y, size, fill, anchor, line.is_from_right))
        box = box.between(0, indent) if line.is_from_right else box.between(indent, 0)
        x = box.x + (box.width - width_of(line.glyphs) * size) * _SHARES[anchor]
        for glyphs in wrapping.stretches(line):
            width = width_of(glyphs) * size
            if glyphs[0].icon:
                parts += _icons(glyphs[::-1] if line.is_from_right else glyphs, x, y, size)
            else:
                # Renderers drop the spaces at either end.
                start, end = (glyphs[at].width * (glyphs[at].text == " ") for at in (0, -1))
                left, right = (end, start) if line.is_from_right else (start, end)
                at = x + left * size + (width - (left + right) * size) * _SHARES[anchor]
                inked = glyphs[bool(start) : len(glyphs) - bool(end)]
                parts.append(self._text(inked, at, y, size, fill, anchor, line.is_from_right))
            x += width
        return "".join(parts)

    def _text(
        self,
        glyphs: Sequence[Glyph],
        x: float,
        y: float,
        size: float,
        fill: str,
        anchor: Anchor,
        is_from_right: bool = False,
    ) -> str:
        """Glyphs with the middle of their capitals at a height."""
        if not glyphs:
            return ""
        runs = [(s, "".join(g.text for g in run)) for s, run in groupby(glyphs, lambda g: g.style)]
        is_emoji = glyphs[0].source == "emoji"
        for style, text in runs:
            self._borrowed.update(a for a in text if a not in self.font.nearest(style).widths)
            self._styles.update([] if is_emoji else [style])
        own = self._styling(runs[0][0], size, fill) if len(runs) == 1 and not is_emoji else {}
        said = "".join(
            element("tspan", escaped(text), **self._styling(style, size, fill))
            if style and runs[1:]
            else escaped(text)
            for style, text in runs
        )
        return element(
            "text",
            _FROM_RIGHT.format(said) if is_from_right else said,
            x=float(x),
            y=y + size * _CAPITAL_HEIGHT / 2,
            fill=fill,
            font_family=_EMOJI_FAMILY if is_emoji else _FAMILY,
            font_size=float(size),
            text_anchor=anchor,
            text_rendering="geometricPrecision",  # Or small letters are spaced in whole pixels.
            **own,
        )

    def _styling(self, style: int, size: float, fill: str) -> dict[str, object]:
        """A bold that the font lacks is made with an outline."""
        lacks = style & ~self.font.nearest(style).style
        if lacks & ITALIC:
            self.flaws.add("the font has no italic, so what should slant is upright")
        return {
            "font_weight": "bold" if style & BOLD else None,
            "font_style": "italic" if style & ITALIC else None,
            **({"stroke": fill, "stroke_width": size * 0.03} if lacks & BOLD else {}),
        }


def _icons(glyphs: Sequence[Glyph], x: float, y: float, size: float) -> Iterator[str]:
    for glyph in glyphs:
        slot = Box(x, y - size * ICON_SIDE / 2, glyph.width * size, size * ICON_SIDE)
        if picture := picture_of(glyph.icon, wrapping.ICON_PIXELS):
            yield picture.within(slot.inset(size * 0.05, 0))
        x += slot.width
