"""Breaking text into lines, which SVG does not do. Widths are multiples of the text's size."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from tablekit.display.art import Art
from tablekit.display.drawing.fonts import Font
from tablekit.display.drawing.pictures import picture_of
from tablekit.display.rich_text import BOLD, Paragraph, TextRun

ICON_PIXELS = 160
ICON_SIDE = 1.08

_CLOSING = ".,;:!?%…·、。，．！？：；・ー々ゝゞぁぃぅぇぉっゃゅょァィゥェォッャュョ،؛؟"
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u9fff\uff00-\uffef]")
"""Scripts that put no space between words."""
_JOINER, _AS_EMOJI = "\u200d", "\ufe0f"
_GUESSES = dict.fromkeys("اأإآلبتثنيئ،؛ויןנזג", 0.38) | dict.fromkeys("سشصضطظ", 0.92)
_LONGEST_WORD = 12
"""What is wider is no word, so it may be broken anywhere."""

GlyphSource = Literal["font", "emoji", "system", "icon"]


class Glyph(NamedTuple):
    """A letter with its accents, an emoji or an icon."""

    text: str
    style: int
    source: GlyphSource
    width: float
    icon: Art | None = None


class Word(NamedTuple):
    """Glyphs that stay on one line, after any space."""

    space: tuple[Glyph, ...]
    glyphs: tuple[Glyph, ...]
    width: float


class SetLine(NamedTuple):
    """One line of a paragraph. The first of a list's item has a marker, and all are indented."""

    glyphs: tuple[Glyph, ...]
    is_first: bool
    is_from_right: bool
    marker: tuple[Glyph, ...]
    indent: float


def width_of(glyphs: Sequence[Glyph]) -> float:
    """How wide glyphs are, side by side."""
    return sum(glyph.width for glyph in glyphs)


def glyphs_of(run: TextRun, font: Font) -> tuple[Glyph, ...]:
    """A run, measured. An icon that cannot be read is its name."""
    if picture := picture_of(run.icon, ICON_PIXELS):
        width = ICON_SIDE * min(picture.aspect, 2.5) + 0.1
        return (Glyph(run.text, run.style, "icon", width, run.icon),)
    return tuple(_glyph(cluster, run.style, font) for cluster in _clusters(run.text))


def widest_word(paragraph: Paragraph, font: Font) -> float:
    """How wide a line must be, if no word is to be broken."""
    widths = (word.width for word in _words(paragraph, font))
    return max((width for width in widths if width < _LONGEST_WORD), default=0)


@lru_cache(maxsize=1_024)
def wrapped(paragraph: Paragraph, font: Font, width: float, even: bool = False) -> list[SetLine]:
    """A paragraph's lines. If they are to be `even`, a few of them do not end on a lone word."""
    marker = glyphs_of(TextRun(paragraph.marker), font)
    indent = (0.7 if len(marker) == 1 else 0.55 * len(marker)) if marker else 0
    words, width = _words(paragraph, font), width - indent
    lines = list(_filled(words, width))
    for share in (0.7, 0.8, 0.9) if even and 1 < len(lines) <= 4 else ():
        is_whole = max(word.width for word in words) <= width * share
        if is_whole and len(narrower := list(_filled(words, width * share))) == len(lines):
            lines = narrower
            break
    is_from_right = _is_from_right(paragraph)
    return [
        SetLine(glyphs, not at, is_from_right, () if at else marker, indent)
        for at, glyphs in enumerate(lines)
    ]


def stretches(line: SetLine) -> list[list[Glyph]]:
    """A line in parts that each need one font, from left to right.

    Within a part the renderer puts letters in order, so words from the right must not be parted.
    """
    sources = [glyph.source for glyph in line.glyphs]
    strong = [at for at, glyph in enumerate(line.glyphs) if glyph.text[0].isalpha()]
    for before, after in pairwise(strong):
        if sources[before] == sources[after] == "system":
            sources[before:after] = [s if s == "icon" else "system" for s in sources[before:after]]
    if line.is_from_right:
        sources = ["system" if source == "font" else source for source in sources]
    parts = groupby(zip(sources, line.glyphs, strict=True), key=lambda pair: pair[0])
    found = [[glyph._replace(source=source) for _, glyph in part] for source, part in parts]
    return found[::-1] if line.is_from_right else found


def _is_from_right(paragraph: Paragraph) -> bool:
    letters = (letter for run in paragraph.runs if not run.icon for letter in run.text)
    kinds = map(unicodedata.bidirectional, letters)
    return next((kind != "L" for kind in kinds if kind in ("L", "R", "AL")), False)


def _filled(words: Sequence[Word], width: float) -> Iterator[tuple[Glyph, ...]]:
    line: tuple[Glyph, ...] = ()
    used = 0.0
    for whole in words:
        for word in [whole] if whole.width <= width else _broken(whole, width):
            more = width_of(word.space) + word.width
            if line and used + more <= width:
                line, used = line + word.space + word.glyphs, used + more
                continue
            if line:
                yield line
            line, used = word.glyphs, word.width
    if line:
        yield line


def _broken(word: Word, width: float) -> Iterator[Word]:
    """A word that no line can hold, as its letters. Each keeps its closing marks if it can."""
    parts: list[tuple[Glyph, ...]] = []
    for glyph in word.glyphs:
        if parts and _closes(glyph) and width_of(parts[-1]) + glyph.width <= width:
            parts[-1] += (glyph,)
        else:
            parts.append((glyph,))
    return (Word(() if at else word.space, part, width_of(part)) for at, part in enumerate(parts))


@lru_cache(maxsize=4_096)
def _words(paragraph: Paragraph, font: Font) -> tuple[Word, ...]:
    words: list[tuple[tuple[Glyph, ...], list[Glyph]]] = []
    space: tuple[Glyph, ...] = ()
    glyphs = [glyph for run in paragraph.runs for glyph in glyphs_of(run, font)]
    if _is_from_right(paragraph):  # All of it may be drawn in one of the computer's wider fonts.
        glyphs = [g._replace(width=g.width * 1.4) if g.source == "font" else g for g in glyphs]
    for glyph in glyphs:
        if glyph.text == " ":
            space = (glyph,)
            continue
        if not words or _may_break(words[-1][1], bool(space), glyph):
            words.append((space, [glyph]))
        else:
            words[-1][1].extend((*space, glyph))
        space = ()
    return tuple(Word(space, tuple(glyphs), width_of(glyphs)) for space, glyphs in words)


def _may_break(word: Sequence[Glyph], is_spaced: bool, glyph: Glyph) -> bool:
    last = word[-1]
    if _closes(glyph) or (unicodedata.category(last.text[0]) in ("Ps", "Pi") and not is_spaced):
        return False
    if last.text == "«" or (glyph.icon and last.text.isdigit()):
        return False
    is_after_dash = last.text in "-–—/" and len(word) > 3 and glyph.text.isalpha()
    are_pictures = {last.source, glyph.source} <= {"icon", "emoji"}
    is_unspaced = bool(_UNSPACED.search(last.text + glyph.text))
    return is_spaced or is_after_dash or are_pictures or is_unspaced


def _closes(glyph: Glyph) -> bool:
    return glyph.text[0] in _CLOSING or unicodedata.category(glyph.text[0]) in ("Pe", "Pf")


def _clusters(text: str) -> list[str]:
    if text.isascii():
        return list(text)
    clusters: list[str] = []
    for letter in text:
        last = clusters[-1] if clusters else ""
        is_added = unicodedata.category(letter) in ("Mn", "Me", "Mc", "Cf")
        is_skin = "\U0001f3fb" <= letter <= "\U0001f3ff"
        is_flag = len(last) == 1 and all("\U0001f1e6" <= a <= "\U0001f1ff" for a in last + letter)
        if last and (is_added or is_skin or is_flag or last.endswith(_JOINER)):
            clusters[-1] += letter
        else:
            clusters.append(letter)
    return clusters


@lru_cache(maxsize=8_192)
def _glyph(cluster: str, style: int, font: Font) -> Glyph:
    """What the font lacks is drawn in one of the computer's, so its width is a generous guess."""
    widths, first = font.nearest(style).widths, cluster[0]
    if all(letter in widths for letter in cluster):
        return Glyph(cluster, style, "font", sum(widths[letter] for letter in cluster))
    category, is_wide = unicodedata.category(first), unicodedata.east_asian_width(first) in "WF"
    if _AS_EMOJI in cluster or (category == "So" and (is_wide or first >= "\U0001f000")):
        return Glyph(cluster, style, "emoji", 1.25)
    if unicodedata.bidirectional(first) in ("R", "AL"):
        width = _GUESSES.get(first, 0.66 if first < "\u0600" else 0.6)
        width *= 1.12 if style & BOLD else 1
    else:
        width = 1.0 if is_wide else 0.9 if category[0] == "S" or category == "Lu" else 0.7
    return Glyph(cluster, style, "system", width)
