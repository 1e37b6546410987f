"""A person at the full-screen table: they read the screen, press keys and click."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

import attrs
from rich.cells import cell_len
from textual.pilot import Pilot

import tablekit
from tablekit.driver.lineup import lineup
from tablekit.terminal.screen.app import TablekitApp
from tablekit.terminal.screen.input.canvas import Canvas
from tablekit.terminal.screen.input.wording import GO_ON
from tablekit.terminal.screen.pages.table import TableScreen
from tablekit.terminal.session.session import Awaiting
from tablekit.terminal.session.sitting import Sitting
from tests.driving import BUNDLED
from tests.tapping import taps_for
from tests.toys import EXAMPLES, TOYS

PATIENCE = 120
"""Seconds after which a test gives up. None comes near it."""
GAMES = [*BUNDLED, *TOYS]
FILES = {**TOYS, **EXAMPLES, "oddities": Path(__file__).with_name("oddities.py")}


def sitting_of(name, people="You", seed=1, seats=None, best_of=None, bot="greedy", **options):
    game = tablekit.load(FILES.get(name, name), seats, BUNDLED.get(name, {}) | options)
    names = [*filter(None, people.split(",")), *[bot] * game.seats][: game.seats]
    return Sitting.begin(game, lineup(game, ",".join(names)), seed, best_of)


@attrs.frozen
class Person:
    pilot: Pilot
    screen: object

    @property
    def app(self):
        return self.pilot.app

    @property
    def selection(self):
        return self.screen.selection

    @property
    def match(self):
        return self.screen.sitting.match

    @property
    def stage(self):
        return self.selection.session.stage

    @property
    def text(self):
        """All that is on the screen."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def drawing(self):
        """The screen with its styles, but for the row of keys, which comes in its own time."""
        return [
            (s.text, str(s.style))
            for row in self.app.screen._compositor.render_strips()[:-1]
            for s in row
        ]

    async def until(self, is_so):
        async with asyncio.timeout(PATIENCE):
            while not is_so():
                await self.pilot.pause(0.005)
        await self.settle()

    async def settle(self):
        """A pause lets a message go one hop, and a key can set off several."""
        for _ in range(3):
            await self.pilot.pause()

    async def ending(self, key=None):
        """What the app ends with, after a last key. A pilot would wait on a dead screen."""
        if key:
            self.app.simulate_key(key)
        async with asyncio.timeout(PATIENCE):
            while not self.app._exit:
                await asyncio.sleep(0.005)
        return self.app.failure or self.app.return_value

    async def wait(self):
        """Until the bots have moved."""
        await self.until(lambda: self.stage is not Awaiting.BOT)

    async def sees(self, words):
        await self.until(lambda: words in self.text)

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def click_on(self, words, times=1):
        """Click the last place on the screen where these words are."""
        rows = self.text.split("\n")
        y = max(y for y, row in enumerate(rows) if words in row)
        await self.pilot.click(offset=(cell_len(rows[y].rpartition(words)[0]), y), times=times)
        await self.settle()

    async def click(self, step):
        """Click a step of a move, wherever it is drawn."""
        canvas, region = next(
            (canvas, region)
            for canvas in self.screen.query(Canvas)
            for spot, region in canvas.block.regions().items()
            if spot == step
        )
        await self.pilot.click(canvas, offset=(region.x + 1, region.y - canvas.scroll_offset.y))
        await self.settle()

    async def walk_to(self, step):
        """Bring the cursor to a step with the arrow keys, and press Enter."""
        if self.selection.cursor is None:
            await self.press("right")
        regions = self.selection.regions
        goal = step
        for _ in regions:
            if regions[self.selection.cursor].bottom > regions[goal].y:
                break
            await self.press("down")
        spots = list(self.selection.regions)
        away = spots.index(goal) - spots.index(self.selection.cursor)
        await self.press(*["right" if away > 0 else "left"] * abs(away), "enter")

    async def make(self, move, choose=None):
        """Make a move by its controls, and check that it is the one that was made."""
        seat, match = self.selection.session.viewer, self.match
        made = len(match.history)
        for step in taps_for(self.selection._chooser, move):
            await (choose or self.click)(step)
        assert match.history[made] == (seat, move)

    async def go_on(self, choose=None):
        """Past a stop. One that ends by itself is waited out, or a click might come just after."""
        session = self.selection.session
        if (pause := session.pause) and session.goes_on_by_itself:
            await self.until(lambda: session.pause is not pause)
        else:
            await (choose or self.click)(GO_ON)

    async def point_at(self, value):
        """Bring the cursor to a card with the left and right arrows."""
        spots = list(self.selection.regions)
        goal = next(at for at, spot in enumerate(spots) if spot.value == value)
        away = goal - spots.index(self.selection.cursor)
        await self.press(*["right" if away > 0 else "left"] * abs(away))

    async def type(self, move):
        await self.press(*move, "enter")


@asynccontextmanager
async def showing(screen, size=(80, 24)):
    async with TablekitApp(screen).run_test(size=size) as pilot:
        await pilot.pause()
        yield Person(pilot, screen)


@asynccontextmanager
async def at_table(name, size=(80, 24), **how):
    """Sit down to a game, and wait for the bots."""
    async with showing(TableScreen(sitting_of(name, **how)), size) as person:
        await person.wait()
        yield person
