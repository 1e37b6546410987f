"""Running Typst. Its markup can run code, so people's words reach it only as data."""

import json
import os
import shutil
import unicodedata
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import typst
from fontTools.ttLib import TTFont

from tablekit import BadInput
from tablekit.core.text import first_few
from tablekit.display.designs import Back, Design
from tablekit.display.drawing.cards import proof_of, warn_of
from tablekit.display.drawing.fonts import FAMILY, Cut, Font, our_font
from tablekit.display.drawing.lettering import Proof
from tablekit.display.drawing.svg import Finish
from tablekit.display.rich_text import BOLD

DOTS_PER_INCH = 300
RULES_FAMILY = "Tablekit Rules"
"""The leaflet's font is ours, whole, since a deck's has only the letters on its cards."""

_KINDS: dict[str, Literal["pdf", "png"]] = {"sheets": "pdf", "pictures": "png"}
_FAMILY_NAMES = (1, 16, 21)
"""The records of a font's table of names that give its family."""
_NORMAL_WIDTH = 5


def typeset(
    sides: Sequence[Design | Back], finish: Finish, font: Font, template: str, *jobs: object
) -> Iterator[bytes]:
    """Fill in one of our templates with each job's data, in which `N.svg` is the Nth side.

    `sheets` gives a PDF for each job, and `pictures` a PNG for each page.
    """
    with TemporaryDirectory(prefix="tablekit-print-") as name:
        folder = Path(name)  # It is all that Typst may read.
        for family, each in ((FAMILY, font), (RULES_FAMILY, our_font())):
            for cut in each.cuts:
                _install(cut, family, folder / f"{family} {cut.style}.ttf")
        fonts = typst.Fonts(include_embedded_fonts=False, font_paths=[folder])
        _draw(sides, finish, folder, fonts)
        main = shutil.copyfile(Path(__file__).with_name(f"{template}.typ"), folder / "main.typ")
        for job in jobs:
            data = json.dumps(job, ensure_ascii=False)
            (folder / "data.json").write_text(data, "utf-8", "replace")
            try:
                compiler = typst.Compiler(main, root=folder, font_paths=fonts)
                made = compiler.compile(format=_KINDS[template], ppi=DOTS_PER_INCH, pdf_tags=False)
            except typst.TypstError as error:
                raise BadInput(f"a card's art cannot be printed: {error.message}") from None
            yield from [made] if isinstance(made, bytes) else made or []


def _draw(sides: Sequence[Design | Back], finish: Finish, folder: Path, fonts: typst.Fonts) -> None:
    """Write each side's drawing, and name its flaws in warnings."""

    def write(number: int) -> Proof:
        proof = proof_of(sides[number], finish)
        (folder / f"{number}.svg").write_text(proof.svg, encoding="utf-8")
        return proof._replace(svg="")

    # Most of the time goes on decoding photos, which Pillow does without Python's lock.
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        proofs = [*pool.map(write, range(len(sides)))]
    lost = _in_no_font({letter for each in proofs for letter in each.borrowed}, fonts)
    said = first_few([f"{letter} (U+{ord(letter):04X})" for letter in sorted(lost)], 4, "or")
    for proof in proofs:
        if proof.borrowed & lost:
            proof.flaws.add(f"no font here has {said}, so give --font or install one")
    warn_of(zip(sides, proofs, strict=True))


def _in_no_font(letters: set[str], fonts: typst.Fonts) -> set[str]:
    lost = {a for a in letters if unicodedata.category(a) != "Cf" and a not in "\ufe0e\ufe0f"}
    upright = (font for font in fonts.fonts() if font.style.lower() == "normal")
    for path, index in dict.fromkeys((font.path, font.index) for font in upright):
        if lost:  # A damaged font can raise anything, and is of no use.
            with suppress(Exception), TTFont(path, fontNumber=index, lazy=True) as font:
                lost -= set(map(chr, font.getBestCmap()))
    return lost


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
