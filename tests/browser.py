"""Chromium for the tests of the phone table. `python -m tests.browser` sets it up.

With `--all`, it installs Debian's Firefox and WebKit too.
"""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

SETTING = "TABLEKIT_BROWSER"
HOST = "table.test"
"""Browsers trust 127.0.0.1 with things that a phone on plain HTTP does not get."""

_LIGHTEST = "chromium-headless-shell"
"""It opens no windows, and so takes a third less of the processor."""
_NAMES = (_LIGHTEST, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_OTHERS = ("firefox-esr", "webkit2gtk-driver", "xvfb", "xauth")
_FLAGS = (f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server", "--disable-gpu")


def found():
    """The browser that the setting names, else one on the PATH, else Playwright's own, or None."""
    if named := os.environ.get(SETTING) or next(filter(None, map(shutil.which, _NAMES)), None):
        return named
    with sync_playwright() as playwright:
        own = playwright.chromium.executable_path
    return own if Path(own).exists() else None


@contextmanager
def launched():
    """A running browser. While it is open, this thread cannot call `asyncio.run`."""
    path = found()
    if path is None:
        raise RuntimeError(f"no Chromium: run `python -m tests.browser`, or set {SETTING}")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=_FLAGS) as browser,
    ):
        yield browser


def main():
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    wanted = [] if found() else [_LIGHTEST, "fonts-noto-color-emoji"]
    wanted += _OTHERS if "--all" in sys.argv else ()
    if wanted and is_root and shutil.which("apt-get"):
        quietly = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        for words in (["update"], ["install", "-y", *wanted]):
            subprocess.run(["apt-get", "-qq", *words], env=quietly, check=False)
    if not found():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
    if not found():
        sys.exit(f"Chromium could not be installed; install it, or set {SETTING} to its path")


if __name__ == "__main__":
    main()
