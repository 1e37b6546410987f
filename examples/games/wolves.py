"""Each night the wolves bite someone, and each day the village banishes someone."""

from collections import Counter

import tablekit as tk
from tablekit import OWNER, SEAT, Card, OtherSeat, Table, action, hookimpl


def side_of(table: Table, seat: int) -> str:
    return "wolves" if table["role", seat][0].name == "Wolf" else "village"


@hookimpl
def tablekit_game() -> tk.About:
    return tk.About("wolves", seats=7, rules=__doc__, sides=side_of, secret_sides=True)


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck([Card("Wolf")] * 2 + [Card("Villager")] * 5, into="box")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [tk.Zone("box", shown=False), tk.Zone("role", per=SEAT, seen_by=OWNER)]


def deal(table: Table) -> None:
    table.shuffle(table["box"])
    table.deal(table["box"], table.every("role"))
    for seat in (wolves := table.side("wolves")):
        table.reveal(table["role", seat], to=wolves, unnoticed=True)


@action(other=OtherSeat())
def point(table: Table, seat: int, other: int) -> None:
    """Point at a player."""


def remove(table: Table, answers: list[tk.Answer], says: str) -> None:
    ((seat, _),) = Counter(answer.other for answer in answers).most_common(1)
    table.eliminate(seat, says=says)
    table.reveal(table["role", seat])


async def night(table: Table) -> None:
    pack = table.side("wolves")
    answers = await table.ask_each(
        table.playing,
        point,
        only=lambda seat, other: seat in pack and other not in pack,
        always=True,
        prompt="Wolves, bite someone",
    )
    remove(table, list(answers.values()), "{seat} was eaten")


async def day(table: Table) -> None:
    answers = await table.ask_each(table.playing, point, prompt="Banish someone")
    for seat, answer in answers.items():
        table.announce("{seat} pointed at {other}", seat=seat, other=answer.other)
    remove(table, list(answers.values()), "{seat} was banished")


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [tk.Step(deal), tk.Step(night), tk.Step(day, then="night")]


def outcome(table: Table) -> tk.Result | None:
    wolves = [seat for seat in table.side("wolves") if seat in table.playing]
    if not wolves or 2 * len(wolves) >= len(table.playing):
        return tk.Result(table.side("wolves" if wolves else "village"))
    return None


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
