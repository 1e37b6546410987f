"""A picture card shows what it is worth."""

import tablekit as tk


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    return tk.Looks(
        faces=[tk.Face(when=lambda card: card.rank > 7, corners={"worth": "rank"})],
        zones={"table": tk.ZoneLook(at="centre", large=True)},
    )
