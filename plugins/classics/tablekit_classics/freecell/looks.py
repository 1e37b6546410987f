"""Each foundation shows its suit."""

import tablekit as tk


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    return tk.Looks(zones={"foundation": tk.ZoneLook(slots=["♣", "♦", "♥", "♠"])})
