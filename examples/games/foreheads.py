"""There are three each of 1 to 5, and you see every hand but your own. On your turn, guess the
number of one of your cards and turn it over. Each right guess is a point.
"""

import tablekit as tk
from tablekit import EVERYONE, OTHERS, SEAT, Card, Table, action, hookimpl


@hookimpl
def tablekit_game() -> tk.About:
    return tk.About("foreheads", seats=(2, 3, 4), default_seats=3, rules=__doc__)


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck([Card(str(n), number=n) for n in range(1, 6)] * 3, "deck")]


@hookimpl
def tablekit_zones() -> list[tk.Zone]:
    return [
        tk.Zone("deck"),
        tk.Zone("hand", per=SEAT, seen_by=OTHERS),
        tk.Zone("guessed", seen_by=EVERYONE, layout=tk.FAN),
    ]


def deal(table: Table) -> None:
    table.shuffle(table["deck"])
    table.deal(table["deck"], table.every("hand"), 12 // len(table.seats))


@action(
    position=tk.PositionIn("hand"),
    number=tk.Number(1, 5),
    says="{seat} guessed that card {position} was a {number}",
)
def guess(table: Table, seat: int, position: int, number: int) -> None:
    """Guess the number of one of your cards."""
    card = table["hand", seat][position - 1]
    table.move(card, table["guessed"])
    table.announce("It was a {card}", card=card)
    if card.number == number:
        table.score(seat, 1)
    table.pass_turn()


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [tk.Step(deal), tk.Phase("play", [guess])]


def outcome(table: Table) -> tk.Result | None:
    return None if any(table.every("hand")) else table.best()


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
