"""Who plays the batches: this process, or one process a core."""

import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, redirect_stdout, suppress
from functools import partial
from multiprocessing import connection, get_context, parent_process
from threading import Event, Thread
from typing import Any

import attrs

from tablekit import GameError
from tablekit.lab.simulation.plan import Plan
from tablekit.lab.simulation.playing import Played, call_packed, play_batch

Batch = Callable[[], Played]
"""Waits for a batch that has been started."""

MOST_JOBS = 61 if sys.platform == "win32" else 1_024
AHEAD = 6
"""Batches handed out for each core, so that none stands idle behind another's slow one."""

_playing = Event()


@attrs.frozen
class Crew:
    """`start` begins a batch, and `room` says how many should be under way at once."""

    start: Callable[[Plan, range], Batch]
    room: Callable[[], int]
    batch_seconds: float = 0.2


def cores() -> int:
    """How many cores this process may use."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


@contextmanager
def local_crew(jobs: int) -> Iterator[Crew]:
    """A crew on this machine. Leaving stops it at once, whatever it is playing."""
    if jobs == 1:
        yield Crew(_play_here, lambda: 1)
        return
    with workers(jobs := min(jobs, MOST_JOBS)) as begin:
        yield Crew(partial(begin, play_batch), lambda: jobs * AHEAD)


@contextmanager
def workers(count: int) -> Iterator[Callable[..., Callable[[], Any]]]:
    """Gives `begin(function, *arguments)`, whose result is called to wait for the answer."""
    context = get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(count, context, _enlist, (lifeline,))
    try:
        # A terminal sends Ctrl-C to the workers too. They inherit this, and so ignore it.
        with on_ctrl_c(signal.SIG_IGN):
            for _ in range(count):
                pool.submit(int)
        yield lambda *call: partial(_answer, pool.submit(_call_in_worker, pickle.dumps(call)))
    except BrokenExecutor:
        raise GameError("a worker died; the game's code may have crashed it") from None
    finally:
        our_end.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()


@contextmanager
def on_ctrl_c(handler: Any) -> Iterator[None]:
    """Handle Ctrl-C in another way for a while."""
    usual = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def _play_here(plan: Plan, indexes: range) -> Batch:
    with redirect_stdout(sys.stderr):  # What a game prints must not spoil --json.
        played = play_batch(plan, indexes)
    return lambda: played


def _answer(future: Future[Any]) -> Any:
    while not future.done():
        wait([future], timeout=0.25)  # With no time limit, Windows would not let Ctrl-C in.
    return future.result()


def _enlist(lifeline: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    Thread(target=_leave_when_cut, args=(lifeline,), daemon=True).start()


def _leave_when_cut(lifeline: Any) -> None:
    """The line is cut when the run is over, and also if the parent is killed."""
    with suppress(OSError):
        connection.wait([lifeline])
    # Not while handing in a batch: the pool would wait for the other half for ever.
    parent = parent_process()
    while parent and parent.is_alive() and not _playing.wait(0.1):
        continue
    os._exit(0)


def _call_in_worker(call: bytes) -> object:
    _playing.set()
    try:
        return call_packed(call)
    finally:
        _playing.clear()
