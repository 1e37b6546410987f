"""Throw away any of your thirty cards. Whoever holds the cat may pounce on you as you do."""

import tablekit as tk
from tablekit import OWNER, SEAT, action, hookimpl, rule


@hookimpl
def tablekit_game():
    return tk.About("pounce", seats=4, rules=__doc__)


@hookimpl
def tablekit_decks():
    return [
        tk.Deck([tk.Card(f"junk{number}") for number in range(30)], "hand"),
        tk.Deck([tk.Card(name) for name in ("cat", "cat", "dog", "dog", "dog")], "basket"),
    ]


@hookimpl
def tablekit_zones():
    own = [tk.Zone(name, per=SEAT, seen_by=OWNER) for name in ("hand", "pet")]
    return [*own, tk.Zone("basket"), tk.Zone("heap")]


def deal(table):
    table.shuffle(table["basket"])
    for seat in table.seating.opponents(0):
        table.draw(table["basket"], table["pet", seat])


@action()
def pounce(table, seat):
    """Score a point."""
    table.score(seat, 1)


@rule(pounce, "you have no cat")
def has_cat(table, seat):
    return table["pet", seat][0].name == "cat"


@action(cards=tk.CardsIn("hand", count=(0, None)))
async def discard(table, seat, cards):
    """Discard any number of cards."""
    table.move(cards, table["heap"])
    await table.ask(table.seating.opponents(seat), pounce, optional=True)


@hookimpl
def tablekit_phases():
    return [tk.Step(deal), tk.Phase("discard", [discard])]


@hookimpl
def tablekit_questions():
    return [pounce]


@hookimpl
def tablekit_rules():
    return [has_cat]


@hookimpl
def tablekit_win_condition():
    return lambda table: None if table["hand", 0] else table.best()
