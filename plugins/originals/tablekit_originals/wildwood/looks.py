"""How Wildwood looks."""

import tablekit as tk


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    corners = ["cost", "power", "health"]
    return tk.Looks(faces=[tk.Face(corners=corners, stats=[], colour="#1f9d55", back="green")])
