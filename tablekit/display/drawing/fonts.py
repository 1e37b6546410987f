"""The font of a deck: ours, which is Fira Sans Condensed, or the game's own.

A drawing is shown as an image, which can fetch nothing, so it carries the styles that it uses.
"""

import json
import warnings
from base64 import b64encode
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import attrs

from tablekit import BadInput
from tablekit.core.text import quoted
from tablekit.display.designs import Designs
from tablekit.display.rich_text import BOLD, ITALIC

FAMILY = "Tablekit Cards"
"""What the font is called in a drawing, so that none on the computer is taken for it."""
FOLDER = Path(__file__).with_name("font")
STYLES = ("regular", "bold", "italic", "bold-italic")
ALWAYS = " \N{NO-BREAK SPACE}JOKER…•·,:"
"""The letters that we may add to a card's own."""


@attrs.frozen
class Cut:
    """One style of a font."""

    style: int
    woff: bytes
    widths: Mapping[str, float]
    """Of each letter that it has, as a multiple of the size."""


@attrs.frozen(eq=False)
class Font:
    """At least one style."""

    cuts: tuple[Cut, ...]

    def nearest(self, style: int) -> Cut:
        """The cut for a style. What that lacks of it has to be imitated."""
        return min(self.cuts, key=lambda cut: (cut.style & ~style, -cut.style))

    def css(self, styles: Iterable[int]) -> str:
        """The rules that give a browser some styles."""
        return "".join(
            f"@font-face{{font-family:'{FAMILY}';font-weight:{700 if style & BOLD else 400};"
            f"font-style:{'italic' if style & ITALIC else 'normal'};"
            f"src:url(data:font/woff;base64,{b64encode(self.nearest(style).woff).decode()})}}"
            for style in sorted(styles)
        )


@lru_cache(maxsize=32)
def font_of(deck: Designs) -> Font:
    """The font for some cards. If their own cannot be read, a warning says so and they get ours."""
    letters = set(ALWAYS).union(*(run.text for design in deck.all for run in design.runs))
    if deck.font:
        from tablekit.display.drawing.font_files import read_font  # fontTools is slow to import.

        try:
            return Font(tuple(Cut(*each) for each in read_font(deck.font, letters)))
        except (BadInput, OSError) as error:
            warnings.warn(f"the font {quoted(deck.font.source)} is left out: {error}", stacklevel=1)
    cuts = _listed()["cuts"]
    letters.intersection_update(cuts["whole"])
    return our_font(next(name for name, held in cuts.items() if letters.issubset(held)))


@cache
def our_font(name: str = "whole") -> Font:
    """Ours, with all of its letters or as one of the smaller cuts."""
    held, cuts = set(_listed()["cuts"][name]), []
    for style, called in enumerate(STYLES):
        widths = {a: width for a, width in _listed()["widths"][called].items() if a in held}
        cuts.append(Cut(style, (FOLDER / f"{name}-{called}.woff").read_bytes(), widths))
    return Font(tuple(cuts))


@cache
def _listed() -> Any:
    """What `scripts/cut_font.py` wrote, so that our font needs no library."""
    return json.loads((FOLDER / "letters.json").read_bytes())
