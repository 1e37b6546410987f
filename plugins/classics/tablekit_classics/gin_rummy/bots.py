"""The levels of Gin Rummy, and how well a seat stands, for the search and for training."""

from collections.abc import Sequence
from functools import partial
from math import tanh

import tablekit as tk
from tablekit import Card, Table
from tablekit_classics.gin_rummy.melding import count_of
from tablekit_classics.gin_rummy.players import play

_IN_HAND = 0.4
"""What a point less of deadwood is worth beside a point scored."""


def standing(table: Table, seat: int) -> float:
    """The lead in points, and in deadwood once the hand is under way."""
    lead = table.scores[seat] - table.scores[1 - seat]
    if table.phase != "offer":
        own, other = (deadwood(table["hand", each]) for each in (seat, 1 - seat))
        lead += _IN_HAND * (other - own)
    return tanh(lead / 60)


def deadwood(hand: Sequence[Card]) -> int:
    """The least that ten of these cards can count."""
    lefts = (sorted(left, key=lambda card: card.rank) for _, left in tk.ways_to_meld(hand))
    return min(count_of(left[:-1] if len(hand) > 10 else left) for left in lefts)


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    own = {level: partial(play, level=level) for level in ("easy", "normal", "hard")}
    return tk.Bots(score=standing, own=own)
