"""FreeCell: build each suit from ace to king, with every card showing and four cells to help."""

from collections.abc import Sequence
from itertools import pairwise

import tablekit as tk
from tablekit import EVERYONE, Card, CardIn, Table, action, hookimpl, rule
from tablekit_classics.freecell.about import ABOUT, Options
from tablekit_classics.freecell.solving import way_to_win

MOST_IDLE = 200


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck(tk.low_ace_deck(), "deck")]


@hookimpl
def tablekit_zones(options: Options) -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("deck", seen_by=EVERYONE, shown=False),
        tk.Zone("cell", slots=options.cells, seen_by=EVERYONE),
        tk.Zone("foundation", slots=4, seen_by=EVERYONE),
        tk.Zone("column", slots=8, seen_by=EVERYONE, layout=tk.ROW),
        tk.Counter("idle", shown=False),
    ]


def deal(table: Table[Options]) -> None:
    table.announce("The cards were dealt face up")
    table.shuffle(table["deck"])
    while table.options.winnable and not way_to_win(tuple(table["deck"]), table.options.cells):
        table.shuffle(table["deck"])
    table.deal(table["deck"], table.every("column"))


@action(card=CardIn("cell", "column"), column=tk.SlotOf("column"))
def move(table: Table, seat: int, card: Card, column: int) -> None:
    """Move a card or a run to a column."""
    tk.move_run(table, card, table["column", column])


@action(card=CardIn("column", top=True), says="{seat} parked {card}")
def park(table: Table, seat: int, card: Card) -> None:
    """Park a card in a free cell."""
    table.move(card, empty(table, "cell")[0])


@action(card=CardIn("cell", "column", top=True), says="{seat} sent {card} home")
def home(table: Table, seat: int, card: Card) -> None:
    """Send a card home."""
    table.move(card, tk.foundation_of(table, card))


def empty(table: Table, zone: str) -> list[tk.Pile]:
    return [pile for pile in table.every(zone) if not pile]


def in_play(table: Table) -> list[tk.Pile]:
    return [pile for pile in (*table.every("cell"), *table.every("column")) if pile]


def is_spare(table: Table, card: Card) -> bool:
    """Whether a card can go home, and no card but an ace is left that could be built on it."""
    left = (other for pile in in_play(table) for other in pile if other.rank > 1)
    return tk.can_go_home(table, card) and not any(tk.builds_on(other, card) for other in left)


def is_solved(table: Table) -> bool:
    return all(low.rank <= high.rank for pile in in_play(table) for high, low in pairwise(pile))


def tidy(table: Table[Options]) -> None:
    gone: list[Card] = []
    while table.options.auto or is_solved(table):
        if not (spare := [pile[-1] for pile in in_play(table) if is_spare(table, pile[-1])]):
            break
        table.move(spare[0], tk.foundation_of(table, spare[0]))
        gone.append(spare[0])
    if gone:
        table.announce("{cards} went home", cards=gone if in_play(table) else "The rest")
    at_home = sum(map(len, table.every("foundation")))
    table.counters["idle"] = 0 if at_home > table.scores[0] else table.counters["idle"] + 1
    table.scores = (at_home,)


def play_or_lose(table: Table) -> str:
    goes_on = table.counters["idle"] < MOST_IDLE and table.can_play(0, park, home, move)
    return "play" if goes_on else "lose"


def lose(table: Table) -> None:
    """The match ends here."""


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(deal),
        tk.Step(tidy, then=play_or_lose),
        tk.Phase("play", [move, park, home], then="tidy", prompt="Move a card, or park one."),
        tk.Step(lose),
    ]


@rule(move, "the cards on it must run down in alternate colours", narrows=True)
def heads_a_run(table: Table, seat: int, cards: Sequence[Card]) -> list[Card]:
    heads = set()
    for pile in in_play(table):
        at = len(pile) - 1
        while at and tk.builds_on(pile[at], pile[at - 1]):
            at -= 1
        heads.update(pile[at:])
    return [card for card in cards if card in heads]


@rule(move, "it must go on the next rank up in the other colour, or in a space")
def fits(table: Table, seat: int, card: Card, column: int) -> bool:
    under = table["column", column].top
    return not under or tk.builds_on(card, under)


@rule(move, "there are too few free cells and spaces to move so many cards")
def has_room(table: Table, seat: int, card: Card, column: int) -> bool:
    spaces = sum(pile.slot != column for pile in empty(table, "column"))
    return len(tk.run_from(table, card)) <= (len(empty(table, "cell")) + 1) << spaces


@rule(park, "every cell is full")
def has_a_cell(table: Table, seat: int) -> bool:
    return bool(empty(table, "cell"))


@rule(home, "each suit goes home in order, from the ace")
def in_order(table: Table, seat: int, card: Card) -> bool:
    return tk.can_go_home(table, card)


def outcome(table: Table) -> tk.Result | None:
    if table.scores[0] == 52:
        return tk.Result([0]).because("Every card went home")
    if table.phase != "lose":
        return None
    if table.counters["idle"] < MOST_IDLE:
        return tk.Result([]).because("There was no move left")
    return tk.Result([]).because("No card had gone home in {count} moves", count=MOST_IDLE)


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
