"""Phones: separate browser contexts that are worked by taps alone."""

import json
import math
import time

from playwright.sync_api import expect

from tests.browser import HOST
from tests.web.guests import Decoder
from tests.web.servers import PATIENCE, until

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
DOUBLE_TAP = 0.5
"""Seconds within which the page takes a second tap in one place for a slip."""
_TO_DO = "#page:not([data-busy]) :is(.offered, .send, .next, .tray .chosen, .outcome)"

expect.set_options(timeout=PATIENCE * 1_000)


class Phone:
    """A page, with every frame that it has received and everything that has gone wrong on it."""

    def __init__(self, browser, site, device=PHONE, **details):
        self.root = f"http://{HOST}:{site.port}/"
        self.context = browser.new_context(**{"reduced_motion": "reduce", **device, **details})
        self.context.set_default_timeout(PATIENCE * 1_000)
        self.page = self.context.new_page()
        self.frames, self.faults = [], []
        self._spot, self._tapped, self._chance = (-99, -99), 0, None
        self.page.on("websocket", self._listen)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_console)
        self.page.on("request", self._note_request)

    def open(self, path=""):
        self.page.goto(self.root + path)
        return self

    def enter(self, guest):
        """Take over from a client of the protocol, as if this browser had always had its token."""
        known = json.dumps(json.dumps([{"code": guest.code, "token": guest.token}]))
        self.context.add_init_script(f"localStorage['tablekit.tables'] ??= {known}")
        self.open(guest.code)
        expect(self.page.locator(".action-bar")).to_be_visible()
        guest.leave()
        return self

    def button(self, name, exact=True):
        return self.page.get_by_role("button", name=name, exact=exact)

    def tap(self, name, exact=True):
        self.tap_on(self.button(name, exact).first)

    def tap_on(self, thing):
        """Tap near a thing's left edge, which is all that a fan shows of a card."""
        thing.scroll_into_view_if_needed()
        box = thing.bounding_box()
        across, down = min(box["width"] / 2, 16), box["height"] / 2
        self._keep_apart((box["x"] + across, box["y"] + down))
        thing.tap(position={"x": across, "y": down})
        self._tapped = time.monotonic()
        self.settle()

    def sit(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.tap("Sit down")
        expect(self.button("Stand", exact=False)).to_be_visible()
        return self

    def settle(self):
        """Wait until the server has answered."""
        self.page.wait_for_selector("#page:not([data-busy])")

    def wait_for_turn(self):
        """Wait until there is something to tap, or the match is over."""
        self.page.wait_for_selector(_TO_DO)

    @property
    def is_over(self):
        return self.page.locator(".outcome").count() > 0

    def labels(self, selector):
        script = "nodes => nodes.map(node => node.ariaLabel)"
        return self.page.locator(selector).evaluate_all(script)

    def tap_something(self, rng):
        """Tap one of the things that the page offers, if there are any."""
        # A chance is kept until it is used, so that how often we looked changes nothing.
        self._chance = self._chance or rng.random()
        spot = self.page.evaluate(AIM, [self._chance, self._spot])
        if spot:
            self._keep_apart(spot)
            self.page.touchscreen.tap(*spot)
            self._tapped, self._chance = time.monotonic(), None
            self.settle()
        return bool(spot)

    def _keep_apart(self, spot):
        if math.dist(spot, self._spot) < 40:
            time.sleep(max(0, self._tapped + DOUBLE_TAP - time.monotonic()))
        self._spot = spot

    def _listen(self, socket):
        whole = Decoder().whole
        socket.on("framereceived", lambda text: self.frames.append(whole(json.loads(text))))

    def _note_console(self, message):
        if message.type == "error" and "WebSocket" not in message.text:
            self.faults.append(message.text)

    def _note_request(self, request):
        if not request.url.startswith(self.root):
            self.faults.append(f"it asked for {request.url}")


def play_on(phones, rng, taps=1_000):
    """Tap whatever any phone offers, until the match is over or so many taps are made."""

    def tapped_or_over():
        made.extend(each for each in phones if each.tap_something(rng))
        return len(made) >= taps or all(each.is_over for each in phones)

    made = []
    until(tapped_or_over, seconds=3 * PATIENCE)


# Where a finger would go: a part of the thing that nothing else covers, away from the last tap if
# it can be. What the page marks out comes first, so that cards are laid rather than thrown away.
# A tap that lingers on a busy machine shows its card large, and is put right as a player would.
AIM = """([chance, last]) => {
    const all = selector => [...document.querySelectorAll(selector)];
    const kinds = [
        "dialog.enlarged[open] .button",
        ".next", ".tray .chosen", ".move.primary", ".preview ~ .action-bar .offered",
        ".typing :placeholder-shown + .idea", ".send",
        ".target.wanted:not(.own *)",
        ".offered:not(.lesser)", ".offered",
    ];
    const choices = kinds.map(all).find(nodes => nodes.length);
    if (!choices) return null;
    const node = choices[Math.floor(chance * choices.length)];
    node.scrollIntoView({block: "nearest"});
    const box = node.getBoundingClientRect();
    const parts = [0.5, 0.2, 0.8, 0.3, 0.1, 0.05, 0.95];
    const spots = parts
        .flatMap(y => parts.map(x => [box.x + box.width * x, box.y + box.height * y]))
        .filter(([x, y]) => node.contains(document.elementFromPoint(x, y)));
    if (!spots.length) throw new Error(`no finger can reach ${node.outerHTML}`);
    return spots.find(([x, y]) => Math.hypot(x - last[0], y - last[1]) > 40) ?? spots[0];
}"""
