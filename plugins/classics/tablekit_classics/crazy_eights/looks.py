"""The stock is tapped to draw, and the suit that an eight names is plain to see."""

import tablekit as tk


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    return tk.Looks(
        faces=[tk.Face(back="blue")],
        zones={
            "stock": tk.ZoneLook(tap="draw"),
            "discard": tk.ZoneLook(large=True),
            "suit": tk.ZoneLook(at="right", large=True),
        },
    )
