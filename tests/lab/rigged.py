"""Each seat plays one of its two cards. Options say who then wins, and what goes wrong."""

import os
from typing import Literal

import attrs

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, Table, action, hookimpl, rule


@attrs.frozen
class Options:
    winner: Literal["luck", "first", "last-seat", "ace", "nobody"] = "luck"
    fault: Literal["none", "raise", "set-up", "endless", "loop", "crash", "chatter"] = "none"
    one_in: int = tk.option(4, "how rarely the fault strikes")
    ace: str = tk.option("Ace", "the name of the card that may decide it")
    rounds: int = 1


@hookimpl
def tablekit_game() -> tk.About:
    return tk.About("rigged", seats=(2, 3, 4), options=Options)


@hookimpl
def tablekit_decks(options: Options) -> list[tk.Deck]:
    return [tk.Deck([Card(name) for name in (options.ace, *"BCDEFGH")], "deck")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("deck"),
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        tk.Zone("shown", per=SEAT, seen_by=EVERYONE),
        *(tk.Counter(name) for name in ("first", "lucky", "doomed", "made")),
    ]


def deal(table: Table) -> None:
    table.shuffle(table["deck"])
    table.deal(table["deck"], table.every("hand"), 2)
    table.turn = table.counters["first"] = table.roll(len(table.seats)) - 1
    table.counters["lucky"] = table.roll(len(table.seats)) - 1
    table.counters["doomed"] = table.roll(table.options.one_in) == 1
    if strikes(table, "set-up"):
        raise ValueError("a bad deal")
    if table.options.fault == "chatter":
        print("dealt", flush=True)


def strikes(table: Table, fault: str) -> bool:
    return table.options.fault == fault and table.counters["doomed"]


@action(card=tk.CardIn("hand"))
def show(table: Table, seat: int, card: Card) -> None:
    if strikes(table, "raise") and table.counters["made"]:
        raise ValueError(f"seat {seat} dropped {card}")
    if strikes(table, "crash"):
        os._exit(3)
    while strikes(table, "loop"):
        continue
    table.move(table["shown", seat], table["hand", seat])
    table.move(card, table["shown", seat])
    table.counters["made"] += 1
    table.pass_turn()


@action()
def cheat(table: Table, seat: int) -> None: ...


@rule(cheat, "nobody may")
def never(table: Table, seat: int) -> bool:
    return False


@hookimpl
def tablekit_rules() -> list[tk.Rule]:
    return [never]


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [tk.Step(deal), tk.Phase("show", [show, cheat])]


def outcome(table: Table) -> tk.Result | None:
    options, counters = table.options, table.counters
    if counters["made"] < len(table.seats) * options.rounds or strikes(table, "endless"):
        return None
    aces = [seat for seat in table.seats if table["shown", seat][0].name == options.ace]
    winners = {
        "luck": [counters["lucky"]],
        "first": [counters["first"]],
        "last-seat": [table.seats[-1]],
        "ace": aces or [counters["lucky"]],
        "nobody": [],
    }[options.winner]
    return tk.Result(winners, [3 if seat in winners else -1 for seat in table.seats])


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
