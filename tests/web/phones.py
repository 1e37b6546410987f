"""Phones: separate browser contexts that are worked by taps alone."""

import json

from playwright.sync_api import expect

from tests.browser import HOST
from tests.web.servers import PATIENCE

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
_TO_DO = "#page:not([data-busy]) :is(.offered, .next, .tray .chosen, .outcome)"

expect.set_options(timeout=PATIENCE * 1_000)


class Phone:
    """A page, with every frame that it has received and everything that has gone wrong on it."""

    def __init__(self, browser, site, device=PHONE, **details):
        self.root = f"http://{HOST}:{site.port}/"
        self.context = browser.new_context(**{"reduced_motion": "reduce", **device, **details})
        self.context.set_default_timeout(PATIENCE * 1_000)
        self.page = self.context.new_page()
        self.frames, self.faults = [], []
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
        self.context.add_init_script(f"localStorage.setItem('tablekit.tables', {known})")
        self.open(guest.code)
        expect(self.page.locator(".action-bar")).to_be_visible()
        guest.leave()
        return self

    def button(self, name, exact=True):
        return self.page.get_by_role("button", name=name, exact=exact)

    def tap(self, name, exact=True):
        self.button(name, exact).first.tap()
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
        spot = self.page.evaluate(_AIM, rng.random())
        if spot:
            self.page.touchscreen.tap(*spot)
            self.settle()
        return bool(spot)

    def _listen(self, socket):
        socket.on("framereceived", lambda text: self.frames.append(json.loads(text)))

    def _note_console(self, message):
        if message.type == "error" and "WebSocket" not in message.text:
            self.faults.append(message.text)

    def _note_request(self, request):
        if not request.url.startswith(self.root):
            self.faults.append(f"it asked for {request.url}")


# Where a finger would go: a part of the thing that nothing else covers. Places on the table come
# before buttons, so that cards are laid rather than thrown away.
_AIM = """chance => {
    const all = selector => [...document.querySelectorAll(selector)];
    const kinds = [".next", ".tray .chosen", ".stack > .target.offered", ".offered"];
    const choices = kinds.map(all).find(nodes => nodes.length);
    if (!choices) return null;
    const node = choices[Math.floor(chance * choices.length)];
    node.scrollIntoView({block: "nearest"});
    const box = node.getBoundingClientRect();
    const spots = [0.5, 0.2, 0.95].map(y => [box.x + box.width / 2, box.y + box.height * y]);
    const spot = spots.find(([x, y]) => node.contains(document.elementFromPoint(x, y)));
    if (!spot) throw new Error(`no finger can reach ${node.outerHTML}`);
    return spot;
}"""
