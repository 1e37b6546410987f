"""How River Market looks."""

import tablekit as tk

COLOURS = {"coin": "#b08900", "land": "#1f9d55", "nuisance": "#9d5ce6", "action": "#3b82f6"}


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    face = tk.Face(corners=["cost"], stats=[], colour=lambda card: COLOURS[card.kind], back="teal")
    zones = {"market": tk.ZoneLook(large=True)}
    return tk.Looks(faces=[face], zones=zones, score="points", buttons={"skip": "Discard it"})
