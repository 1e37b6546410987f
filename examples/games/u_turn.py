"""Match the top card's colour or its sign, or draw. A turn card reverses play, and a stop card
skips the next player. When a hand or the stock is empty, the smallest hand wins.
"""

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, Table, action, hookimpl, rule

COLOURS = ("red", "green", "blue", "yellow")
SIGNS = ("1", "2", "3", "4", "5", "turn", "stop")


@hookimpl
def tablekit_game() -> tk.About:
    return tk.About("u-turn", seats=(3, 4, 5), default_seats=4, low_wins=True, rules=__doc__)


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    cards = [
        Card(f"{colour} {sign}", colour=colour, sign=sign) for colour in COLOURS for sign in SIGNS
    ]
    return [tk.Deck(cards, "stock")]


@hookimpl
def tablekit_zones() -> list[tk.Zone]:
    return [
        tk.Zone("stock"),
        tk.Zone("discard", seen_by=EVERYONE, top_only=True),
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
    ]


def deal(table: Table) -> None:
    table.shuffle(table["stock"])
    table.deal(table["stock"], table.every("hand"), 4)
    table.draw(table["stock"], table["discard"])


@action(card=tk.CardIn("hand"), says="{seat} played {card}")
def play(table: Table, seat: int, card: Card) -> None:
    """Play a card."""
    table.move(card, table["discard"])
    if card.sign == "turn":
        table.reverse()
    if card.sign == "stop":
        table.skip(table.after(seat))
    table.pass_turn()


@action(says="{seat} drew a card")
def draw(table: Table, seat: int) -> None:
    """Draw a card instead."""
    table.draw(table["stock"], table["hand", seat])
    table.pass_turn()


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [tk.Step(deal), tk.Phase("play", [play, draw])]


@rule(play, "it must match the top card's colour or sign")
def matches(table: Table, seat: int, card: Card) -> bool:
    top = table["discard"][-1]
    return card.colour == top.colour or card.sign == top.sign


def outcome(table: Table) -> tk.Result | None:
    sizes = [len(hand) for hand in table.every("hand")]
    return None if all(sizes) and table["stock"] else table.best(sizes)


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
