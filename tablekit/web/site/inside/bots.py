"""Bots think in a worker of their own, which the tables take for one of a server's processes."""

import asyncio
import pickle
from collections.abc import Awaitable, Callable
from types import SimpleNamespace
from typing import Any

from tablekit.core.players import Player
from tablekit.driver.driver import Driver
from tablekit.web.rooms.bot_process import SIZE_BYTES, BotChoice, Errand, MatchKey, chosen, framed
from tablekit.web.site.inside.plan import taken_up

_WITHOUT_NUMPY = "search:200"
_OFFLINE = "The trained bots cannot be downloaded just now, so simpler ones stand in."


class WorkerProcess:
    """As much of an `asyncio` process as `BotWorkers` uses."""

    def __init__(self, start: Callable[..., Any]) -> None:
        self.stdout = asyncio.StreamReader()
        worker = start(lambda reply: self.stdout.feed_data(reply.to_bytes()))
        self.stdin, self.kill = SimpleNamespace(write=worker.send), worker.stop

    async def wait(self) -> None:
        """A worker stops at once."""


class Thinker:
    """The worker's end."""

    def __init__(self, fetch_numpy: Callable[[], Awaitable[bool]]) -> None:
        self.fetch_numpy, self._drivers = fetch_numpy, dict[MatchKey, Driver]()
        taken_up()

    async def answer(self, message: Any) -> bytes:
        """The framed choice for a framed errand."""
        errand: Errand = pickle.loads(message.to_bytes()[SIZE_BYTES:])
        try:
            return framed(await self._chosen(errand))
        except Exception as error:  # Whatever a stranger's bot raises.
            self._drivers.pop(errand.key, None)
            return framed(BotChoice(error=str(error) or type(error).__name__))

    async def _chosen(self, errand: Errand) -> BotChoice:
        try:
            return chosen(self._drivers, errand)
        except ModuleNotFoundError as error:
            if error.name != "numpy":
                raise
        again = errand._replace(opening=None, steps=[], forget=[])  # The driver has caught up.
        if await self.fetch_numpy():
            return chosen(self._drivers, again)
        players = list(errand.players)
        players[errand.seat] = Player(players[errand.seat].name, _WITHOUT_NUMPY)
        choice = chosen(self._drivers, again._replace(players=tuple(players)))
        return choice._replace(warning=_OFFLINE)
