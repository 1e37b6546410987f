"""How Foragers looks. The foods on a card's foot are drawn without being asked for."""

import tablekit as tk
from tablekit_originals.foragers.game import FOOD

COLOURS = {token.name: token.colour for token in FOOD.deck(1).cards}


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    animal = tk.Face(
        when=lambda card: card.name not in COLOURS,
        corners={"finds": lambda card: f"{{{card.finds}}}", "points": lambda c: c.points or None},
        stats=[],
        colour=lambda card: COLOURS[card.finds],
        back="home",
    )
    zones = {
        "forest": tk.ZoneLook(at="top", large=True),
        "meadow": tk.ZoneLook(large=True),
        "hedge": tk.ZoneLook(at="bottom"),
    }
    return tk.Looks(faces=[animal], zones=zones, shape="square", buttons={"drop": "Put back"})
