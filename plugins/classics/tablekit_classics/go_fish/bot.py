"""A player who forgets. Go Fish is a game of memory, and a search recalls every question."""

from collections import Counter

import tablekit as tk


def recalling(turn: tk.Turn, questions: int) -> tk.Move:
    """Goes by the latest few questions, and otherwise asks for the animal that it has most of."""
    view = turn.view()
    holds: dict[tuple[int, str], int] = {}
    for asked in [each for each in view.log if each.get("action") == "ask"][-questions:]:
        animal = asked["args"]["animal"]["name"]
        holds[asked["seat"], animal], holds[asked["args"]["player"], animal] = 1, -1
    held = Counter(view.zones[f"hand:{turn.seat}"])

    def promise(move: tk.Move) -> tuple[int, int, float]:
        player, card = move.args
        return holds.get((player, card.name), 0), held[card], turn.rng.random()

    asks = [move for move in turn.moves if move.action == "ask"]
    return max(asks, key=promise) if asks else turn.rng.choice(turn.moves)
