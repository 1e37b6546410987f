"""The left bower is marked, since its face shows another suit."""

import tablekit as tk
from tablekit_classics.euchre.game import JACK, SAME_COLOUR


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    marked = tk.ZoneLook(mark=left_bower)
    return tk.Looks(zones={"hand": marked, "trick": marked})


def left_bower(card: tk.Card, view: tk.View) -> str:
    is_it = card.rank == JACK and card.suit == SAME_COLOUR.get(view.counters["trumps"])
    return "trump" if is_it else ""
