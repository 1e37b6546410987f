"""`serve --share`: one of Cloudflare's quick tunnels, which gives this server a public address."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import NamedTuple

from tablekit import BadInput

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


class Tunnel(NamedTuple):
    """A running cloudflared."""

    url: str
    """With its final slash."""
    ended: Future[str]
    """Why it has ended, which is set on another thread."""


def _follow(log: Iterator[str], url: Future[str], ended: Future[str]) -> None:
    """Read cloudflared's log to its end. Unread, it would come to a halt."""
    last = ""
    for line in log:
        last = line.strip() if line.strip() and " INF " not in line else last
        if not url.done() and (found := _ADDRESS.search(line)):
            url.set_result(found[0] + "/")
    ended.set_result(last[-300:] or "it ended without saying why")


@contextmanager
def tunnel_to(port: int) -> Iterator[Tunnel]:
    """A tunnel to a port on loopback, once it has an address. BadInput says why it has none."""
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
        url, ended = Future[str](), Future[str]()
        Thread(target=_follow, args=(keeper.stdout, url, ended), daemon=True).start()
        try:
            if not wait([url, ended], PATIENCE, FIRST_COMPLETED).done:
                raise BadInput(f"cloudflared gave no address within {PATIENCE} seconds")
            if not url.done():
                raise BadInput(f"cloudflared could not open a tunnel: {ended.result()}")
            yield Tunnel(url.result(), ended)
        finally:
            keeper.stdin.close()
            keeper.wait()
