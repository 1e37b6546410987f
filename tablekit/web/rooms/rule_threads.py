"""A game's code runs in threads that can be given up, so that a loop in it stops one table."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from math import inf
from pathlib import Path
from queue import SimpleQueue
from threading import Thread, current_thread
from types import FrameType
from typing import Any, TypeVar

import attrs

from tablekit import TablekitError
from tablekit.core.blame import is_authors, where
from tablekit.driver.watchdog import Stuck, Watchdog

T = TypeVar("T")
_SLOW = 0.05


class Overrun(TablekitError):
    """A game's code did not return in time."""

    def __init__(self, seconds: float, place: str) -> None:
        what = f"the game's code was stopped after {seconds:g} seconds"
        super().__init__(what + (place and f", at {place}"))
        self.for_players = what + (place and f", at {Path(place).name}")
        """The same, without saying where the file is."""


def place_of(frame: FrameType | None, outermost: FrameType | None = None) -> str:
    """The file, line and function of the author's innermost code on a stack, if it has any."""
    while frame and frame is not outermost:
        if is_authors(frame):
            return where(frame.f_code, frame.f_lineno)
        frame = frame.f_back
    return ""


@attrs.define(eq=False)
class _Job:
    work: Callable[[], Any]
    seconds: float
    answer: Future[Any]
    started: float = 0

    def do(self) -> None:
        try:
            self.answer.set_result(self.work())
        except (StopIteration, SystemExit) as stop:  # The event loop would take these as its own.
            failure = RuntimeError(f"a game's code raised {type(stop).__name__}")
            failure.__cause__ = stop
            self.fail(failure)
        except Exception as error:
            self.fail(error)

    def fail(self, error: Exception) -> None:
        with suppress(InvalidStateError):  # It has been given up already.
            self.answer.set_exception(error)


@attrs.define(eq=False)
class RuleThreads:
    """One thread does the work in turn, as more would only fight over the GIL.

    When a piece of work is slow, its thread is left to it and a new one takes over the queue.
    """

    _queue: SimpleQueue[_Job | None] = attrs.field(factory=SimpleQueue)
    _unsent: list[_Job] = attrs.field(factory=list)
    _first: Thread | None = None
    """The thread that takes from the queue."""
    _running: dict[Thread, tuple[_Job, Watchdog]] = attrs.field(factory=dict)
    _checking: asyncio.TimerHandle | None = None
    _unanswered: int = 0

    async def run(self, seconds: float, work: Callable[[], T]) -> T:
        """What the work gives, or Overrun. It may be cut short, so it must change only copies."""
        answer: Future[T] = Future()
        self._unsent.append(_Job(work, seconds, answer))
        self._unanswered += 1
        try:
            await asyncio.sleep(0)  # For the rest of this turn's work.
            if self._unsent:
                self._send()
            if answer.done():
                return answer.result()
            loop = asyncio.get_running_loop()
            self._checking = self._checking or loop.call_later(_SLOW, self._check)
            return await asyncio.wrap_future(answer)
        finally:
            self._unanswered -= 1

    def close(self) -> None:
        """Wait for nothing that is still running, and let the threads end."""
        for job, watchdog in self._running.copy().values():
            job.fail(Overrun(round(time.monotonic() - job.started, 1), place_of(watchdog.frame())))
        self._queue.put(None)

    def _send(self) -> None:
        """Queue the work of one turn of the event loop.

        Nearly all of it is brief, and to stand still for it costs less than to share the GIL.
        """
        jobs, self._unsent = self._unsent, []
        for job in jobs:
            self._queue.put(job)
        if not self._first:
            self._start()
        if self._unanswered <= len(jobs):  # No slow work is ahead of these.
            with suppress(TimeoutError):
                jobs[-1].answer.exception(_SLOW)

    def _start(self) -> None:
        # A daemon, as the server must be able to stop while a game's code will not.
        self._first = Thread(target=self._serve, name="rules", daemon=True)
        self._first.start()

    def _serve(self) -> None:
        thread = current_thread()

        def when_stuck(frame: FrameType | None) -> None:
            if thread is self._first:
                self._first = None
            if running := self._running.get(thread):
                running[0].fail(Overrun(running[0].seconds, place_of(frame)))

        watchdog = Watchdog(inf, lambda: self._running.get(thread), when_stuck)
        with suppress(Stuck, SystemExit), watchdog:  # It may be given up.
            while thread is self._first and (job := self._queue.get()):
                job.started, watchdog.seconds = time.monotonic(), job.seconds
                self._running[thread] = job, watchdog
                job.do()
                del self._running[thread]
        if thread is self._first:
            self._first = None

    def _check(self) -> None:
        running = self._first and self._running.get(self._first)
        is_slow = running and time.monotonic() - running[0].started > _SLOW
        if self._unanswered and (is_slow or not self._first):
            self._start()
        loop = asyncio.get_running_loop()
        self._checking = loop.call_later(_SLOW, self._check) if self._unanswered else None
