"""How Beacons looks."""

import tablekit as tk
from tablekit_originals.beacons.knowledge import COLOURS


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    face = tk.Face(title="number", corners=[], stats=[], back="grey")
    zones = {"tower": tk.ZoneLook(large=True, slots=COLOURS), "hand": tk.ZoneLook(in_sight=True)}
    return tk.Looks(faces=[face], zones=zones, buttons={"hint": "Tell"})
