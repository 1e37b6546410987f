"""A game's code runs in threads that can be given up, so that a loop in it stops one table."""

import asyncio
import ctypes
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from types import FrameType, TracebackType
from typing import Any, TypeVar

import attrs

from tablekit.core.blame import fault
from tablekit.core.errors import TablekitError

T = TypeVar("T")
_Work = tuple[Callable[[], Any], "asyncio.Future[Any]"]
_KEPT_IDLE = 8
_INTERRUPTIONS = 200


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


@attrs.frozen
class RuleThreads:
    """As many threads as there are tables at work, so that none waits for another."""

    _idle: "list[tuple[Thread, SimpleQueue[_Work | None]]]" = attrs.field(factory=list)
    _busy: "dict[Thread, tuple[asyncio.Future[Any], float]]" = attrs.field(factory=dict)

    async def run(self, seconds: float, work: Callable[[], T]) -> T:
        """What the work gives, or Overrun. It may be cut short, so it must change only copies."""
        loop = asyncio.get_running_loop()
        thread, inbox = self._idle.pop() if self._idle else _started()
        answer: asyncio.Future[T] = loop.create_future()
        timer = loop.call_later(seconds, _give_up, thread, answer, seconds)
        self._busy[thread] = answer, time.monotonic()
        inbox.put((work, answer))
        try:
            return await answer
        finally:
            timer.cancel()
            del self._busy[thread]
            is_free = answer.done() and not answer.cancelled()
            is_free = is_free and not isinstance(answer.exception(), Overrun)
            if is_free and len(self._idle) < _KEPT_IDLE:
                self._idle.append((thread, inbox))
            else:
                inbox.put(None)

    def close(self) -> None:
        """Give up whatever is still running, and let the threads end."""
        for thread, (answer, since) in self._busy.items():
            _give_up(thread, answer, round(time.monotonic() - since, 1))
        while self._idle:
            self._idle.pop()[1].put(None)


def _started() -> "tuple[Thread, SimpleQueue[_Work | None]]":
    inbox: SimpleQueue[_Work | None] = SimpleQueue()
    # A daemon, as the server must be able to stop while a game's code will not.
    thread = Thread(target=_serve, args=(inbox,), name="rules", daemon=True)
    thread.start()
    return thread, inbox


def _serve(inbox: "SimpleQueue[_Work | None]") -> None:
    with suppress(SystemExit, RuntimeError):  # It has been given up, or the server has stopped.
        while job := inbox.get():
            work, answer = job
            result, error = None, None
            try:
                result = work()
            except Exception as raised:
                error = raised
            answer.get_loop().call_soon_threadsafe(_settle, answer, result, error)


def _settle(answer: "asyncio.Future[Any]", result: Any, error: Exception | None) -> None:
    if answer.done():
        return
    if error:
        answer.set_exception(error)
    else:
        answer.set_result(result)


def _give_up(thread: Thread, answer: "asyncio.Future[Any]", seconds: float) -> None:
    if answer.done():
        return
    frame = sys._current_frames().get(thread.ident or 0)  # noqa: SLF001 (it is documented)
    _settle(answer, None, Overrun(seconds, place_of(frame)))
    Thread(target=_interrupt, args=(thread,), daemon=True).start()


def _interrupt(thread: Thread) -> None:
    """Raise SystemExit in a thread, again and again in case the code there catches it."""
    for _ in range(_INTERRUPTIONS):
        if not thread.is_alive():
            return
        which = ctypes.c_ulong(thread.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(which, ctypes.py_object(SystemExit))
        time.sleep(0.02)
