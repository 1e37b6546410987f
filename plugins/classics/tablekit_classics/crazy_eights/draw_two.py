"""A house rule for Crazy Eights: a two makes the next player draw, unless they pass it on."""

from collections.abc import Sequence

import tablekit as tk
from tablekit import Card, Table, action, hookimpl, rule


@hookimpl
def tablekit_house_rule() -> tk.HouseRule:
    return tk.HouseRule(
        "draw-two",
        game="crazy-eights",
        summary="After a two, take two cards as your turn, or play a two and pass on two more.",
        actions={"play": [take]},
    )


@hookimpl
def tablekit_zones() -> list[tk.Counter]:
    return [tk.Counter("owed", None, label="cards to take")]


@tk.on_enter("discard")
def add_two(table: Table, card: Card, source: tk.Pile) -> None:
    if card.rank == 2 and source is not table["stock"]:
        table.counters["owed"] = (table.counters["owed"] or 0) + 2


@action()
def take(table: Table, seat: int) -> None:
    """Take the cards that the twos call for."""
    count = len(table.draw(table["stock"], table["hand", seat], table.counters["owed"]))
    text = "{seat} had to take {count}" if count else "{seat} found the stock empty, and took none"
    table.announce(text, seat=seat, count=count)
    table.counters.reset("owed")
    table.pass_turn()


@rule("play", "only another two answers a two", narrows=True)
def only_a_two(table: Table, seat: int, cards: Sequence[Card]) -> Sequence[Card]:
    return [card for card in cards if card.rank == 2] if table.counters["owed"] else cards


@rule(["draw", "pass"], "you must play a two, or take the cards")
def nothing_owed(table: Table, seat: int) -> bool:
    return not table.counters["owed"]


@rule(take, "nobody has played a two on you")
def something_owed(table: Table, seat: int) -> bool:
    return bool(table.counters["owed"])
