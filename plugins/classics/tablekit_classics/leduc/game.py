"""Leduc Poker: one card each, one on the board, and two rounds of betting."""

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Betting, Card, Table, action, hookimpl, rule
from tablekit_classics.leduc.about import ABOUT, Options
from tablekit_classics.leduc.looks import showdown

RANKS = {"J": 11, "Q": 12, "K": 13}
MOST_RAISES = 2


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck([Card(name, rank=rank) for name, rank in RANKS.items()] * 2, "deck")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("deck", shown=False),
        tk.Zone("board", seen_by=EVERYONE),
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        *Betting.counters(),
        *tk.dealer_counters(),
    ]


def deal(table: Table) -> None:
    tk.next_dealer(table)
    table.gather([table["board"], *table.every("hand")], table["deck"])
    table.shuffle(table["deck"])
    table.deal(table["deck"], table.every("hand"), 1)
    Betting(table).ante(1)
    Betting(table).open(table.turn)


def stake(table: Table) -> int:
    return 4 if table["board"] else 2


@action()
def call(table: Table, seat: int) -> None:
    """Match the bet, or check if there is none."""
    Betting(table).call(seat)


@action("raise")
def raise_(table: Table, seat: int) -> None:
    """Bet 2 more, or 4 more once the board is turned."""
    Betting(table).raise_to(seat, table.counters["highest"] + stake(table))


@action()
def fold(table: Table, seat: int) -> None:
    """Give up the pot."""
    Betting(table).fold(seat)


def ask_to_bet(view: "tk.View") -> str:
    short = view.counters["highest"] - (view.counters["bet", view.turn] or 0)
    return f"It is {short} to call." if short else "There is no bet, so a call is a check."


def what_follows(table: Table) -> str:
    betting = Betting(table)
    if not betting.is_over:
        return "bet"
    return "settle" if table["board"] or len(betting.live) == 1 else "turn_up"


def turn_up(table: Table) -> None:
    (card,) = table.draw(table["deck"], table["board"])
    table.announce("The board card was {card}", card=card)
    Betting(table).close()
    Betting(table).open(table.after(table.counters["dealer"]))


def settle(table: Table) -> None:
    betting = Betting(table)
    live, before = betting.live, tuple(table.scores)
    hands = {seat: show(table, seat) for seat in live} if len(live) > 1 else {}
    betting.settle(hands or {live[0]: 0})
    if hands:
        table.show("The showdown", showdown(table, before))
    table.end_hand(sheet=False)


def show(table: Table, seat: int) -> tuple[bool, int]:
    """Turn a seat's card up, and say how strong it is."""
    (card,) = table["hand", seat]
    table.reveal(card)
    return card.rank == table["board"][0].rank, card.rank


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(deal),
        tk.Phase("bet", [call, raise_, fold], then=what_follows, prompt=ask_to_bet),
        tk.Step(turn_up, then="bet"),
        tk.Step(settle, then="deal"),
    ]


@rule(raise_, "a round has at most two raises")
def two_raises(table: Table, seat: int) -> bool:
    return bool(table.counters["highest"] < MOST_RAISES * stake(table))


@rule(fold, "there is no bet, so it costs nothing to call")
def facing_a_bet(table: Table, seat: int) -> bool:
    return Betting(table).to_call(seat) > 0


def outcome(table: Table[Options]) -> tk.Result | None:
    is_over = table.phase == "settle" and table.counters["hand"] == table.options.hands
    return table.best(share=False) if is_over else None


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
