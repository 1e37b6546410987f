"""Lay cards face down and claim the rank that is due. Anyone may call your bluff."""

import tablekit as tk
from tablekit import OWNER, SEAT, action, hookimpl

RANKS = 5
TURNS = 40


@hookimpl
def tablekit_game():
    return tk.About("bluff", seats=(3, 4), low_wins=True, rules=__doc__)


@hookimpl
def tablekit_decks():
    return [tk.Deck([card for card in tk.standard_deck() if card.rank < 2 + RANKS], "pile")]


@hookimpl
def tablekit_zones():
    return [
        tk.Zone("hand", per=SEAT, seen_by=OWNER, sort="rank"),
        tk.Zone("pile"),
        tk.Counter("due", 2),
        tk.Counter("turns", shown=False),
    ]


def deal(table):
    table.shuffle(table["pile"])
    table.deal(table["pile"], table.every("hand"))


@action(says="{seat} called cheat")
def call(table, seat):
    """Challenge the claim."""


@action(cards=tk.CardsIn("hand", count=(1, 4)), public=True, says="{seat} laid {cards}")
async def lay(table, seat, cards):
    """Lay cards face down, and claim that they are of the rank due."""
    lied = any(card.rank != table.counters["due"] for card in cards)
    table.move(cards, table["pile"])
    if caller := await table.ask(table.seating.opponents(seat), call, optional=True):
        table.reveal(cards)
        table.move(table["pile"], table["hand", seat if lied else caller.seat])
    table.pass_turn()


def next_rank(table):
    table.counters["due"] = 2 + (table.counters["due"] - 1) % RANKS
    table.counters["turns"] += 1


@hookimpl
def tablekit_phases():
    return [tk.Step(deal), tk.Phase("lay", [lay]), tk.Step(next_rank, then="lay")]


def outcome(table):
    left = [len(hand) for hand in table.every("hand")]
    return table.best(left) if 0 in left or table.counters["turns"] == TURNS else None


@hookimpl
def tablekit_win_condition():
    return outcome
