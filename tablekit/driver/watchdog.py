"""Breaking into a game's code that has gone into an endless loop."""

import ctypes
import sys
from collections.abc import Callable
from threading import Event, Thread, get_ident
from types import FrameType
from typing import Self

import attrs

from tablekit.core.errors import Interruption

_LOOKS = 10
_LONGEST_WAIT = 0.25


class Stuck(Interruption):
    """Raised wherever the watched thread happens to be, so that its line is reported."""

    def __str__(self) -> str:
        return "one move took longer than --max-seconds allows"


@attrs.define(eq=False)
class Watchdog:
    """In a `with` block, raises Stuck in the thread if it stays at one step for so many seconds."""

    seconds: float
    step: Callable[[], object]
    """Gives something else each time that the thread has got on, and None while it rests."""
    when_stuck: Callable[[FrameType | None], object] = lambda frame: None
    """Called first, on the watchdog's own thread. A thread that sleeps is slow to hear of Stuck."""
    _watched: int = attrs.field(factory=get_ident, init=False)
    _done: Event = attrs.field(factory=Event, init=False)

    def __enter__(self) -> Self:
        Thread(target=self._watch, name="watchdog", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()

    def frame(self) -> FrameType | None:
        """Where the watched thread is."""
        return sys._current_frames().get(self._watched)  # noqa: SLF001 (it is documented)

    def _watch(self) -> None:
        # Counting looks, and not the clock, forgives a machine that was asleep or overworked.
        step: object = None
        waited = 0.0
        error: type[BaseException] = Stuck
        while not self._done.wait(wait := min(self.seconds / _LOOKS, _LONGEST_WAIT)):
            if (latest := self.step()) is None or latest != step:
                step, waited, error = latest, 0, Stuck
            elif (waited := waited + wait) >= self.seconds:
                self.when_stuck(self.frame())
                # An alarm signal would do neither on Windows nor on any thread but the main one.
                which = ctypes.c_ulong(self._watched)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(which, ctypes.py_object(error))
                waited, error = 0, SystemExit  # For a loop that catches every Exception.
