"""An ordinary deck: what a card costs is in the rules, and not written on it."""

import tablekit as tk


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    return tk.Looks(faces=[tk.Face(stats=[])])
