"""The stock is tapped to draw, and a prompt says what the turn needs."""

import tablekit as tk


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    buttons = {"take": "Take the pile", "ask": "Go out?"}
    return tk.Looks(zones={"stock": tk.ZoneLook(tap="draw")}, buttons=buttons)


def to_meld(view: tk.View) -> str:
    """The prompt after the draw."""
    team = view.game.seating.team(view.turn)
    if view.counters["needs", team] and any(view.every("meld", team)):
        return f"Meld some more, to reach {view.counters['needs', team]}."
    if view.counters["answer"] == "yes":
        return "Meld your cards, and go out."
    ours, theirs = (sum(len(m) >= 7 for m in view.every("meld", t)) for t in (team, 1 - team))
    count = f" Canastas: {ours} to your side, {theirs} to theirs." if ours or theirs else ""
    return f"Meld if you like, and then discard.{count}"
