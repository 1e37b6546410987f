"""How Beacons looks."""

import tablekit as tk


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    face = tk.Face(title="number", corners=[], stats=[], back="grey")
    return tk.Looks(faces=[face], zones={"tower": tk.ZoneLook(large=True)})
