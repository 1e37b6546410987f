"""Breaking into a game's code that has gone into an endless loop."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread, get_ident

import attrs

from tablekit.core.errors import Interruption

_LOOKS = 10


class Stuck(Interruption):
    """Raised wherever the watched thread happens to be, so that its line is reported."""

    def __str__(self) -> str:
        return "one move took longer than --max-seconds allows"


@attrs.define
class Pulse:
    """The watched thread adds to `beats` to show that it is getting on."""

    beats: int = 0


@contextmanager
def watched(seconds: float) -> Iterator[Pulse]:
    """Raise Stuck in this thread each time that its pulse stops for so many seconds."""
    pulse, done, watched_thread = Pulse(), Event(), ctypes.c_ulong(get_ident())

    def watch() -> None:
        # Counting looks, and not the clock, forgives a laptop for having been asleep.
        beats, still = pulse.beats, 0
        while not done.wait(seconds / _LOOKS):
            beats, still = pulse.beats, still + 1 if pulse.beats == beats else 0
            if still == _LOOKS:
                # An alarm signal would do neither on Windows nor on a Dask worker's thread.
                ctypes.pythonapi.PyThreadState_SetAsyncExc(watched_thread, ctypes.py_object(Stuck))
                still = 0

    Thread(target=watch, name="watchdog", daemon=True).start()
    try:
        yield pulse
    finally:
        done.set()
