"""A whole match in Firefox and in WebKit. They are slow, and run with TABLEKIT_BROWSERS=all."""

import json
import math
import os
import random
import time

import pytest

from tests.web import other_browsers
from tests.web.fitting import FIND_MISFITS
from tests.web.guests import party
from tests.web.phones import AIM, DOUBLE_TAP
from tests.web.servers import PATIENCE, until

NOTE_FAULTS = """() => {
    window.faults = [];
    for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        addEventListener(kind, event => faults.push(`${kind}: ${event.message ?? event.reason}`));
    }
}"""
IS_STILL = """() => !document.querySelector("[data-busy]") && document.getAnimations().every(
    each => each.playState !== "running" || !(each instanceof CSSTransition))"""
DRAWN = "() => [...document.querySelectorAll('.felt .card img')].map(each => each.naturalWidth > 0)"


@pytest.mark.skipif(os.environ.get("TABLEKIT_BROWSERS") != "all", reason="TABLEKIT_BROWSERS=all")
@pytest.mark.parametrize("name", other_browsers.NEEDS)
def test_a_whole_match_is_played_by_clicks_and_fits_the_screen(site, tmp_path, name):
    assert other_browsers.is_installed(name), f"no {name}: run `python -m tests.browser --all`"
    (guest,) = party(site, "couch-skeletons", people=1, options={"highest": 5, "patience": 4})
    root, rng, last = f"http://127.0.0.1:{site.port}/", random.Random(1), [-99, -99]

    def shows(selector):
        return tab.evaluate("selector => Boolean(document.querySelector(selector))", selector)

    def clicked_to_the_end():
        if tab.evaluate(IS_STILL) and (spot := tab.evaluate(AIM, [rng.random(), last])):
            time.sleep(DOUBLE_TAP * (math.dist(spot, last) < 40))
            tab.click(*spot)
            last[:] = spot
        return shows(".outcome")

    with getattr(other_browsers, name)(tmp_path) as tab:
        tab.visit(root)
        known = json.dumps([{"code": guest.code, "token": guest.token}])
        tab.evaluate("known => localStorage.setItem('tablekit.tables', known)", known)
        tab.visit(root + guest.code)
        tab.evaluate(NOTE_FAULTS)
        until(lambda: shows(".offered") and all(tab.evaluate(DRAWN)) and tab.evaluate(IS_STILL))
        assert tab.evaluate(FIND_MISFITS, False) == []
        (tmp_path / "table.png").write_bytes(tab.screenshot())
        until(clicked_to_the_end, 3 * PATIENCE)
        assert tab.evaluate("() => faults") == []
    assert guest.look().match["result"]
