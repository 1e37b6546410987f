"""Klondike: build each suit from ace to king, out of seven columns and a stock."""

from collections.abc import Sequence

import tablekit as tk
from tablekit import EVERYONE, Card, CardIn, Table, action, hookimpl, rule
from tablekit_classics.klondike.about import ABOUT, Options
from tablekit_classics.klondike.solving import way_to_win

KING = 13
MOST_IDLE = 200


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck(tk.low_ace_deck(), "stock")]


@hookimpl
def tablekit_zones(options: Options) -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("stock", refill_from="waste", reshuffle=False),
        tk.Zone("waste", seen_by=EVERYONE, top_only=options.draw),
        tk.Zone("foundation", slots=4, seen_by=EVERYONE, top_only=True),
        tk.Zone("column", slots=7, layout=tk.ROW),
        tk.Counter("pass", 1, label="time through", shown=bool(options.passes)),
        tk.Counter("furthest", shown=False),
        tk.Counter("idle", shown=False),
    ]


def deal(table: Table[Options]) -> None:
    table.shuffle(table["stock"])
    while table.options.winnable and not way_to_win(tuple(table["stock"]), table.options):
        table.shuffle(table["stock"])
    for column in table.every("column"):
        table.draw(table["stock"], column, column.slot)
    table.reveal(tops := [column[-1] for column in table.every("column")])
    table.announce("The columns showed {cards}", cards=tops)


@action()
def draw(table: Table[Options], seat: int) -> None:
    """Draw from the stock."""
    stock, waste = table["stock"], table["waste"]
    if not stock:
        table.counters["pass"] += 1
        table.announce("{seat} turned the waste over", seat=seat)
    cards = table.draw(stock, waste, min(table.options.draw, len(stock or waste)))
    table.announce("{seat} drew {cards}", seat=seat, cards=cards)


@action(card=CardIn("waste", "column", "foundation"), column=tk.SlotOf("column"))
def move(table: Table, seat: int, card: Card, column: int) -> None:
    """Move a card or a run to a column."""
    tk.move_run(table, card, table["column", column])


@action(card=CardIn("waste", "column", top=True), says="{seat} sent {card} home")
def home(table: Table, seat: int, card: Card) -> None:
    """Send a card home."""
    table.move(card, tk.foundation_of(table, card))


def face_down(table: Table) -> list[Card]:
    return [card for column in table.every("column") for card in column if not table.sees(0, card)]


def tidy(table: Table[Options]) -> None:
    for column in table.every("column"):
        if column and not table.sees(0, column[-1]):
            table.reveal(column[-1])
            table.announce("{card} was turned up", card=column[-1])
    down, waiting = face_down(table), [*table["stock"], *table["waste"]]
    if not down and (not waiting or (table.options.draw == 1 and not table.options.passes)):
        finish(table, [card for pile in (waiting, *table.every("column")) for card in pile])
    table.scores = (sum(map(len, table.every("foundation"))),)
    progress = 52 + table.scores[0] - len(down) - len(waiting)
    if progress > table.counters["furthest"]:
        table.counters["furthest"], table.counters["idle"] = progress, 0
    else:
        table.counters["idle"] += 1


def finish(table: Table, cards: Sequence[Card]) -> None:
    table.announce("Nothing stood in the way, so the rest went home")
    table.pause()
    for card in sorted(cards, key=lambda card: (card.suit, card.rank)):
        table.move(card, tk.foundation_of(table, card))


def play_or_lose(table: Table) -> str:
    goes_on = table.counters["idle"] < MOST_IDLE and table.can_play(0, draw, home, move)
    return "play" if goes_on else "lose"


def lose(table: Table) -> None:
    """The match ends here."""


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(deal),
        tk.Step(tidy, then=play_or_lose),
        tk.Phase("play", [draw, move, home], then="tidy", prompt="Move a card, or draw."),
        tk.Step(lose),
    ]


@rule(draw, "there is nothing more to draw")
def may_draw(table: Table[Options], seat: int) -> bool:
    has_more = len(table["waste"]) > table.options.draw
    return bool(table["stock"]) or (has_more and table.counters["pass"] != table.options.passes)


@rule(move, "only the top card of the waste can move")
def uncovered(table: Table, seat: int, card: Card) -> bool:
    return card not in table["waste"][:-1]


@rule(move, "that king has a column to itself already")
def worth_moving(table: Table, seat: int, card: Card) -> bool:
    return card.rank != KING or all(card not in column[:1] for column in table.every("column"))


@rule(move, "it must go on the next rank up in the other colour, or be a king for a space")
def fits(table: Table, seat: int, card: Card, column: int) -> bool:
    under = table["column", column].top
    return tk.builds_on(card, under) if under else card.rank == KING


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
    return tk.Result([]).because("{count} moves had got no further", count=MOST_IDLE)


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
