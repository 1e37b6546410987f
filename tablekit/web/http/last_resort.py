"""A process that ends the server, if that has been told to stop and cannot.

While a game's code is in one long call into C, no Python runs, not even a signal's handler. But
each signal is still written to a pipe, which another process can read. Since every move is on the
disk before anyone sees it, a kill loses nothing.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from threading import Timer

import psutil

_GRACE = 5
"""Seconds. An orderly stop takes less."""


def stand_by() -> None:
    """Start it. Call this once the event loop runs, which would put in a pipe of its own."""
    if sys.platform == "win32":  # There signals are written only to sockets.
        return
    theirs, ours = os.pipe()
    words = [sys.executable, "-P", __file__]
    subprocess.Popen(words, stdin=theirs, stdout=subprocess.DEVNULL, start_new_session=True)
    os.close(theirs)
    os.set_blocking(ours, False)
    signal.set_wakeup_fd(ours)


def _main() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # A service's manager sends it to all.
    server = psutil.Process(os.getppid())
    while heard := os.read(0, 1):
        if heard[0] in (signal.SIGINT, signal.SIGTERM):
            Timer(_GRACE, _end, [server]).start()
    os._exit(0)


def _end(server: psutil.Process) -> None:
    news = "tablekit: a game's code would not stop, so the server was ended. Every move is saved."
    with suppress(OSError):  # Its terminal may have gone.
        print(news, file=sys.stderr, flush=True)
    for process in (*server.children(recursive=True), server):
        if process.pid != os.getpid():
            with suppress(psutil.NoSuchProcess):
                process.kill()


if __name__ == "__main__":
    _main()
