"""Capture cards from the table that add up to one of yours. Or build: join a card to one on the
table, to take both later with a card of their value. Whoever captures the most cards wins.
"""

from collections.abc import Sequence

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, CardIn, CardsIn, Table, action, hookimpl, rule


@hookimpl
def tablekit_game() -> tk.About:
    return tk.About("builds", seats=2, rules=__doc__)


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck([card for card in tk.low_ace_deck() if card.rank <= 7], "stock")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("stock"),
        tk.Zone("loose", seen_by=EVERYONE, layout=tk.ROW),
        tk.Zone("hand", per=SEAT, seen_by=OWNER, sort="rank"),
        tk.Zone("won", per=SEAT),
        tk.Zone("build", groups=14, seen_by=EVERYONE),
        tk.Counter("value", None, per="build"),
        tk.Counter("builder", None, per="build", holds=SEAT),
    ]


def set_up(table: Table) -> None:
    table.shuffle(table["stock"])
    table.draw(table["stock"], table["loose"], 4)


def deal(table: Table) -> None:
    table.deal(table["stock"], table.every("hand"), 4)


@action(card=CardIn("hand"), onto=CardIn("loose"), says="{seat} built {card} on {onto}")
def build(table: Table, seat: int, card: Card, onto: Card) -> None:
    """Join a card to one on the table."""
    group = table.new_group([onto, card], "build")
    table.counters["value", group.slot] = onto.rank + card.rank
    table.counters["builder", group.slot] = seat
    table.pass_turn()


def whole(table: Table, cards: Sequence[Card]) -> list[Card]:
    """Some loose cards, and all of each build whose top card is among them."""
    builds = [group for group in table.groups("build") if group.top in cards]
    return [card for card in table["loose"] if card in cards] + [c for b in builds for c in b]


@action(card=CardIn("hand"), cards=CardsIn("loose", "build", count=(1, 3), top="build"))
def capture(table: Table, seat: int, card: Card, cards: Sequence[Card]) -> None:
    """Capture loose cards and builds."""
    taken = whole(table, cards)
    table.reveal(card)
    table.announce("{seat} captured {cards} with {card}", seat=seat, cards=taken, card=card)
    table.move([card, *taken], table["won", seat])
    table.score(seat, len(taken) + 1)
    table.pass_turn()


@action(card=CardIn("hand"), says="{seat} trailed {card}")
def trail(table: Table, seat: int, card: Card) -> None:
    """Leave a card on the table."""
    table.move(card, table["loose"])
    table.pass_turn()


@rule(build, "you must hold a card of that value")
def can_be_taken(table: Table, seat: int, card: Card, onto: Card) -> bool:
    return any(each.rank == card.rank + onto.rank for each in table["hand", seat])


@rule(capture, "they must add up to your card")
def adds_up(table: Table, seat: int, card: Card, cards: Sequence[Card]) -> bool:
    return sum(each.rank for each in whole(table, cards)) == card.rank


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    def after(table: Table) -> str:
        return "play" if any(table.every("hand")) else "deal"

    return [tk.Step(set_up), tk.Step(deal), tk.Phase("play", [capture, build, trail], then=after)]


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return lambda table: None if table["stock"] or any(table.every("hand")) else table.best()
