"""The stock and the discards are tapped to draw, and the melds lie below them."""

import tablekit as tk


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    return tk.Looks(
        zones={
            "stock": tk.ZoneLook(tap="draw"),
            "discard": tk.ZoneLook(tap="take"),
            "meld": tk.ZoneLook(at="bottom"),
        }
    )
