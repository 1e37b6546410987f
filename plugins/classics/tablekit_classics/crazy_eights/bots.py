"""How well a seat stands at Crazy Eights."""

from math import fsum

import tablekit as tk
from tablekit import Table


def standing(table: Table, seat: int) -> float:
    """How much sooner than the others the seat should go out."""
    turns = [turns_to_go(table, each) for each in table.seats]
    own = turns.pop(seat)
    rival = (min(turns) + fsum(turns) / len(turns)) / 2
    return (rival - own) / (rival + own + 4)


def turns_to_go(table: Table, seat: int) -> float:
    """A turn a card, more for each suit that could force a draw, and less for an eight."""
    hand = table["hand", seat]
    suits = [card.suit for card in hand if card.rank != 8]
    eights = len(hand) - len(suits)
    return len(suits) + 0.2 * (4 - len(set(suits))) - 0.5 * min(eights, 2) + max(eights - 2, 0)


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(score=standing)
