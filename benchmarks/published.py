"""A published Couch Skeletons in Chromium: its download, the wait for a first move, and `hard`.

The browser's own throttling leaves workers at full speed. So for a slower processor, the browser is
stopped for three quarters of the time. That needs a system with signals.
"""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

import psutil
from playwright.sync_api import Browser, Page

RUNTIME = Path(__file__).parents[1] / "node_modules" / "pyodide"
HINTS = 6
SLICE = 0.01
"""Seconds for which a slowed browser runs at a time."""
# A hint is `hard`'s move. Timed in the page, it includes the way to the bots' worker and back.
TIME_A_HINT = """async () => {
    const named = (text) => [...document.querySelectorAll("button")].find(b => b.innerText == text);
    const until = async (find) => {
        do await new Promise(resume => setTimeout(resume, 5)); while (!find());
        return find();
    };
    const ready = () => named("Rematch") ?? (!named("Hint").disabled && named("Hint"));
    while ((await until(() => !named("Do it") && ready())) == named("Rematch")) ready().click();
    const began = performance.now();
    named("Hint").click();
    const button = await until(() => named("Do it"));
    const seconds = (performance.now() - began) / 1000;
    button.click();
    return seconds;
}"""


class _Host(SimpleHTTPRequestHandler):
    """It compresses nothing, and counts what it sends."""

    sent = 0

    def send_header(self, keyword: str, value: str) -> None:
        _Host.sent += int(value) if keyword == "Content-Length" else 0
        super().send_header(keyword, value)

    def log_message(self, format: str, *args: object) -> None:
        pass


def _pages() -> list[psutil.Process]:
    """The processes that run the pages and workers of the browser that we started."""
    family = psutil.Process().children(recursive=True)
    return [each for each in family if "--type=renderer" in " ".join(each.cmdline())]


def _work() -> float:
    return sum(sum(each.cpu_times()[:2]) for each in _pages())


@contextmanager
def slowed(times: int) -> Iterator[None]:
    """Let the pages run for one part in so many."""
    pages, done = _pages(), Event()

    def throttle() -> None:
        while times > 1 and not done.wait(SLICE):
            for change, wait in (psutil.Process.suspend, times - 1), (psutil.Process.resume, 0):
                for each in pages:
                    with suppress(psutil.Error):
                        change(each)
                time.sleep(SLICE * wait)

    (thread := Thread(target=throttle)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def first_move(page: Page, address: str) -> str:
    """The time from asking for the page until a card can be played, with Play tapped at once."""
    began, work = time.perf_counter(), _work()
    page.goto(address)
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_selector(".offered")
    return f"{time.perf_counter() - began:.1f} s ({_work() - work:.1f} s of processor time)"


def visit(browser: Browser, address: str, times: int) -> None:
    with browser.new_context(viewport={"width": 390, "height": 780}) as context:
        page = context.new_page()
        page.set_default_timeout(300_000)
        page.goto(f"{address}tablekit-site.txt")  # So that its process is there to be slowed.
        with slowed(times):
            _Host.sent = 0
            cold, sent = first_move(page, address), _Host.sent
            page.get_by_role("link", name="Front page").click()
            warm = first_move(page, address)
            slowest = max(page.evaluate(TIME_A_HINT) for _ in range(HINTS))
    print(
        f"processor 1/{times}: {sent / 1e6:.1f} MB; first move, cold {cold}, warm {warm}; "
        f"hard's slowest of {HINTS} moves {slowest:.2f} s",
        flush=True,
    )


def run() -> None:
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "tablekit", "publish", "couch-skeletons", "--out", folder]
        subprocess.run([*command, "--runtime", RUNTIME], check=True, stdout=subprocess.DEVNULL)
        host = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Host, directory=folder))
        Thread(target=host.serve_forever, daemon=True).start()
        with host, import_module("tests.browser").launched() as browser:
            for times in (1, 4):
                visit(browser, f"http://127.0.0.1:{host.server_port}/", times)
            host.shutdown()
