"""Numbered skeletons, on a couch."""

import tablekit as tk
from tablekit_couch_skeletons.art import COUCH_MARGIN, couch, skeleton


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    return tk.Looks(
        faces=[tk.Face(art=lambda card: skeleton(card.number, card.colour), back="colour")],
        zones={
            "couch": tk.ZoneLook(large=True, backdrop=couch(), margin=COUCH_MARGIN),
            "deck": tk.ZoneLook(tap="draw"),
        },
    )
