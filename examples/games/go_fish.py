"""Ask a player for a rank that you hold. If they have any, they hand them over and you go again;
if not, you draw. Four of a rank make a book. When the pond or a hand is empty, the most books win.
"""

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, Table, action, hookimpl, rule

RANKS = {"nines": 9, "tens": 10, "jacks": 11, "queens": 12, "kings": 13, "aces": 14}


@hookimpl
def tablekit_game() -> tk.About:
    return tk.About("go-fish", seats=(2, 3, 4), default_seats=3, rules=__doc__)


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck([card for card in tk.standard_deck() if card.rank in RANKS.values()], "pond")]


@hookimpl
def tablekit_zones() -> list[tk.Zone]:
    return [
        tk.Zone("pond"),
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        tk.Zone("books", per=SEAT, seen_by=EVERYONE, layout=tk.FAN),
    ]


def of_rank(cards: list[Card], rank: str) -> list[Card]:
    # Sorted, since the order in which they were drawn is nobody's business.
    return sorted((card for card in cards if card.rank == RANKS[rank]), key=str)


def deal(table: Table) -> None:
    table.shuffle(table["pond"])
    table.deal(table["pond"], table.every("hand"), 3)


@action(other=tk.OtherSeat(), rank=tk.OneOf(list(RANKS)), says="{seat} asked {other} for {rank}")
def ask(table: Table, seat: int, other: int, rank: str) -> None:
    """Ask a player for all their cards of a rank."""
    if catch := of_rank(table["hand", other], rank):
        table.move(catch, table["hand", seat], face_up=True)
    else:
        table.announce("{seat} went fishing", seat=seat)
        table.draw(table["pond"], table["hand", seat])
        table.pass_turn()
    lay_books(table, seat)


def lay_books(table: Table, seat: int) -> None:
    for rank in RANKS:
        if len(book := of_rank(table["hand", seat], rank)) == 4:
            table.move(book, table["books", seat])
            table.announce("{seat} laid down the {rank}", seat=seat, rank=rank)
            table.score(seat, 1)


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [tk.Step(deal), tk.Phase("play", [ask])]


@rule(ask, "you can ask only for a rank that you hold")
def holds_one(table: Table, seat: int, other: int, rank: str) -> bool:
    return bool(of_rank(table["hand", seat], rank))


def outcome(table: Table) -> tk.Result | None:
    return None if table["pond"] and all(table.every("hand")) else table.best()


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
