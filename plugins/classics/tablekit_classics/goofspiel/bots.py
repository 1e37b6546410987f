"""How well a seat stands at Goofspiel."""

from bisect import bisect_left
from math import fsum, prod

import tablekit as tk
from tablekit import Table

ALL_PRIZES = 91


def standing(table: Table, seat: int) -> float:
    """The seat's lead over the others when all the prizes have gone."""
    cards = [
        sorted(card.number for card in (*table["hand", each], *table["bid", each]))
        for each in table.seats
    ]
    totals = [table.scores[each] + to_come(table, each, cards) for each in table.seats]
    own = totals.pop(seat)
    return (own - fsum(totals) / len(totals)) / ALL_PRIZES


def to_come(table: Table, seat: int, cards: list[list[int]]) -> float:
    """What a seat wins by saving high cards for high prizes, if the others bid blindly."""
    rivals = cards[:seat] + cards[seat + 1 :]
    prizes = sorted(card.number for card in table["prizes"])
    prizes += [card.number for card in table["prize"]]
    bids = sorted(card.number for card in table["hand", seat])
    if table["bid", seat]:
        bids.append(table["bid", seat][0].number)
    else:
        prizes.sort()
    return fsum(
        float(prize) * prod(bisect_left(rival, bid) / len(rival) for rival in rivals)
        for prize, bid in zip(prizes, bids, strict=True)
    )


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(score=standing)
