"""How Go Fish looks."""

import tablekit as tk


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    return tk.Looks(zones={"hand": tk.ZoneLook(room=10)})
