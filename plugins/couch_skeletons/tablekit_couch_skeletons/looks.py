"""Numbered skeletons, on a couch."""

import tablekit as tk
from tablekit_couch_skeletons.art import COUCH_MARGIN, couch, skeleton


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    spots = [f"spot {number}" for number in range(1, 6)]  # A bare number would look like a card.
    return tk.Looks(
        faces=[tk.Face(art=lambda card: skeleton(card.number, card.colour), back="colour")],
        zones={
            "couch": tk.ZoneLook(large=True, backdrop=couch(), margin=COUCH_MARGIN, slots=spots),
            "deck": tk.ZoneLook(tap="draw"),
        },
    )
