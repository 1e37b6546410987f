"""How Wildwood looks."""

import tablekit as tk


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    corners = ["cost", "power", "health"]
    face = tk.Face(corners=corners, stats=[], colour="#1f9d55", back="green")
    return tk.Looks(faces=[face], zones={"field": tk.ZoneLook(in_sight=True, room=3)}, score="life")
