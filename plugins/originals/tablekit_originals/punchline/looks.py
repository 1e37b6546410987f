"""How Punchline looks."""

import tablekit as tk


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    zones = {"line": tk.ZoneLook(at="top", large=True), "endings": tk.ZoneLook(large=True)}
    return tk.Looks(zones=zones, shape="square")
