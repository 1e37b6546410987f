"""You may shift a face-up card, with all that lies on it, onto a card one rank higher, for a point
a card. Then deal a card to any column. When the stock is empty, the most points win.
"""

import tablekit as tk
from tablekit import Card, Table, action, hookimpl, rule


@hookimpl
def tablekit_game() -> tk.About:
    return tk.About("yukon", seats=2, rules=__doc__)


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck([card for card in tk.standard_deck() if card.rank <= 7], "stock")]


@hookimpl
def tablekit_zones() -> list[tk.Zone]:
    return [tk.Zone("stock"), tk.Zone("column", slots=4, layout=tk.ROW)]


def lay_out(table: Table) -> None:
    table.shuffle(table["stock"])
    table.deal(table["stock"], table.every("column"), 2)
    for column in table.every("column"):
        table.draw(table["stock"], column, face_up=True)


@action(
    card=tk.CardIn("column"),
    column=tk.SlotOf("column"),
    says="{seat} shifted {card} to column {column}",
)
def shift(table: Table, seat: int, card: Card, column: int) -> None:
    """Move a card and all that lies on it."""
    source = table.pile_of(card)
    run = source[source.index(card) :]
    table.move(run, table["column", column], face_up=True)
    if source.top:
        table.reveal(source.top)
    table.score(seat, len(run))


@action(says="{seat} shifted nothing")
def stay(table: Table, seat: int) -> None:
    """Leave the columns as they are."""


@action(column=tk.SlotOf("column"), says="{seat} dealt to column {column}")
def deal(table: Table, seat: int, column: int) -> None:
    """Deal a card from the stock, face up."""
    table.draw(table["stock"], table["column", column], face_up=True)
    table.pass_turn()


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(lay_out),
        tk.Phase("shift", [shift, stay]),
        tk.Phase("deal", [deal], then="shift"),
    ]


@rule(shift, "it must go on a card one rank higher, in another column")
def builds_down(table: Table, seat: int, card: Card, column: int) -> bool:
    onto = table["column", column]
    return card not in onto and onto.top is not None and onto.top.rank == card.rank + 1


def outcome(table: Table) -> tk.Result | None:
    return None if table["stock"] else table.best()


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
