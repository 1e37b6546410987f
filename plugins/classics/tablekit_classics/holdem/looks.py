"""How Texas Hold'em looks."""

import tablekit as tk


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    return tk.Looks(
        zones={"board": tk.ZoneLook(at="centre", large=True), "pot": tk.ZoneLook(large=True)}
    )
