"""`serve --watch`: a game's files are loaded again when they are saved, for the next match."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import attrs
from msgspec.structs import replace

from tablekit import BadInput, Game, TablekitError
from tablekit.core.text import listed, printable
from tablekit.files.disk import stamp_of
from tablekit.loading.source_files import files_read
from tablekit.loading.spec import GameSpec
from tablekit.web.rooms.catalogue import Catalogue
from tablekit.web.rooms.registry import Registry
from tablekit.web.storage.record import TableRecord

_GLANCE = 0.3


@attrs.define(eq=False)
class Watcher:
    """A mistake in a file is shown, and the last version that worked stays on offer."""

    registry: Registry
    load: Callable[[], tuple[Catalogue, TableRecord]]
    """Loads the game as the command line asks for it."""
    say: Callable[[str], None]
    _stamps: dict[Path, list[int]] = attrs.field(factory=dict, init=False)

    async def start(self) -> None:
        """Find out which files the game reads."""
        await self.registry.services.loading(self._loaded)

    async def watch(self) -> None:
        """For ever."""
        before = self._stamps
        while True:
            await asyncio.sleep(_GLANCE)
            now = {path: stamp_of(path) for path in self._stamps}
            # A program saves in several steps, so wait for the files to lie still.
            if now != self._stamps and now == before:
                changed = [path.name for path in now if now[path] != self._stamps[path]]
                self._stamps = dict(now)
                await self._reload(listed(sorted(changed)[:3]))
            before = now

    async def _reload(self, changed: str) -> None:
        services, rooms = self.registry.services, self.registry.rooms
        try:
            catalogue = await services.loading(self._loaded)
            for room in list(rooms.values()):
                await services.loading(_fitted, catalogue, room.record.setup)
        except TablekitError as error:
            self.say(f"{error}\nThe last version that worked is still being played.")
            news = printable(f"{changed} has a mistake, so nothing has changed: {error}")
            for room in list(rooms.values()):
                with suppress(TablekitError):
                    await room.tell(news, [room.record.host])
            return
        services.catalogue = catalogue
        news = printable(f"{changed} changed. The next match has the new version.")
        for room in list(rooms.values()):
            with suppress(TablekitError):
                async with room.lock:
                    setup, game = await services.loading(_fitted, catalogue, room.record.setup)
                    record = attrs.evolve(room.record, setup=setup)
                    await room.keep(record, None if room.play else game)
                await room.tell(news)
        self.say(news)

    def _loaded(self) -> Catalogue:
        """The game, dealt once to be sure of it. What it read is watched even if it failed."""
        read: set[Path] = set()
        try:
            with files_read(read):
                catalogue, table = self.load()
                catalogue.load(table.setup).start(0)
            return catalogue
        finally:
            self._stamps = {path: stamp_of(path) for path in read} | self._stamps


def _fitted(catalogue: Catalogue, setup: GameSpec) -> tuple[GameSpec, Game]:
    """A table's game in the new version, without the host's options if they no longer fit."""
    with suppress(BadInput):
        return setup, catalogue.load(setup)
    setup = replace(setup, options={})
    try:
        return setup, catalogue.load(setup)
    except BadInput as error:
        raise BadInput(f"{error}; an open table needs that, so start the server again") from None
