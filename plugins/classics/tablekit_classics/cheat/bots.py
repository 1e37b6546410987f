"""A bot that tells the truth when it can, lies small, and calls when a claim looks unlikely."""

from collections.abc import Sequence
from random import Random

import tablekit as tk
from tablekit import Card
from tablekit_classics.cheat.about import RANKS

_SNEAKS = 0.15
"""How often it slips another card in with a true one."""


def canny(turn: tk.Turn) -> tk.Move:
    """Its move, which is a claim or the answer to one."""
    view = turn.view(since=turn.log_length)
    hand = [*filter(None, view["hand", turn.seat])]
    if view.question:
        words = "call" if doubts(view, hand, turn.rng) else "pass"
    else:
        words = claim(view, hand, turn.moves[0].action, turn.rng)
    return turn.moves[turn.moves.index(words)]


def doubts(view: tk.View, hand: Sequence[Card], rng: Random) -> bool:
    """Always if the claim cannot be true or would win, and otherwise less as the pile grows."""
    shown = view.counters["laid"] + sum(card.rank == view.counters["rank"] for card in hand)
    if shown > 4 or not view["hand", view.turn]:
        return True
    urge: float = 0.4 * (shown / 4) ** 3 / (1 + len(view["pile"]) / 8)
    return rng.random() < urge


def claim(view: tk.View, hand: list[Card], action: str, rng: Random) -> str:
    """All that it holds of the rank, or else the card that it would wait longest to lay."""
    last, steps = view.counters["rank"], (1,) if action == "lay" else (1, 0, -1)
    ranks = [(last + step - 1) % len(RANKS) + 1 for step in steps]
    rank = max(ranks, key=[card.rank for card in hand].count)
    coming = [(rank - 1 + turns * view.game.seats) % len(RANKS) + 1 for turns in range(len(RANKS))]
    cards = [card for card in hand if card.rank == rank]
    others = [card for card in hand if card.rank != rank]
    if not cards or (len(cards) < 3 and len(others) > 1 and rng.random() < _SNEAKS):
        cards.append(max(others, key=lambda card: coming.index(card.rank)))
    names = [card.name for card in sorted(cards, key=lambda card: (card.suit, card.rank))]
    return " ".join([action, *names] if action == "lay" else [action, RANKS[rank - 1], *names])


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(own={"canny": canny}, default="canny")
