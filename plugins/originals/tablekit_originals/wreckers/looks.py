"""How Wreckers looks."""

import tablekit as tk
from tablekit_originals.wreckers.game import CREWS, LARGE_CREWS


@tk.hookimpl
def tablekit_looks(seats: int) -> tk.Looks:
    names = [f"crew of {size}" for size in CREWS.get(seats, LARGE_CREWS)]
    return tk.Looks(zones={"nights": tk.ZoneLook(large=True, in_sight=True, slots=names)})
