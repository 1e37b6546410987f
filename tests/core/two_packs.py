"""Move runs between four columns, with two of each card, until thirty moves have been made."""

import tablekit as tk
from tablekit import CardIn, action, hookimpl, rule


@hookimpl
def tablekit_game():
    return tk.About("two-packs", seats=1, rules=__doc__)


@hookimpl
def tablekit_decks():
    return [tk.Deck([card for card in tk.low_ace_deck() if card.rank < 4] * 2, "stock")]


@hookimpl
def tablekit_zones():
    return [tk.Zone("stock"), tk.Zone("column", slots=4, layout=tk.ROW), tk.Counter("moves")]


def deal(table):
    table.shuffle(table["stock"])
    for column in table.every("column"):
        table.draw(table["stock"], column, 6, face_up=True)


@action(card=CardIn("column"), column=tk.SlotOf("column"))
def move(table, seat, card, column):
    """Move a card and all that lie on it."""
    table.move(tk.run_from(table, card), table["column", column], face_up=True)
    table.counters["moves"] += 1


@rule(move, "at most three cards move together")
def is_near_the_top(table, seat, card):
    return len(tk.run_from(table, card)) <= 3


@rule(move, "it is there already")
def goes_elsewhere(table, seat, card, column):
    return table.pile_of(card).slot != column


@hookimpl
def tablekit_phases():
    return [tk.Step(deal), tk.Phase("play", [move])]


@hookimpl
def tablekit_rules():
    return [is_near_the_top, goes_elsewhere]


@hookimpl
def tablekit_win_condition():
    return lambda table: tk.Result([0]) if table.counters["moves"] == 30 else None
