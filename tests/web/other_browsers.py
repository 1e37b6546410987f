"""Firefox and WebKit as Debian has them, which Playwright cannot drive.

Each is a context manager that gives a `Tab`. `python -m tests.browser --all` installs them.
"""

import json
import os
import re
import shutil
import socket
import subprocess
from base64 import b64decode
from collections.abc import Callable
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import attrs
import httpx2
import psutil
from websockets.sync.client import connect

from tests.web.servers import PATIENCE, until

NEEDS = {"firefox": ("firefox-esr",), "webkit": ("WebKitWebDriver", "xvfb-run")}
WIDTH, HEIGHT = 390, 780


@attrs.frozen
class Tab:
    visit: Callable
    run: Callable
    """Gives the text that a JavaScript expression comes to."""
    perform: Callable
    """Takes WebDriver's list of action sequences."""
    screenshot: Callable

    def evaluate(self, function, argument=None):
        call = f"Promise.resolve(({function})({json.dumps(argument)}))"
        return json.loads(self.run(f"{call}.then(value => JSON.stringify(value ?? null))"))

    def click(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.perform([{"type": "pointer", "id": "mouse", "actions": [move, *press]}])


def is_installed(name):
    return all(map(shutil.which, NEEDS[name]))


@contextmanager
def firefox(home):
    """Through WebDriver BiDi, which Firefox speaks without a driver."""
    words = ["firefox-esr", "--headless", "--profile", home, "--remote-debugging-port", "0"]
    with _running(words, home) as printed:
        until(lambda: "ws://" in printed.read_text())
        address = re.search(r"ws://\S+", printed.read_text())[0]
        with connect(f"{address}/session", proxy=None, max_size=None) as line:
            numbers = count()

            def call(method, **params):
                number = next(numbers)
                line.send(json.dumps({"id": number, "method": method, "params": params}))
                while (answer := json.loads(line.recv(PATIENCE))).get("id") != number:
                    continue
                assert answer["type"] == "success", answer
                assert "exceptionDetails" not in answer["result"], answer
                return answer["result"]

            call("session.new", capabilities={})
            tab = {"context": call("browsingContext.create", type="tab")["context"]}
            call("browsingContext.setViewport", **tab, viewport={"width": WIDTH, "height": HEIGHT})
            script = {"target": tab, "awaitPromise": True}
            yield Tab(
                lambda url: call("browsingContext.navigate", **tab, url=url, wait="complete"),
                lambda text: call("script.evaluate", **script, expression=text)["result"]["value"],
                lambda actions: call("input.performActions", **tab, actions=actions),
                lambda: b64decode(call("browsingContext.captureScreenshot", **tab)["data"]),
            )


@contextmanager
def webkit(home):
    """WebKitGTK, which has Safari's engine, through WebDriver on a screen of its own."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    words = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    root = f"http://127.0.0.1:{port}"
    with _running(words, home), httpx2.Client(timeout=PATIENCE, trust_env=False) as client:

        def call(route, body=None):
            answer = client.request("GET" if body is None else "POST", root + route, json=body)
            assert answer.is_success, answer.text
            return answer.json()["value"]

        def is_ready():
            with suppress(httpx2.TransportError):
                return call("/status")["ready"]

        until(is_ready)
        root += "/session/" + call("/session", {"capabilities": {}})["sessionId"]
        call("/window/rect", {"width": WIDTH, "height": HEIGHT})
        yield Tab(
            lambda url: call("/url", {"url": url}),
            lambda text: call("/execute/sync", {"script": f"return {text}", "args": []}),
            lambda actions: call("/actions", {"actions": actions}),
            lambda: b64decode(call("/screenshot")),
        )


@contextmanager
def _running(words, home):
    """A program and all that it starts. It gives the file of what they print."""
    printed = Path(home) / "printed.txt"
    with printed.open("w") as file:
        environment = {**os.environ, "HOME": str(home), "no_proxy": "*"}
        process = psutil.Popen(words, stdout=file, stderr=subprocess.STDOUT, env=environment)
    try:
        yield printed
    finally:
        family = [*process.children(recursive=True), process]
        for each in family:
            with suppress(psutil.NoSuchProcess):
                each.terminate()
        psutil.wait_procs(family, timeout=5)
