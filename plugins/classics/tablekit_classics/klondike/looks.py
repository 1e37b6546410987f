"""The stock is tapped to draw, and each foundation shows its suit."""

import tablekit as tk


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    homes = tk.ZoneLook(slots=["♣", "♦", "♥", "♠"])
    return tk.Looks(zones={"stock": tk.ZoneLook(tap="draw"), "foundation": homes})
