"""How Leduc Poker looks: three ranks with no suits."""

import tablekit as tk

PICTURES = {"J": "💂", "Q": "👸", "K": "🤴"}


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    return tk.Looks(
        faces=[tk.Face(emoji=lambda card: PICTURES[card.name], hidden=["rank"])],
        zones={"board": tk.ZoneLook(at="centre", large=True), "pot": tk.ZoneLook(large=True)},
    )
