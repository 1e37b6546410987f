"""How Blackjack looks."""

import tablekit as tk


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    return tk.Looks(
        faces=[tk.Face(hidden=["points"])], zones={"dealer": tk.ZoneLook(at="top", large=True)}
    )
