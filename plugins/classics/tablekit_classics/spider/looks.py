"""The stock is tapped to deal."""

import tablekit as tk


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    return tk.Looks(zones={"stock": tk.ZoneLook(tap="deal")})
