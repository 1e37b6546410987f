"""A game that no table was designed for, with [bold]markup[/] in its rules, [/nonsense]."""

import attrs

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, CardIn, Table, action, hookimpl, rule

NASTY = "[red]x[/] [@click=app.quit]y \x1b[2J"


@attrs.frozen
class Options:
    cards: int = tk.option(4, "the cards in a hand", low=1, high=400)
    broken: str = tk.option("", "the part that raises")


@hookimpl
def tablekit_game() -> tk.About:
    title = "[/]Odd[b]ities"
    return tk.About("oddities", title=title, seats=2, options=Options, rules=__doc__)


@hookimpl
def tablekit_decks(options: Options) -> list[tk.Deck]:
    hand = [Card(f"c{n}", text=NASTY if n == 1 else None) for n in range(1, options.cards + 1)]
    heap = [Card("buried"), Card("uppermost", text="A long story. " * 6 + "The end.")]
    return [tk.Deck(hand, "hand"), tk.Deck(heap, "heap"), tk.Deck([Card("stashed")], "stash")]


@hookimpl
def tablekit_zones() -> list[tk.Zone]:
    return [
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        tk.Zone("heap", seen_by=EVERYONE),
        tk.Zone("stash", seen_by=EVERYONE, shown=False),
        tk.Zone("gone", seen_by=EVERYONE),
    ]


def end_turn(table: Table, seat: int) -> None:
    if table.options.broken == f"move {seat}":
        raise ValueError("the cards caught fire")
    table.pass_turn()


@action(card=CardIn("hand", "heap", "stash"))
def burn(table: Table, seat: int, card: Card) -> None:
    """Burn a card."""
    table.move(card, table["gone"])
    end_turn(table, seat)


@action(card=CardIn("hand"))
def bury(table: Table, seat: int, card: Card) -> None:
    """Bury a card."""
    table.move(card, table["gone"])
    end_turn(table, seat)


@action(number=tk.Number(-5, 250))
def call(table: Table, seat: int, number: int) -> None:
    """Call a number."""
    end_turn(table, seat)


@rule([burn, bury, call], "nothing is allowed")
def anything(table: Table, seat: int) -> bool:
    return table.options.broken != "stuck" or seat == 1 or not table["gone"]


def ask(view: tk.View) -> str:
    if view.game.options.broken == "prompt" and view.zones["gone"]:
        raise ValueError("lost for words")
    return "Do [i]something[/i]."


@hookimpl
def tablekit_phases() -> list[tk.Phase]:
    return [tk.Phase("play", [burn, bury, call], prompt=ask)]


@hookimpl
def tablekit_rules(options: Options) -> list[tk.Rule]:
    return [anything]


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return lambda table: table.best() if len(table["gone"]) == 4 else None
