"""Goofspiel: sealed bids for thirteen prizes."""

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, CardIn, Table, action, hookimpl
from tablekit_classics.goofspiel.about import ABOUT


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    numbers = [Card(str(number), number=number) for number in range(1, 14)]
    return [tk.Deck(numbers, "hand"), tk.Deck(numbers, "prizes")]


@hookimpl
def tablekit_zones() -> list[tk.Zone]:
    return [
        tk.Zone("prizes"),
        tk.Zone("prize", seen_by=EVERYONE),
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        tk.Zone("bid", per=SEAT, seen_by=OWNER),
        tk.Zone("spent", per=SEAT, seen_by=EVERYONE, layout=tk.FAN),
        tk.Zone("gone", seen_by=EVERYONE, layout=tk.FAN, label="past prizes"),
    ]


def shuffle(table: Table) -> None:
    table.shuffle(table["prizes"])


def offer(table: Table) -> None:
    (prize,) = table.draw(table["prizes"], table["prize"])
    table.announce("A prize of {prize} came up", prize=prize)


@action(card=CardIn("hand"), says="{seat} bid {card}")
def bid(table: Table, seat: int, card: Card) -> None:
    """Bid a card for the prize."""
    table.move(card, table["bid", seat])


def award(table: Table) -> None:
    prize, bids = table["prize"][0], table.every("bid")
    numbers = [card.number for (card,) in bids]
    if numbers.count(highest := max(numbers)) == 1:
        winner = numbers.index(highest)
        table.compare(bids, "The bids for {prize}: {seat} won it", prize=prize, seat=winner)
        table.score(winner, prize.number)
    else:
        table.compare(bids, "The bids for {prize} tied, so it was thrown away", prize=prize)
    table.pause()
    table.move(prize, table["gone"])
    for seat in table.seats:
        table.move(bids[seat], table["spent", seat])


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(shuffle),
        tk.Step(offer),
        tk.Phase("bid", [bid], who=EVERYONE),
        tk.Step(award, then="offer"),
    ]


def outcome(table: Table) -> tk.Result | None:
    if len(table["gone"]) < 13:
        return None
    return table.best(share=len(set(table.scores)) > 1)


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
