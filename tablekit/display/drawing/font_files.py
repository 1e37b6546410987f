"""Reading a game's own font. What is passed on is rebuilt, with only the letters that it needs."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from pathlib import PurePath

from fontTools import subset
from fontTools.ttLib import TTFont

from tablekit import BadInput
from tablekit.display.art import Art
from tablekit.display.rich_text import BOLD, ITALIC

_SUFFIXES = (".ttf", ".otf", ".woff")
_MOST_BYTES = 40_000_000
_WEIGHTS = {0: 400, BOLD: 700}

_Cut = tuple[int, bytes, dict[str, float]]
"""A style, its WOFF file and its widths."""

logging.getLogger("fontTools").setLevel(logging.ERROR)  # It remarks on each table that it drops.


def read_font(art: Art, letters: Iterable[str]) -> list[_Cut]:
    """Each style of the font in a file or a folder."""
    is_file = PurePath(art.source).suffix.lower() in (*_SUFFIXES, ".woff2", ".ttc")
    paths = [each.file() for each in ([art] if is_file else art.files(_SUFFIXES))]
    if not paths or any(path.stat().st_size > _MOST_BYTES for path in paths):
        raise BadInput(f"a font is a TTF, OTF or WOFF file of up to {_MOST_BYTES // 10**6} MB")
    try:
        fonts = [TTFont(BytesIO(path.read_bytes()), recalcTimestamp=False) for path in paths]
        cuts = list(_cuts([each for each in fonts if "CFF2" not in each], "".join(letters)))
    except Exception:  # A damaged table can raise anything.
        raise BadInput("it is damaged, or is not TTF, OTF or WOFF") from None
    if not cuts:
        raise BadInput("a variable font must be TTF")
    return cuts


def cut_down(font: TTFont, letters: str, features: Sequence[str] = ()) -> TTFont:
    """Leave some letters in a font, and none of its hinting programs or SVG."""
    options = subset.Options(hinting=False, name_IDs=["*"])
    options.layout_features = features or options.layout_features
    options.drop_tables += ["SVG"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=letters)
    subsetter.subset(font)
    return font


def as_woff(font: TTFont) -> bytes:
    """A font's file, for a browser."""
    font.flavor, file = "woff", BytesIO()
    font.save(file)
    return file.getvalue()


def widths_in(font: TTFont) -> dict[str, float]:
    """Each letter's width, as a multiple of the size."""
    metrics, em = font["hmtx"], font["head"].unitsPerEm
    glyphs = font.getBestCmap() or {}
    return {chr(code): round(metrics[glyph][0] / em, 3) for code, glyph in glyphs.items()}


def _cuts(fonts: Sequence[TTFont], letters: str) -> Iterator[_Cut]:
    """The best font for each style that there is one for."""
    for slant in (0, ITALIC):
        slanted = [font for font in fonts if bool(font["OS/2"].fsSelection & 1) == bool(slant)]
        variable = next((font for font in slanted if "fvar" in font), None)
        for style, weight in _WEIGHTS.items():
            fit = [font for font in slanted if (font["OS/2"].usWeightClass > 550) == bool(style)]
            nearest = min(fit, key=lambda f: abs(f["OS/2"].usWeightClass - weight), default=None)
            if font := variable or nearest:
                font = cut_down(font, letters)
                font = _fixed(font, weight) if variable else font
                yield slant | style, as_woff(font), widths_in(font)


def _fixed(font: TTFont, weight: int) -> TTFont:
    """A variable font at one weight."""
    from fontTools.varLib.instancer import instantiateVariableFont

    axes = {axis.axisTag: weight if axis.axisTag == "wght" else None for axis in font["fvar"].axes}
    return instantiateVariableFont(font, axes)
