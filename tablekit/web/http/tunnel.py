"""`serve --share`: one of Cloudflare's quick tunnels, which gives this server a public address."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

import attrs

from tablekit.core.errors import BadInput

PATIENCE = 45
"""Seconds to wait for an address. cloudflared itself gives up after 15."""

# An error can name api.trycloudflare.com, which is where tunnels are asked for.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")
_MISSING = """--share needs Cloudflare's free program cloudflared, which is not on the PATH. Get it:
  macOS:    brew install cloudflared
  Windows:  winget install --id Cloudflare.cloudflared
  Linux:    https://github.com/cloudflare/cloudflared/releases"""
# Runs a command until its own input ends, which it does however the server is ended.
_KEEPER = """
import os, subprocess, sys, threading
command = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
threading.Thread(target=lambda: (os.read(0, 1), command.kill()), daemon=True).start()
os._exit(command.wait() and 1)
"""


@attrs.define
class Tunnel:
    """A running cloudflared."""

    url: str = ""
    """With its final slash."""
    failure: str = ""
    """Why it has ended, if it has."""
    when_ended: Callable[[], object] = lambda: None
    """Called on another thread."""
    _has_news: Event = attrs.field(factory=Event)

    def wait_for_address(self) -> None:
        """BadInput says why there is none."""
        if not self._has_news.wait(PATIENCE):
            raise BadInput(f"cloudflared gave no address within {PATIENCE} seconds")
        if not self.url:
            raise BadInput(f"cloudflared could not open a tunnel: {self.failure}")

    def follow(self, log: Iterator[str]) -> None:
        """Read cloudflared's log to its end. Unread, it would come to a halt."""
        last = ""
        for line in log:
            last = line.strip() if line.strip() and " INF " not in line else last
            if not self.url and (found := _ADDRESS.search(line)):
                self.url = found[0] + "/"
                self._has_news.set()
        self.failure = last[-300:] or "it ended without saying why"
        self._has_news.set()
        self.when_ended()


@contextmanager
def tunnel_to(port: int) -> Iterator[Tunnel]:
    """A tunnel to a port on loopback, once it has an address."""
    if not (program := shutil.which("cloudflared")):
        raise BadInput(_MISSING)
    # Its owner's own settings could send visitors to some other service, or hide the address.
    env = {name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")}
    with TemporaryDirectory(prefix="tablekit-") as folder:
        (settings := Path(folder, "config.yml")).write_text("no-autoupdate: true\n")
        words = [program, "tunnel", "--config", str(settings), "--url", f"http://127.0.0.1:{port}"]
        keeper = subprocess.Popen(
            [sys.executable, "-I", "-c", _KEEPER, *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=env,
            errors="replace",
            start_new_session=True,  # Ctrl+C is for the server, which then ends the tunnel.
        )
        assert keeper.stdin, "it is a pipe"
        tunnel = Tunnel()
        Thread(target=tunnel.follow, args=(keeper.stdout,), daemon=True).start()
        try:
            tunnel.wait_for_address()
            yield tunnel
        finally:
            keeper.stdin.close()
            keeper.wait()
