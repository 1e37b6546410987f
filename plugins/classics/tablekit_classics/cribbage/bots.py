"""How well a seat stands at Cribbage, and the points that no bot should pass up."""

from math import tanh

import tablekit as tk
from tablekit import Table
from tablekit_classics.cribbage.counting import calls_in_hand, calls_in_play, points_of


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


def fifteen_two(turn: tk.Turn) -> tk.Move | None:
    """Make 15 or 31, unless another card scores more, or this one offers the next player a run."""
    view = turn.view(turn.log_length)
    played, count = [*filter(None, view["play"])], view.counters["count"]
    totals = {
        move: count + tk.pip_value(move.args[0]) for move in turn.moves if move.action == "play"
    }
    points = {m: points_of(calls_in_play([*played, m.args[0]], totals[m])) for m in totals}
    for move, total in totals.items():
        is_safe = total == 31 or (total == 15 and abs(move.args[0].rank - played[-1].rank) > 2)
        if is_safe and points[move] == max(points.values()):
            return move
    return None


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(score=standing, phases={"play": fifteen_two})
