"""Wreckers: hidden roles. A few know each other, all vote, and a crew acts in secret."""

from collections.abc import Iterator, Mapping

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, Table, View, action, hookimpl, rule
from tablekit_originals.wreckers.about import ABOUT

KEEPER = Card("Keeper", emoji="🧭", colour="#3b82f6", text="Keep the lamp lit.")
WRECKER = Card("Wrecker", emoji="🦑", colour="#e5484d", text="Put the lamp out.")
BRIGHT = Card("Bright", emoji="💡", colour="#b08900")
DARK = Card("Dark", emoji="🌑", colour="#9d5ce6")
CREWS = {5: (2, 3, 2, 3, 3), 6: (2, 3, 4, 3, 4), 7: (2, 3, 3, 4, 4)}
LARGE_CREWS = (3, 4, 4, 5, 5)
NIGHTS, TO_WIN, MOST_REFUSALS = 5, 3, 5


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks(seats: int) -> list[tk.Deck]:
    wreckers = (seats + 2) // 3
    roles = [WRECKER] * wreckers + [KEEPER] * (seats - wreckers)
    return [tk.Deck(roles, "roles"), tk.Deck([BRIGHT, DARK] * TO_WIN, "box")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("roles", shown=False),
        tk.Zone("box", seen_by=EVERYONE, shown=False),
        tk.Zone("nights", slots=NIGHTS, seen_by=EVERYONE),
        tk.Zone("role", per=SEAT, seen_by=OWNER),
        tk.Counter("captain", 0, holds=SEAT),
        tk.Counter("refusals", label="crews turned down"),
        tk.Counter("crew", False, per=SEAT),
        tk.Counter("voted", None, per=SEAT),
    ]


def nights(table: Table | View) -> list[str]:
    return [card.name for night in table.every("nights") for card in night if card]


def crew(table: Table | View) -> list[int]:
    return [seat for seat, is_going in enumerate(table.counters.every("crew")) if is_going]


def crew_size(table: Table | View) -> int:
    return CREWS.get(len(table.every("role")), LARGE_CREWS)[len(nights(table))]


def enough_to_douse(table: Table | View) -> int:
    return 2 if len(nights(table)) == 3 and len(table.every("role")) >= 7 else 1


def deal(table: Table) -> None:
    table.shuffle(table["roles"])
    table.deal(table["roles"], table.every("role"), 1)
    wreckers = table.side("wreckers")
    for seat in wreckers:
        others = [other for other in wreckers if other != seat]
        table.reveal(table["role", seat], to=others, unnoticed=True)


@action(other=tk.OtherSeat(or_own=True), again=True, says="{seat} chose {other}")
def choose(table: Table, seat: int, other: int) -> None:
    """Put a player on tonight's crew."""
    table.counters["crew", other] = True


@rule(choose, "they are on the crew already")
def is_new(table: Table, seat: int, other: int) -> bool:
    return not table.counters["crew", other]


def is_full(table: Table, seat: int) -> bool:
    return len(crew(table)) == crew_size(table)


@action(says="{seat} voted aye")
def aye(table: Table, seat: int) -> None:
    """Send this crew."""


@action(says="{seat} voted nay")
def nay(table: Table, seat: int) -> None:
    """Turn this crew down."""


async def vote(table: Table) -> None:
    table.counters.reset("voted")
    votes = await table.ask_each(table.seats, [aye, nay], prompt="Shall this crew go?")
    for seat, answer in votes.items():
        table.counters["voted", seat] = answer.action
    ayes = table.counters.every("voted").count("aye")
    is_sent = 2 * ayes > len(table.seats)
    table.counters["refusals"] = 0 if is_sent else table.counters["refusals"] + 1
    text = "The crew went up" if is_sent else "The crew was turned down"
    table.show(
        text + ": {ayes} for, {nays} against", ballots(votes), ayes=ayes, nays=len(votes) - ayes
    )


def ballots(votes: Mapping[int, tk.Answer]) -> Iterator[tk.Row]:
    for seat, answer in votes.items():
        yield tk.Row(words="👍 aye" if answer.action == aye else "👎 nay", seat=seat)


@action(says="{seat} tended the lamp")
def tend(table: Table, seat: int) -> None:
    """Keep the lamp lit."""


@action(says="{seat} doused the lamp")
def douse(table: Table, seat: int) -> None:
    """Put the lamp out."""


@rule(douse, "a keeper must tend the lamp")
def is_a_wrecker(table: Table, seat: int) -> bool:
    return seat in table.side("wreckers")


async def night(table: Table) -> None:
    deeds = await table.ask_each(crew(table), [tend, douse], prompt="You are at the lamp.")
    doused = sum(deed.action == douse for deed in deeds.values())
    table.affirm([table["role", seat] for seat in deeds], at_least=doused, name="Wrecker")
    name, number = "Dark" if doused >= enough_to_douse(table) else "Bright", len(nights(table)) + 1
    table.move(next(card for card in table["box"] if card.name == name), table["nights", number])
    lamps = tk.Row(["Bright"] * (len(deeds) - doused) + ["Dark"] * doused, large=True)
    text = "Night {number} was {how}: {doused} of the crew doused the lamp"
    table.show(text, [lamps], number=number, how=name.lower(), doused=doused or "none")


def winning_side(table: Table) -> tuple[str, str] | None:
    """Who has won, if anyone has, and why."""
    if table.counters["refusals"] == MOST_REFUSALS:
        return "wreckers", "Five crews in a row were turned down"
    if nights(table).count("Dark") == TO_WIN:
        return "wreckers", "Three nights were dark"
    return (
        ("keepers", "Three nights were bright") if nights(table).count("Bright") == TO_WIN else None
    )


def hand_on(table: Table) -> None:
    table.counters.reset("crew")
    table.pass_turn()
    table.counters["captain"] = table.turn


def unmask(table: Table) -> None:
    for role in table.every("role"):
        table.reveal(role)
    rows = (tk.Row(role, role[0].name, seat=role.owner) for role in table.every("role"))
    table.show("Everyone's role was shown", rows)


def ask_to_choose(view: View) -> str:
    return f"Choose a crew of {crew_size(view)}."


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(deal),
        tk.Phase("choose", [choose], until=is_full, prompt=ask_to_choose),
        tk.Step(vote, then=lambda table: "hand_on" if table.counters["refusals"] else "night"),
        tk.Step(night),
        tk.Step(hand_on, then=lambda table: "unmask" if winning_side(table) else "choose"),
        tk.Step(unmask),
    ]


def outcome(table: Table) -> tk.Result | None:
    if table.phase != "unmask" or not (won := winning_side(table)):
        return None
    side, why = won
    return tk.Result(table.side(side)).because(why)


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
