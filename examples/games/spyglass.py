"""Everyone has three cards face down, unseen. On your turn, peek at any card, or swap one of yours
for another player's; both go to the end of their new rows. After twelve turns the highest row wins.
"""

import tablekit as tk
from tablekit import SEAT, Card, PositionIn, Table, action, hookimpl


@hookimpl
def tablekit_game() -> tk.About:
    return tk.About("spyglass", seats=(2, 3, 4), rules=__doc__)


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck([Card(str(n), number=n) for n in range(1, 16)], "deck")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("deck", shown=False),
        tk.Zone("row", per=SEAT, layout=tk.ROW),
        tk.Counter("turns_left", 12),
    ]


def deal(table: Table) -> None:
    table.shuffle(table["deck"])
    table.deal(table["deck"], table.every("row"), 3)


@action(
    other=tk.OtherSeat(or_own=True),
    position=PositionIn("row", of="other"),
    says="{seat} peeked at card {position} of {other}",
)
def peek(table: Table, seat: int, other: int, position: int) -> None:
    """Look at a card."""
    table.reveal(table["row", other][position - 1], to=seat)


@action(
    mine=PositionIn("row"),
    other=tk.OtherSeat(),
    theirs=PositionIn("row", of="other"),
    says="{seat} gave card {mine} to {other}, for card {theirs}",
)
def swap(table: Table, seat: int, mine: int, other: int, theirs: int) -> None:
    """Swap one of your cards for another player's."""
    given, taken = table["row", seat][mine - 1], table["row", other][theirs - 1]
    table.move(given, table["row", other])
    table.move(taken, table["row", seat])


def end_turn(table: Table) -> None:
    table.counters["turns_left"] -= 1
    table.pass_turn()
    if not table.counters["turns_left"]:
        table.compare(table.every("row"), "The rows were turned up")
        for seat in table.seats:
            table.score(seat, sum(card.number for card in table["row", seat]))


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [tk.Step(deal), tk.Phase("play", [peek, swap]), tk.Step(end_turn, then="play")]


def outcome(table: Table) -> tk.Result | None:
    return None if table.counters["turns_left"] else table.best()


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
