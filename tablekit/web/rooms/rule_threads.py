"""A game's code runs in threads that can be given up, so that a loop in it stops one table."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf
from pathlib import Path
from queue import SimpleQueue
from threading import Lock, Thread, current_thread
from types import FrameType, TracebackType
from typing import Any, TypeVar

import attrs

from tablekit.core.blame import fault
from tablekit.core.errors import TablekitError
from tablekit.driver.watchdog import Stuck, Watchdog

T = TypeVar("T")
_SLOW = 0.05


class Overrun(TablekitError):
    """A game's code did not return in time."""

    def __init__(self, seconds: float, place: str) -> None:
        self._what = f"the game's code was stopped after {seconds:g} seconds"
        self._place = place
        super().__init__(self._what + (place and f", at {place}"))

    @property
    def for_players(self) -> str:
        """The same, without saying where the file is."""
        return self._what + (self._place and f", at {Path(self._place).name}")


def place_of(frame: FrameType | None, outermost: FrameType | None = None) -> str:
    """The file, line and function of the author's innermost code on a stack, if it has any."""
    traceback = None
    while frame and frame is not outermost:
        traceback = TracebackType(traceback, frame, frame.f_lasti, frame.f_lineno or 0)
        frame = frame.f_back
    return fault(Exception().with_traceback(traceback)).rpartition(": ")[0]


@attrs.define(eq=False)
class _Job:
    work: Callable[[], Any]
    seconds: float
    answer: "asyncio.Future[Any]"
    started: float = 0
    outcome: tuple[Any, Exception | None] | None = None
    tell: Callable[[], object] | None = None
    """What its thread calls once there is an outcome."""

    def do(self) -> None:
        try:
            self.outcome = self.work(), None
        except StopIteration as stop:  # A future refuses to carry it.
            failure = RuntimeError("a game's code raised StopIteration")
            failure.__cause__ = stop
            self.outcome = None, failure
        except Exception as error:
            self.outcome = None, error
        except SystemExit:
            self.outcome = None, RuntimeError("a game's code called exit()")

    def give_up(self, seconds: float, frame: FrameType | None) -> None:
        """From any thread, answer that the work is stuck."""
        overrun = Overrun(seconds, place_of(frame))
        with suppress(RuntimeError):  # The server has stopped.
            self.answer.get_loop().call_soon_threadsafe(self.settle, overrun)

    def settle(self, overrun: Overrun | None = None) -> None:
        """On the event loop, hand over the outcome, if there is one yet."""
        outcome = (None, overrun) if overrun else self.outcome
        if outcome and not self.answer.done():
            if outcome[1]:
                self.answer.set_exception(outcome[1])
            else:
                self.answer.set_result(outcome[0])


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
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[T] = loop.create_future()
        if not self._unsent:
            loop.call_soon(self._send)
        self._unsent.append(_Job(work, seconds, answer))
        self._unanswered += 1
        try:
            return await answer
        finally:
            self._unanswered -= 1

    def close(self) -> None:
        """Wait for nothing that is still running, and let the threads end."""
        for job, watchdog in self._running.copy().values():
            job.give_up(round(time.monotonic() - job.started, 1), watchdog.frame())
        self._queue.put(None)

    def _send(self) -> None:
        """Queue the work of one turn of the event loop.

        Nearly all of it is brief, and to stand still for it costs less than to share the GIL.
        """
        jobs, self._unsent, finished = self._unsent, [], Lock()
        finished.acquire()
        jobs[-1].tell = finished.release
        for job in jobs:
            self._queue.put(job)
        if not self._first:
            self._start()
        if self._unanswered <= len(jobs):  # No slow work is ahead of these.
            finished.acquire(timeout=_SLOW)
        for job in jobs:
            if not job.outcome:  # Even if the last has one: a relieved thread may have taken this.
                loop = asyncio.get_running_loop()
                self._checking = self._checking or loop.call_later(_SLOW, self._check)
                job.tell = partial(loop.call_soon_threadsafe, job.settle)
            job.settle()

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
                running[0].give_up(running[0].seconds, frame)

        watchdog = Watchdog(inf, lambda: self._running.get(thread), when_stuck)
        # It may be given up, or the server may have stopped.
        with suppress(Stuck, SystemExit, RuntimeError), watchdog:
            while thread is self._first and (job := self._queue.get()):
                job.started, watchdog.seconds = time.monotonic(), job.seconds
                self._running[thread] = job, watchdog
                job.do()
                del self._running[thread]
                if job.tell:
                    job.tell()
        if thread is self._first:
            self._first = None

    def _check(self) -> None:
        running = self._first and self._running.get(self._first)
        is_slow = running and time.monotonic() - running[0].started > _SLOW
        if self._unanswered and (is_slow or not self._first):
            self._start()
        loop = asyncio.get_running_loop()
        self._checking = loop.call_later(_SLOW, self._check) if self._unanswered else None
