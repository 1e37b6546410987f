"""Crazy Eights: be the first to play all your cards."""

from collections.abc import Sequence

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, CardIn, Table, action, hookimpl, rule
from tablekit_classics.crazy_eights.about import ABOUT

MOST_DRAWS = 5
MISMATCH = "it must match the rank or the suit, or be an eight. On an eight, play the suit named"
POINTS = {8: 50, 11: 10, 12: 10, 13: 10, 14: 1}  # The other ranks count as themselves.


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck(tk.standard_deck(), "stock")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("stock"),
        tk.Zone("discard", seen_by=EVERYONE),
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        tk.Counter("suit", None, label="suit named"),
        tk.Counter("drawn", shown=False),
        tk.Counter("passes", shown=False),
    ]


def deal(table: Table) -> None:
    stock, discard = table["stock"], table["discard"]
    table.shuffle(stock)
    table.deal(stock, table.every("hand"), 7 if len(table.seats) == 2 else 5)
    while table.draw(stock, discard)[0].rank == 8:
        table.move(discard, stock)
        table.shuffle(stock)


@action(card=CardIn("hand"), says="{seat} played {card}")
def play(table: Table, seat: int, card: Card) -> None:
    """Play a card."""
    table.move(card, table["discard"])
    table.counters.reset("suit", "drawn", "passes")
    if card.rank != 8:
        table.pass_turn()


@action(again=True, says="{seat} drew a card")
def draw(table: Table, seat: int) -> None:
    """Draw a card."""
    table.draw(table["stock"], table["hand", seat])
    table.counters["drawn"] += 1


@action("pass", says="{seat} passed")
def pass_(table: Table, seat: int) -> None:
    """Pass."""
    table.counters.reset("drawn")
    if not table["stock"]:
        table.counters["passes"] += 1
    table.pass_turn()


@action("suit", suit=tk.OneOf(tk.SUITS), says="{seat} named {suit}")
def name_suit(table: Table, seat: int, suit: str) -> None:
    """Name the suit to be played next."""
    table.counters["suit"] = suit
    table.pass_turn()


def what_follows(table: Table) -> str:
    if not all(table.every("hand")) or table.counters["passes"] > len(table.seats):
        return "count"
    return "name" if table["discard"][-1].rank == 8 and not table.counters["suit"] else "play"


def count(table: Table) -> None:
    table.scores = tuple(map(points_in, hands := table.every("hand")))
    for hand in hands:
        table.reveal(hand)
    rows = (tk.Row(hand, f"{points_in(hand)} points", seat=hand.owner) for hand in hands if hand)
    table.show("The cards left were counted", rows)


def points_in(hand: Sequence[Card]) -> int:
    return sum(POINTS.get(card.rank, card.rank) for card in hand)


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(deal),
        tk.Phase("play", [play, draw, pass_], then=what_follows),
        tk.Phase("name", [name_suit], then="play"),
        tk.Step(count),
    ]


@rule(play, MISMATCH, narrows=True)
def matches(table: Table, seat: int, cards: Sequence[Card]) -> list[Card]:
    top = table["discard"][-1]
    suit, ranks, playable = table.counters["suit"] or top.suit, (top.rank, 8), []
    for card in cards:
        if card.suit == suit or card.rank in ranks:
            playable.append(card)
    return playable


@rule(draw, "you can draw at most five cards a turn, while the stock lasts")
def may_draw(table: Table, seat: int) -> bool:
    return len(table["stock"]) > 0 and table.counters["drawn"] != MOST_DRAWS


@rule(pass_, "you can pass only after five draws, or when the stock is empty")
def may_pass(table: Table, seat: int) -> bool:
    return not table["stock"] or table.counters["drawn"] == MOST_DRAWS


def outcome(table: Table) -> tk.Result | None:
    if table.phase != "count":
        return None
    if out := [seat for seat in table.seats if not table["hand", seat]]:
        return table.best().because("{seat} had no cards left", seat=out[0])
    return table.best().because("Nobody could play, so the lowest count won")


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
