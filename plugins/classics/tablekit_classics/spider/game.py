"""Spider: build eight runs from king to ace, each in one suit, in ten columns."""

from collections.abc import Sequence

import tablekit as tk
from tablekit import EVERYONE, Card, CardIn, Table, action, hookimpl, rule
from tablekit_classics.spider.about import ABOUT, Options
from tablekit_classics.spider.solving import COLUMNS, DEALT, WHOLE_RUN, way_to_win

RUNS, MOST_IDLE = 8, 200


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks(options: Options) -> list[tk.Deck]:
    cards = [card for card in tk.low_ace_deck() if card.suit in "SHCD"[: options.suits]]
    return [tk.Deck(cards * (RUNS // options.suits), "stock")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("stock"),
        tk.Zone("home", seen_by=EVERYONE, label="finished"),
        tk.Zone("column", slots=COLUMNS, layout=tk.ROW),
        tk.Counter("idle", shown=False),
    ]


def set_up(table: Table[Options]) -> None:
    table.shuffle(stock := table["stock"])
    if table.options.winnable:
        while not (win := way_to_win(stock)):
            table.shuffle(stock)
        table.move(win.stock, stock)
    for column, size in zip(table.every("column"), DEALT, strict=True):
        table.draw(stock, column, size)
    table.reveal(tops := [column[-1] for column in table.every("column")])
    table.announce("The columns showed {cards}", cards=tops)
    table.scores[0] = 500


@action(card=CardIn("column"), column=tk.SlotOf("column"))
def move(table: Table, seat: int, card: Card, column: int) -> None:
    """Move a card or a run to a column."""
    tk.move_run(table, card, table["column", column])
    table.scores[seat] -= 1
    table.counters["idle"] += 1


@action()
def deal(table: Table, seat: int) -> None:
    """Deal a card to every column."""
    for column in table.every("column"):
        table.draw(table["stock"], column, face_up=True)
    table.announce("{seat} dealt {cards}", seat=seat, cards=[c[-1] for c in table.every("column")])
    table.scores[seat] -= 1
    table.counters.reset("idle")


def run_on(table: Table, column: tk.Pile) -> list[Card]:
    """The cards at the end of a column that are face up, and run down in one suit."""
    run = column[-1:]
    for card in reversed(column[:-1]):
        if not (table.sees(0, card) and (card.suit, card.rank) == (run[0].suit, run[0].rank + 1)):
            break
        run.insert(0, card)
    return run


def tidy(table: Table) -> None:
    for column in table.every("column"):
        if len(column) >= WHOLE_RUN and len(run := run_on(table, column)) == WHOLE_RUN:
            number = len(table["home"]) // WHOLE_RUN + 1
            table.move(run[::-1], table["home"])
            rows = [tk.Row(run, "100 points", large=True)]
            table.show("Run {number} of {runs} was finished", rows, number=number, runs=RUNS)
            table.scores[0] += 100
            table.counters.reset("idle")
        if column and not table.sees(0, column[-1]):
            table.reveal(column[-1])
            table.announce("{card} was turned up", card=column[-1])
            table.counters.reset("idle")


def play_or_lose(table: Table) -> str:
    goes_on = table.counters["idle"] < MOST_IDLE and table.can_play(0, deal, move)
    return "play" if goes_on else "lose"


def lose(table: Table) -> None:
    """The match ends here."""


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(set_up),
        tk.Step(tidy, then=play_or_lose),
        tk.Phase("play", [move, deal], then="tidy", prompt="Move a card, or deal."),
        tk.Step(lose),
    ]


@rule(move, "only a run in one suit moves together", narrows=True)
def heads_a_run(table: Table, seat: int, cards: Sequence[Card]) -> list[Card]:
    heads = {card for column in table.every("column") for card in run_on(table, column)}
    return [card for card in cards if card in heads]


@rule(move, "it must go on the next rank up, or in an empty column", narrows=True)
def fits(table: Table, seat: int, card: Card, columns: Sequence[int]) -> list[int]:
    piles, wanted = table.every("column"), card.rank + 1
    return [each for each in columns if not piles[each - 1] or piles[each - 1][-1].rank == wanted]


@rule(move, "those cards have a column to themselves already")
def worth_moving(table: Table, seat: int, card: Card, column: int) -> bool:
    return bool(table["column", column]) or table.pile_of(card)[0] is not card


@rule(deal, "the stock is empty")
def has_stock(table: Table, seat: int) -> bool:
    return bool(table["stock"])


@rule(deal, "first put a card in every empty column")
def has_no_space(table: Table, seat: int) -> bool:
    return all(columns := table.every("column")) or sum(map(len, columns)) < COLUMNS


def outcome(table: Table) -> tk.Result | None:
    if len(table["home"]) == RUNS * WHOLE_RUN:
        return tk.Result([0]).because("All eight runs were finished")
    if table.phase != "lose":
        return None
    if table.counters["idle"] < MOST_IDLE:
        return tk.Result([]).because("There was no move left")
    return tk.Result([]).because("{count} moves had got no further", count=MOST_IDLE)


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
