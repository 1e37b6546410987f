"""How well a seat stands at President."""

from math import fsum, tanh

import tablekit as tk
from tablekit import Table


def standing(table: Table, seat: int) -> float:
    """The points so far and those that the hand promises, beside the others'."""
    burdens = {each: burden(table, each) for each in table.playing}
    totals = list(table.scores)
    for each, own in burdens.items():
        rivals = (theirs for other, theirs in burdens.items() if other != each)
        totals[each] += fsum((1 + tanh((theirs - own) / 3)) / 2 for theirs in rivals)
    return tanh((totals[seat] - fsum(totals) / len(totals)) / len(totals))


def burden(table: Table, seat: int) -> float:
    """Each low rank needs a lead to be rid of, and each high card can win one."""
    ranks = [card.rank for card in table["hand", seat]]
    low = fsum(min((14 - rank) / 7, 1.2) for rank in set(ranks) if rank < 14)
    return low - fsum((rank - 13) * 0.4 for rank in ranks if rank > 13)


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(score=standing)
