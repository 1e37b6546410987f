"""Bots think in other processes, where a long thought holds neither the GIL nor the server."""

import faulthandler
import logging
import pickle
import sys
from contextlib import suppress
from functools import cache
from random import choice

import anyio
import attrs
import psutil
from anyio import to_process

from tablekit.bots.turn import stuck
from tablekit.core.text import printable
from tablekit.driver.jobs import BotJob

_log = logging.getLogger(__name__)


@attrs.frozen
class BotWorkers:
    """The worker processes. They start when they are needed, and tables queue for them in turn."""

    most: int
    _queue: anyio.Semaphore = attrs.field(init=False)
    """Waiting here does not count against a bot's time."""
    _workers: anyio.CapacityLimiter = attrs.field(init=False)
    """In place of anyio's own, which allows only one worker a core."""

    @_queue.default
    def _new_queue(self) -> anyio.Semaphore:
        return anyio.Semaphore(self.most)

    @_workers.default
    def _new_limiter(self) -> anyio.CapacityLimiter:
        return anyio.CapacityLimiter(self.most)

    async def move(self, job: BotJob, seconds: float) -> str:
        """A legal move: the bot's, or one at random if the bot fails or runs out of time."""
        legal = job.match.legal_moves(job.seat)
        if not legal:
            raise stuck(job.match, job.seat)
        if len(legal) == 1:
            return str(legal[0])
        try:
            async with self._queue:
                with anyio.fail_after(seconds):
                    move = await to_process.run_sync(
                        _answer, pickle.dumps(job), seconds, cancellable=True, limiter=self._workers
                    )
            if move in legal:
                return move
            cause = "its game went another way in the worker"
        except TimeoutError:
            cause = f"it took over {seconds:g} seconds"
        except Exception as error:  # Whatever a stranger's bot raises, or its worker dies of.
            cause = printable(str(error)) or type(error).__name__
        _log.warning("a move was made at random for the bot %s: %s", job.bot, cause)
        return str(choice(legal))


def _answer(job: bytes, seconds: float) -> str:
    _give_way()
    # The server stops a worker that takes too long. This is for when the server has been killed.
    faulthandler.dump_traceback_later(seconds + 1, exit=True)
    try:
        return str(pickle.loads(job)())
    finally:
        faulthandler.cancel_dump_traceback_later()


@cache
def _give_way() -> None:
    """People's moves come before bots' thoughts."""
    with suppress(psutil.Error):
        if sys.platform == "win32":
            psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        else:
            psutil.Process().nice(5)
