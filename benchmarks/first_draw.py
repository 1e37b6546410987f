"""A slow phone opens a table's link: the wait until it shows the cards, cold and then warm.

The phone is Chromium with a quarter of the processor, on a network of 1.6 Mbit/s with round trips
of 150 ms. The peer is the least that any page could take: one request for a page, and one for all
our scripts and styles, compressed.
"""

import gzip
import json
from importlib import import_module
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, build_opener

from playwright.sync_api import Browser
from websockets.sync.client import connect

import tablekit
from benchmarks.server import host_tables, hosted

GAMES = ("couch-skeletons", "compatibility", "river-market")
VISITS = 3
ROUND_TRIP, BYTES_A_SECOND, SLOWER = 0.15, 200_000, 4
DRAWN = "document.querySelector('.card') && performance.now() / 1000"


def begun_table(address: str, game: str) -> dict[str, str]:
    """The code of a table whose match has begun, and the token of its one person."""
    body = json.dumps({"game": game}).encode()
    with build_opener(ProxyHandler({})).open(f"http://{address}/api/tables", body) as response:
        opened: dict[str, str] = json.load(response)
    with connect(f"ws://{address}/api/tables/{opened['code']}/socket", proxy=None) as socket:
        socket.send(json.dumps({"type": "hello", "token": opened["token"]}))
        socket.send(json.dumps({"type": "sit", "name": "Ann"}))
        socket.send(json.dumps({"type": "start"}))
        next(text for text in socket if json.loads(text)["type"] == "match")
    return opened


def visits(browser: Browser, address: str, table: dict[str, str]) -> list[float]:
    """The seconds of a first visit, and of a second."""
    with browser.new_context(viewport={"width": 390, "height": 780}) as context:
        known = json.dumps(json.dumps([table]))
        context.add_init_script(f"localStorage['tablekit.tables'] ??= {known}")
        devtools = context.new_cdp_session(page := context.new_page())
        rates = dict.fromkeys(("downloadThroughput", "uploadThroughput"), BYTES_A_SECOND)
        network = {"offline": False, "latency": ROUND_TRIP * 1e3, **rates}
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", network)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        seconds = []
        for _ in range(2):
            page.goto(f"http://{address}/{table['code']}", wait_until="commit")
            seconds.append(page.wait_for_function(f"() => {DRAWN}").json_value())
        return seconds


def run() -> None:
    files = sorted((Path(tablekit.__file__).parent / "web" / "client").rglob("*.*"))
    size = len(gzip.compress(b"".join(file.read_bytes() for file in files)))
    least = 2 * ROUND_TRIP + size / BYTES_A_SECOND
    print(f"one page and one file of {size / 1e3:.0f} kB would take {least:.2f} s")
    with hosted(host_tables) as (address, _), import_module("tests.browser").launched() as browser:
        for game in GAMES:
            table = begun_table(address, game)
            runs = [visits(browser, address, table) for _ in range(VISITS)]
            cold, warm = map(median, zip(*runs, strict=True))
            print(f"{game:16} cold {cold:.2f} s ({cold / least:.1f} times), warm {warm:.2f} s")
