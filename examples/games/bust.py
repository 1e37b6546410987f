"""A die starts the total. Play a card to add its number, and draw another. Whoever takes the total
past 18 is out, and it starts again. The last one in wins.
"""

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, Table, action, hookimpl

LIMIT = 18


@hookimpl
def tablekit_game() -> tk.About:
    return tk.About("bust", seats=range(2, 6), default_seats=4, rules=__doc__)


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck([Card(str(n), number=n) for n in range(1, 6)] * 4, "stock")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("stock", refill_from="discard"),
        tk.Zone("discard", seen_by=EVERYONE),
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        tk.Counter("total"),
    ]


def deal(table: Table) -> None:
    table.shuffle(table["stock"])
    table.deal(table["stock"], table.every("hand"), 3)
    table.counters["total"] = table.roll(6)


@action(card=tk.CardIn("hand"), says="{seat} added {card}")
def add(table: Table, seat: int, card: Card) -> None:
    """Add a card to the total."""
    table.move(card, table["discard"])
    table.counters["total"] += card.number
    if table.counters["total"] > LIMIT:
        table.eliminate(seat)
        table.move(table["hand", seat], table["discard"])
        table.counters["total"] = table.roll(6)
    else:
        table.draw(table["stock"], table["hand", seat])
    table.pass_turn()


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [tk.Step(deal), tk.Phase("play", [add])]


def outcome(table: Table) -> tk.Result | None:
    return tk.Result(table.playing) if len(table.playing) == 1 else None


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
