"""How well a seat stands at Scopa."""

from math import tanh

import tablekit as tk
from tablekit import Table
from tablekit_classics.scopa.counting import diamonds, primes, settebello


def standing(table: Table, seat: int) -> float:
    """The side's lead, with a share of each point that its cards are on the way to."""
    totals = []
    for won in table.every("won"):
        hopes = len(won) / 20 + diamonds(won) / 6 + settebello(won) + sum(primes(won)) / 100
        sevens = sum(card.rank == 7 for card in won)
        totals.append(table.scores[won.owner] + hopes + sevens / 4)
    own = totals.pop(table.seating.team(seat))
    return tanh((own - max(totals)) / 8)


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(score=standing)
