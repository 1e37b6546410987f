import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, Table, action, hookimpl, rule


@hookimpl
def tablekit_game() -> tk.About:
    return tk.About(
        "sevens",
        summary="Build each suit up and down from its seven.",
        seats=(3, 4, 5),
        default_seats=4,
        low_wins=True,
        rules="""
        Play a seven, or a card next in rank to one of its suit on the table. Pass only if you
        cannot play. The first to have no cards wins.
        """,
    )


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck(tk.standard_deck(), into="deck")]


@hookimpl
def tablekit_zones() -> list[tk.Zone]:
    return [
        tk.Zone("deck", shown=False),
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        tk.Zone("played", seen_by=EVERYONE, layout=tk.FAN),
    ]


def deal(table: Table) -> None:
    table.shuffle(table["deck"])
    table.deal(table["deck"], table.every("hand"))
    table.turn = table.pile_of(table.card("7D")).owner


@action(card=tk.CardIn("hand"), says="{seat} played {card}")
def play(table: Table, seat: int, card: Card) -> None:
    """Play a card."""
    table.move(card, table["played"])
    table.pass_turn()


@action("pass", says="{seat} passed")
def pass_(table: Table, seat: int) -> None:
    """Pass."""
    table.pass_turn()


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [tk.Step(deal), tk.Phase("play", [play, pass_])]


@rule(play, "it must be a seven, or next to a card of its suit on the table")
def fits(table: Table, seat: int, card: Card) -> bool:
    ranks = [other.rank for other in table["played"] if other.suit == card.suit]
    return card.rank == 7 or card.rank - 1 in ranks or card.rank + 1 in ranks


@rule(pass_, "you must play if you can")
def is_stuck(table: Table, seat: int) -> bool:
    return not any(fits(table, seat, card) for card in table["hand", seat])


@hookimpl
def tablekit_rules() -> list[tk.Rule]:
    return [fits, is_stuck]


def outcome(table: Table) -> tk.Result | None:
    left = [len(hand) for hand in table.every("hand")]
    return table.best(left) if 0 in left else None


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
