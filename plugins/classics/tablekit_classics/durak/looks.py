"""Each card that is beaten lies under the one that beat it."""

import tablekit as tk


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    return tk.Looks(zones={"beaten": tk.ZoneLook(pairs=True, room=4)})
