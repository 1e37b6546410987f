"""Cut the cards' font down to what tablekit ships, and list its letters' widths.

    npm pack @expo-google-fonts/fira-sans-condensed@0.4.1 && tar xf expo-*.tgz
    python scripts/cut_font.py package

Each drawing carries its font, so there are several cuts: a deck gets the smallest that will do.
"""

import json
import shutil
import sys
from pathlib import Path

from fontTools.subset import parse_unicodes
from fontTools.ttLib import TTFont

from tablekit.display.drawing.font_files import as_woff, cut_down, widths_in
from tablekit.display.drawing.fonts import ALWAYS, FOLDER, STYLES

SOURCES = ("400Regular", "600SemiBold", "400Regular_Italic", "600SemiBold_Italic")
WESTERN = "20-FF,152-153,2013-2014,2018-201E,20AC,2212"
EUROPEAN = (
    "100-17F,1A0-1B0,218-21B,384-3CE,400-45F,490-491,1EA0-1EF9,2010-2044,2122,2190-2193,221E,"
    "2248,2260-2265"
)


def letters(ranges: str) -> str:
    return "".join(map(chr, parse_unicodes(ranges)))


def main(package: Path) -> None:
    cuts = {
        "digits": f"{ALWAYS}0123456789+-AQ",
        "english": ALWAYS + letters("20-7E,2013-2014,2018-2019,201C-201D"),
        "western": ALWAYS + letters(WESTERN),
        "whole": ALWAYS + letters(f"{WESTERN},{EUROPEAN}"),
    }
    widths = {}
    for style, source in zip(STYLES, SOURCES, strict=True):
        for cut, wanted in cuts.items():
            font = TTFont(next((package / source).glob("*.ttf")), recalcTimestamp=False)
            (FOLDER / f"{cut}-{style}.woff").write_bytes(as_woff(cut_down(font, wanted, ["kern"])))
        widths[style] = widths_in(font)
    listed = json.dumps({"cuts": cuts, "widths": widths}, separators=(",", ":"))
    (FOLDER / "letters.json").write_text(listed + "\n")
    shutil.copy(package / "LICENSE_FONT", FOLDER / "OFL.txt")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
