"""Draw cards in turn. Whoever draws the Bomb hides it again, but the second time they are out."""

import tablekit as tk
from tablekit import EVERYONE, SEAT, Card, Table, action, hookimpl, rule

DUDS = 11


@hookimpl
def tablekit_game() -> tk.About:
    return tk.About("bomb", seats=2, rules=__doc__)


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck([Card("Bomb", emoji="💣"), *[Card("Dud")] * DUDS], "deck")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("deck"),
        tk.Zone("drawn", seen_by=EVERYONE),
        tk.Counter("lives", 2, per=SEAT),
        tk.Counter("vetoes", 1, per=SEAT),
    ]


def shuffle(table: Table) -> None:
    table.shuffle(table["deck"])


@action(depth=tk.Number(0, DUDS), secret=True, says="{seat} hid the Bomb under {depth}")
def hide(table: Table, seat: int, depth: int) -> None:
    """Put the Bomb back, under so many cards."""
    table.insert(table.card("Bomb"), table["deck"], depth=depth)


@action(says="{seat} drew")
async def draw(table: Table, seat: int) -> None:
    """Draw a card."""
    (card,) = table.draw(table["deck"], table["drawn"])
    if card.name == "Bomb":
        table.counters["lives", seat] -= 1
        if table.counters["lives", seat]:
            await table.ask(seat, hide)
    table.pass_turn()


@action(says="{seat} said no")
def veto(table: Table, seat: int) -> None:
    """Cancel what was just said."""
    table.counters["vetoes", seat] -= 1


async def stands(table: Table, seat: int) -> bool:
    answer = await table.ask(table.seating.opponents(seat), veto, optional=True)
    return not answer or not await stands(table, answer.seat)


@action(says="{seat} asked for a shuffle")
async def mix(table: Table, seat: int) -> None:
    """Shuffle the deck before you draw, unless someone says no."""
    if await stands(table, seat):
        shuffle(table)


@rule(veto, "you have used your veto")
def has_a_veto(table: Table, seat: int) -> bool:
    return bool(table.counters["vetoes", seat])


@action(says="{seat} left the deck alone")
def leave(table: Table, seat: int) -> None:
    """Leave the deck as it is."""


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(shuffle),
        tk.Phase("prepare", [mix, leave]),
        tk.Phase("draw", [draw], then="prepare"),
    ]


def outcome(table: Table) -> tk.Result | None:
    lives = table.counters.every("lives")
    return None if all(lives) else table.best(lives)


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
