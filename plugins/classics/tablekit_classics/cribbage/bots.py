"""How well a seat stands at Cribbage."""

from math import tanh

import tablekit as tk
from tablekit import Table
from tablekit_classics.cribbage.counting import calls_in_hand, points_of


def standing(table: Table, seat: int) -> float:
    """The side's lead, with what the hands and the crib will add to it."""
    totals = [table.scores[team] for team in table.seating.teams]
    if len(table["crib"]) == 4:
        starter = table["starter"][0]
        hands = [[*table["hand", each], *table["played", each]] for each in table.seats]
        for card in table["play"]:
            hands[table.counters["laid_by", card]].append(card)
        for each, cards in (*enumerate(hands), (table.counters["dealer"], table["crib"])):
            totals[table.seating.team(each)] += points_of(calls_in_hand(cards, starter))
    own = totals.pop(table.seating.team(seat))
    return tanh((own - max(totals)) / 30)


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(score=standing)
