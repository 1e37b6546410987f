"""Each seat takes three cards from a supply. They score at the end, so one must learn which."""

import attrs

import tablekit as tk
from tablekit import EVERYONE, SEAT, Card, Table, action, hookimpl

MIGHT = {"Dragon": 9, "Knight": 2, "Archer": 2, "Squire": 2, "Leech": -3}


@attrs.frozen
class Options:
    extra: str = tk.option("", "the name of one more card")


@hookimpl
def tablekit_game() -> tk.About:
    return tk.About("market", seats=(2, 3), options=Options)


@hookimpl
def tablekit_decks(options: Options) -> list[tk.Deck]:
    might = {options.extra: 1, **MIGHT} if options.extra else MIGHT
    return [tk.Deck([Card(name, might=n) for name, n in might.items()] * 9, "supply")]


@hookimpl
def tablekit_zones() -> list[tk.Zone]:
    return [tk.Zone("supply", seen_by=EVERYONE), tk.Zone("army", per=SEAT, seen_by=EVERYONE)]


@action(card=tk.CardIn("supply", distinct=False))
def take(table: Table, seat: int, card: Card) -> None:
    table.move(card, table["army", seat])
    table.pass_turn()


def fight(table: Table) -> None:
    for seat in table.seats:
        table.score(seat, sum(card.might for card in table["army", seat]) + table.roll(20))


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    def what_follows(table: Table) -> str:
        return "fight" if len(table.every("army")[-1]) == 3 else "take"

    return [tk.Phase("take", [take], then=what_follows), tk.Step(fight)]


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return lambda table: table.best(share=False) if table.phase == "fight" else None
