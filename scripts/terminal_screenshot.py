"""Make docs/images/terminal.png, the README's picture of the full-screen table.

    python scripts/terminal_screenshot.py

It plays the real app, and has Chromium photograph the SVG that Textual exports. It needs the
`dev` extra, the Fira Code font, and a colour emoji font.
"""

import asyncio
import html
import os
import re
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

from playwright.sync_api import sync_playwright
from rich.cells import cell_len

import tablekit
from tablekit.core.players import Player
from tablekit.terminal.screen.app import TablekitApp
from tablekit.terminal.screen.pages.table import TableScreen
from tablekit.terminal.session.preferences import Preferences
from tablekit.terminal.session.sitting import Sitting

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "terminal.png"
CELL = 12.2
"""The width of a cell in rich's SVG."""


async def table_svg() -> str:
    """Couch Skeletons a few turns in, with a card chosen and the spots that it fits lit up."""
    game = tablekit.load("couch-skeletons")
    Preferences(light=False, known=[game.name]).write()
    sitting = Sitting.begin(game, [Player("You"), Player("Bolt", "greedy")], seed=3, best_of=5)
    table, match = TableScreen(sitting), sitting.match
    while len(match.history) < 9 or match.to_act != (0,) or len(match.legal_moves(0)) < 5:
        (seat,) = match.to_act
        table.selection.session.play(seat, tablekit.suggest(match, seat, "greedy", seed=1))
    table.selection.refresh()
    app = TablekitApp(table)
    async with app.run_test(size=(96, 34)) as pilot:
        table.selection.show_cursor()
        await pilot.press("enter")
        return app.export_screenshot(title="tablekit play couch-skeletons --best-of 5")


def photograph(pictures: Mapping[Path, str], scale: float = 1) -> None:
    """Save each SVG as a PNG."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(device_scale_factor=scale)
        for path, svg in pictures.items():
            width = float(re.findall(r'viewBox="0 0 ([\d.]+)', svg)[0])
            page.set_content(f'<body style="margin: 0; width: {width}px">{_mended(svg)}</body>')
            page.locator("svg").screenshot(path=path, omit_background=True)


def _mended(svg: str) -> str:
    """Without web fonts, and with emoji two cells wide: rich measures text by `len`."""

    def measured(found: re.Match[str]) -> str:
        cells = cell_len(html.unescape(found[2]))
        return f'textLength="{cells * CELL:.1f}"{found[1]}>{found[2]}<'

    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    return re.sub(r'textLength="[\d.]+"([^>]*)>([^<]*)<', measured, svg)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TABLEKIT_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        photograph({PICTURE: asyncio.run(table_svg())})
