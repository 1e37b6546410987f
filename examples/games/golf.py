"""Clear the five columns. Play the top card of one onto the waste if it is one rank higher or
lower, or else turn a card from the stock. You lose when you can do neither.
"""

import tablekit as tk
from tablekit import EVERYONE, Card, Table, action, hookimpl, rule


@hookimpl
def tablekit_game() -> tk.About:
    return tk.About("golf", seats=1, rules=__doc__)


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck([card for card in tk.standard_deck() if card.rank <= 8], "stock")]


@hookimpl
def tablekit_zones() -> list[tk.Zone]:
    return [
        tk.Zone("column", slots=5, seen_by=EVERYONE, top_only=True),
        tk.Zone("stock"),
        tk.Zone("waste", seen_by=EVERYONE),
    ]


def deal(table: Table) -> None:
    table.shuffle(table["stock"])
    table.deal(table["stock"], table.every("column"), 3)
    table.draw(table["stock"], table["waste"])


@action(card=tk.CardIn("column", top=True), says="{seat} played {card}")
def play(table: Table, seat: int, card: Card) -> None:
    """Play the top card of a column."""
    table.move(card, table["waste"])
    table.score(seat, 1)


@action(says="{seat} turned a card")
def turn(table: Table, seat: int) -> None:
    """Turn a card from the stock."""
    table.draw(table["stock"], table["waste"])


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [tk.Step(deal), tk.Phase("play", [play, turn])]


@rule(play, "it must be one rank higher or lower than the waste")
def is_next(table: Table, seat: int, card: Card) -> bool:
    return abs(card.rank - table["waste"][-1].rank) == 1


@rule(turn, "the stock is empty")
def has_stock(table: Table, seat: int) -> bool:
    return bool(table["stock"])


def outcome(table: Table) -> tk.Result | None:
    tops = [column[-1] for column in table.every("column") if column]
    if not tops:
        return tk.Result(winners=[0])
    can_move = has_stock(table, 0) or any(is_next(table, 0, card) for card in tops)
    return None if can_move else tk.Result(winners=[])


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
