"""Bots think in other processes, where a long thought holds neither the GIL nor the server."""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import monotonic

import attrs

from tablekit.web.limits import Limits
from tablekit.web.rooms.bot_process import SIZE_BYTES, BotChoice, Errand, MatchKey, framed
from tablekit.web.rooms.live_match import LiveMatch
from tablekit.web.rooms.rule_threads import Overrun

_MOST_MATCHES = 256
"""That one process keeps."""
_DIED = asyncio.IncompleteReadError
_MAIN = """
import os
if hasattr(os, "setpgrp"):  # So that Ctrl+C reaches the server alone, even during the imports.
    os.setpgrp()
from tablekit.web.rooms.bot_process import main
main()
"""


async def _new_process() -> Process:
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    return await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-c", _MAIN, stdin=PIPE, stdout=PIPE, env=env
    )


@attrs.define(eq=False)
class _Worker:
    process: Process
    revisions: dict[MatchKey, int] = attrs.field(factory=dict)
    """How much it knows of each match that it keeps, the longest unused first."""
    last_used: float = 0

    async def ask(
        self, key: MatchKey, play: LiveMatch, seat: int, for_rules: float, wants_advice: bool
    ) -> BotChoice:
        driver, known, opening = play.driver, self.revisions.pop(key, None), None
        if known is None or known > len(play.steps):  # A hint may have been overtaken.
            known = 0
            opening = pickle.dumps((driver.game, driver.seed, (), driver.best_of, driver.earlier))
        forget = [next(iter(self.revisions))] if len(self.revisions) >= _MOST_MATCHES else []
        for each in forget:
            del self.revisions[each]
        steps = [(each.stored.seat, each.stored.move, each.players) for each in play.steps[known:]]
        errands, choices = self.process.stdin, self.process.stdout
        assert errands and choices, "both are pipes"
        errand = Errand(key, opening, steps, driver.players, seat, forget, for_rules, wants_advice)
        errands.write(framed(errand))
        size = int.from_bytes(await choices.readexactly(SIZE_BYTES))
        choice: BotChoice = pickle.loads(await choices.readexactly(size))
        if choice.looping:
            raise Overrun(for_rules, choice.looping)
        if not choice.error:
            self.revisions[key] = len(play.steps)
        self.last_used = monotonic()
        return choice

    async def stop(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()


class BotWorkers:
    """The worker processes. They start when they are needed, and tables queue for them in turn."""

    def __init__(self, limits: Limits, launch: Callable[[], Awaitable[Process]] = _new_process):
        self.limits, self._launch, self._idle = limits, launch, list[_Worker]()
        self._queue = asyncio.Semaphore(limits.bot_workers)
        """Waiting here does not count against a bot's time."""

    async def choice(
        self, code: str, play: LiveMatch, seat: int, seconds: float, wants_advice: bool = False
    ) -> BotChoice:
        """What a seat's bot chooses or, for a person, the game's best one. May raise Overrun."""
        key = (code, play.number)
        async with self._queue:
            self._idle.sort(key=lambda each: each.revisions.get(key, -1))
            worker = self._idle.pop() if self._idle else _Worker(await self._launch())
            try:
                async with asyncio.timeout(seconds):
                    choice = await worker.ask(key, play, seat, self.limits.rules, wants_advice)
            except BaseException as error:
                await worker.stop()
                if isinstance(error, TimeoutError):
                    return BotChoice(error=f"it took over {seconds:g} seconds")
                if isinstance(error, Overrun) or not isinstance(error, Exception):
                    raise
                return BotChoice(error="its process died" if type(error) is _DIED else str(error))
            self._idle.append(worker)
            return choice

    async def dismiss(self, idle: float) -> None:
        """Stop the processes that have had nothing to do for so many seconds."""
        spare = [each for each in self._idle if monotonic() - each.last_used >= idle]
        self._idle = [each for each in self._idle if each not in spare]
        await asyncio.gather(*(each.stop() for each in spare))
