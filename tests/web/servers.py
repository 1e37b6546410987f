"""Servers for tests: one in a thread, which a test can look inside, and the real command."""

import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing, contextmanager
from pathlib import Path

import attrs
import psutil

from tablekit.loading.discovery import find, installed
from tablekit.web import addresses
from tablekit.web.http.server import run_loop, server_of
from tablekit.web.limits import Limits, Rate
from tablekit.web.rooms.catalogue import Catalogue
from tablekit.web.rooms.registry import Registry
from tablekit.web.rooms.services import Services
from tablekit.web.storage.store import Store
from tests.driving import BUNDLED, COMMAND
from tests.toys import EXAMPLES, TOYS

PATIENCE = 120
"""Seconds after which a wait is a failure. It is long, as the machine may be very busy."""
PLENTY = Rate(100_000, 100_000)
BRISK = Limits(
    pace=0,
    watching=0,
    before_passing=PATIENCE,
    second_thoughts=0,
    rules=PATIENCE,
    loading=PATIENCE,
    to_speak=PATIENCE,
    greeting=PATIENCE,
    sending=PATIENCE,
    messages=PLENTY,
    connections=PLENTY,
    openings=PLENTY,
    thinking=PATIENCE,
)
TROUBLE = Path(__file__).with_name("trouble.py")
POUNCE = TROUBLE.with_name("pounce.py")
BRISK_COMMAND = [sys.executable, "-m", "tests.web.brisk"]
SERVED_TOYS = {name: path for name, path in TOYS.items() if name not in installed().plugins}
"""A toy gives way to the real game of its name."""
SHORT = {**BUNDLED, "go-fish": {"animals": 8}}
"""Options that keep a match short."""


def every_game():
    """The installed games, the toys and examples, and two that try the server."""
    files = [find(path) for path in (*SERVED_TOYS.values(), *EXAMPLES.values(), TROUBLE, POUNCE)]
    return Catalogue({**installed().plugins, **{each.about.name: each for each in files}})


def until(condition, seconds=PATIENCE):
    """Wait for something that sends no word when it happens."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


@attrs.frozen
class Site:
    port: int
    registry: Registry


@contextmanager
def in_thread(data, catalogue=None, url=None, port=0, is_proxied=False, **limits):
    """A server on loopback, with the `BRISK` limits but for those given."""
    with addresses.listen("127.0.0.1", port) as listener, closing(Store.open(data)) as store:
        port = listener.getsockname()[1]
        url = (url or "http://table.test:{port}/").format(port=port)
        registry = Registry(
            Services(catalogue or every_game(), store, url, attrs.evolve(BRISK, **limits))
        )
        server = server_of(registry, is_proxied=is_proxied)
        thread = threading.Thread(target=lambda: run_loop(server.serve([listener])))
        thread.start()
        try:
            until(lambda: server.started or not thread.is_alive())
            yield Site(port, registry)
        finally:
            server.should_exit = True
            thread.join()


class Command:
    """`tablekit serve` in a process of its own, which can be killed and started again."""

    def __init__(self, *words, command=COMMAND):
        self.command = command
        self.words, self.port = [str(word) for word in words], 0
        self._errors = tempfile.TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        errors = self.errors
        self._errors.close()
        assert "Traceback" not in errors, errors

    @property
    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def start(self):
        """Start it, on the same port as before, and read its invitation."""
        self.process = subprocess.Popen(
            [*self.command, "serve", *self.words, "--port", str(self.port)],
            stdout=subprocess.PIPE,
            stderr=self._errors,
            encoding="utf-8",
            env={**os.environ, "PYTHONUTF8": "1"},
        )
        self.printed = ""
        while "Ctrl+C" not in self.printed:
            line = self.process.stdout.readline()
            assert line, self.errors
            self.printed += line
        self.link, self.code = re.search(r"Play at (\S+/(\w*))", self.printed).groups()
        self.owners_word = re.search(r"#(\S+)", self.printed)[1]
        own = psutil.Process(self.process.pid)  # On Windows, a launcher whose child is the server.
        (self.port,) = {
            each.laddr.port
            for process in (own, *own.children())
            for each in process.net_connections()
            if each.status == psutil.CONN_LISTEN
        }

    def kill(self):
        """With SIGKILL, where there is such a thing."""
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
