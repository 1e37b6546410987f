"""Go Fish is a game of memory, so its levels differ in how many questions they remember."""

from collections import Counter
from functools import partial

import tablekit as tk

A_GUESS, A_CARD_FISHED = 0.3, 0.05
"""The odds that a player holds an animal: if nothing is known, and for each card since a no."""


def recalling(turn: tk.Turn, questions: int) -> tk.Move:
    """Asks whoever is likeliest to hold one of its animals, by the latest questions alone."""
    view = turn.view()
    odds, held = _odds(view, questions), Counter(view["hand", turn.seat])

    def promise(move: tk.Move) -> tuple[float, int, float]:
        player, card = move.args
        return odds.get((player, card.name), A_GUESS), held[card], turn.rng.random()

    asks = [move for move in turn.moves if move.action == "ask"]
    return max(asks, key=promise) if asks else turn.rng.choice(turn.moves)


def _odds(view: tk.View, questions: int) -> dict[tuple[int, str], float]:
    asked = [at for at, entry in enumerate(view.log) if entry.get("action") == "ask"]
    odds: dict[tuple[int, str], float] = {}
    for entry in view.log[min(asked[-questions:], default=0) :]:
        if entry.get("action") == "ask":
            animal = entry["args"]["animal"]["name"]
            odds[entry["seat"], animal], odds[entry["args"]["player"], animal] = 1, 0
        elif entry["kind"] == "move" and entry["from"] == "pond":
            for (seat, animal), before in odds.items():
                if entry["to"] == f"hand:{seat}" and before < A_GUESS:
                    odds[seat, animal] += A_CARD_FISHED
    return odds


MEMORIES = {"easy": 1, "normal": 6, "hard": 1_000}
LEVELS = {level: partial(recalling, questions=most) for level, most in MEMORIES.items()}


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(own=LEVELS)
