"""How Blackjack looks."""

import tablekit as tk


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    return tk.Looks(zones={"dealer": tk.ZoneLook(at="top", large=True)})
