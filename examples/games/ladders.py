"""Together, play the cards 1 to 24 onto three ladders, each of which only goes up. You may drop a
card instead, but the eighth drop loses the game for everyone. Do not say what you hold.
"""

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, CardIn, Table, action, hookimpl, rule

FATAL_DROP = 8


@hookimpl
def tablekit_game() -> tk.About:
    return tk.About("ladders", seats=(2, 3, 4), cooperative=True, rules=__doc__)


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck([Card(str(n), number=n) for n in range(1, 25)], "deck")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("deck"),
        tk.Zone("ladder", slots=3, seen_by=EVERYONE),
        tk.Zone("dropped", seen_by=EVERYONE, layout=tk.FAN),
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        tk.Counter("drops", track=range(FATAL_DROP)),
    ]


def deal(table: Table) -> None:
    table.shuffle(table["deck"])
    table.deal(table["deck"], table.every("hand"), 3)


@action(
    card=CardIn("hand"), ladder=tk.SlotOf("ladder"), says="{seat} put {card} on ladder {ladder}"
)
def climb(table: Table, seat: int, card: Card, ladder: int) -> None:
    """Put a card on a ladder."""
    table.move(card, table["ladder", ladder])


@action(card=CardIn("hand"), says="{seat} dropped {card}")
def drop(table: Table, seat: int, card: Card) -> None:
    """Give up on a card."""
    table.move(card, table["dropped"])
    table.counters["drops"] += 1


def end_turn(table: Table) -> None:
    table.draw(table["deck"], table["hand", table.turn])
    table.pass_turn()


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [tk.Step(deal), tk.Phase("play", [climb, drop]), tk.Step(end_turn, then="play")]


@rule(climb, "a ladder only goes up")
def goes_up(table: Table, seat: int, card: Card, ladder: int) -> bool:
    top = table["ladder", ladder].top
    return top is None or card.number > top.number


def outcome(table: Table) -> tk.Result | None:
    if table.counters["drops"] == FATAL_DROP:
        return tk.Result(winners=[])
    return None if any(table.every("hand")) else tk.Result(winners=table.seats)


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome


def room_left(table: Table, seat: int) -> float:
    tops = sum(ladder[-1].number for ladder in table.every("ladder") if ladder)
    return 1 - tops / 72 - len(table["dropped"]) / FATAL_DROP


@hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(score=room_left)
