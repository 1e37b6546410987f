"""A game of whatever is in the file of cards beside it, which a helper reads as it is imported."""

import tablekit as tk

from .deck import CARDS


@tk.hookimpl
def tablekit_game():
    return tk.About("misread", summary="Take cards in turn.", seats=(2,))


@tk.hookimpl
def tablekit_decks():
    return [tk.Deck(CARDS, into="row")]


@tk.hookimpl
def tablekit_zones():
    return [tk.Zone("row", seen_by=tk.EVERYONE), tk.Zone("taken", seen_by=tk.EVERYONE)]


@tk.action(card=tk.CardIn("row"))
def take(table, seat, card):
    table.move(card, table["taken"])
    table.pass_turn()


@tk.hookimpl
def tablekit_phases():
    return [tk.Phase("play", [take])]


@tk.hookimpl
def tablekit_win_condition():
    return lambda table: None if table["row"] else table.best()
