"""Running Typst. Its markup can run code, so people's words reach it only as data."""

import json
import os
import unicodedata
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import typst
from fontTools.ttLib import TTFont

from tablekit.core.errors import BadInput
from tablekit.core.text import first_few
from tablekit.display.designs import Back, Design
from tablekit.display.drawing.backs import back_proof
from tablekit.display.drawing.cards import proof_of, warn_of
from tablekit.display.drawing.fonts import FAMILY, Cut, Font, our_font
from tablekit.display.drawing.lettering import Proof
from tablekit.display.drawing.svg import Finish
from tablekit.display.rich_text import BOLD

DOTS_PER_INCH = 300
RULES_FAMILY = "Tablekit Rules"
"""The leaflet's font is ours, whole, since a deck's has only the letters on its cards."""

_FAMILY_NAMES = (1, 16, 21)
"""The records of a font's table of names that give its family."""
_NORMAL_WIDTH = 5


class Press:
    """A folder of drawings and their font. It is all that Typst may read."""

    def __init__(self, folder: Path, font: Font, finish: Finish) -> None:
        self._folder, self._finish = folder, finish
        for family, each in ((FAMILY, font), (RULES_FAMILY, our_font())):
            for cut in each.cuts:
                _install(cut, family, folder / f"{family} {cut.style}.ttf")
        self._fonts = typst.Fonts(include_embedded_fonts=False, font_paths=[folder])

    def draw(self, things: Sequence[Design | Back]) -> dict[object, str]:
        """Write each thing's drawing, and give the files' names. Flaws are named in warnings."""

        def write(number: int, thing: Design | Back) -> Proof:
            finish = self._finish
            proof = (
                proof_of(thing, finish) if isinstance(thing, Design) else back_proof(thing, finish)
            )
            (self._folder / f"{number}.svg").write_text(proof.svg, encoding="utf-8")
            return proof._replace(svg=f"{number}.svg")

        # Most of the time goes on decoding photos, which Pillow does without Python's lock.
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
            proofs = dict(zip(things, pool.map(write, range(len(things)), things), strict=True))
        lost = self._in_no_font({letter for each in proofs.values() for letter in each.borrowed})
        said = first_few([f"{letter} (U+{ord(letter):04X})" for letter in sorted(lost)], 4, "or")
        for proof in proofs.values():
            if proof.borrowed & lost:
                proof.flaws.add(f"no font here has {said}, so give --font or install one")
        warn_of({thing: proof.flaws for thing, proof in proofs.items()})
        return {thing: proof.svg for thing, proof in proofs.items()}

    def typeset(self, template: str, data: object, kind: Literal["pdf", "png"]) -> list[bytes]:
        """Fill in one of our templates. It gives one PDF, or a PNG for each page."""
        folder = self._folder
        (folder / "data.json").write_text(json.dumps(data, ensure_ascii=False), "utf-8", "replace")
        main = folder / "main.typ"
        main.write_bytes(Path(__file__).with_name(template).read_bytes())
        try:
            compiler = typst.Compiler(main, root=folder, font_paths=self._fonts)
            made = compiler.compile(format=kind, ppi=DOTS_PER_INCH, pdf_tags=False)
        except typst.TypstError as error:
            raise BadInput(f"a card's art cannot be printed: {error.message}") from None
        return [made] if isinstance(made, bytes) else made or []

    def _in_no_font(self, letters: set[str]) -> set[str]:
        lost = {a for a in letters if unicodedata.category(a) != "Cf" and a not in "\ufe0e\ufe0f"}
        upright = (font for font in self._fonts.fonts() if font.style.lower() == "normal")
        for path, index in dict.fromkeys((font.path, font.index) for font in upright):
            with suppress(Exception):  # A damaged font can raise anything, and is of no use.
                if lost:
                    with TTFont(path, fontNumber=index, lazy=True) as font:
                        lost -= set(map(chr, font.getBestCmap()))
        return lost


@contextmanager
def press_for(font: Font, finish: Finish) -> Iterator[Press]:
    """A press, whose folder is removed afterwards."""
    with TemporaryDirectory(prefix="tablekit-print-") as folder:
        yield Press(Path(folder), font, finish)


def _install(cut: Cut, family: str, path: Path) -> None:
    """Write what a browser gets as a file that Typst finds by the same family and weight."""
    font = TTFont(BytesIO(cut.woff), recalcTimestamp=False)
    font.flavor = None
    for record in font["name"].names:
        if record.nameID in _FAMILY_NAMES:
            record.string = family
    font["OS/2"].usWeightClass = 700 if cut.style & BOLD else 400
    font["OS/2"].usWidthClass = _NORMAL_WIDTH
    font.save(path)
