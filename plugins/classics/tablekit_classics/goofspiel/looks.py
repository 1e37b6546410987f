"""The prize is what everyone looks at."""

import tablekit as tk


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    return tk.Looks(
        faces=[tk.Face(colour="#1f6f9e", back="#1f6f9e")],
        zones={"prize": tk.ZoneLook(large=True), "gone": tk.ZoneLook(at="bottom")},
    )
