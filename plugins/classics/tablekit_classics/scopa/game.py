"""Scopa: take cards from the table that add up to the one that you play."""

from collections.abc import Sequence

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, TEAM, Card, CardIn, Table, action, hookimpl, rule
from tablekit_classics.scopa.about import ABOUT, Options
from tablekit_classics.scopa.counting import POINTS, settebello

KING = 10


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    deck = tk.low_ace_deck()
    pictures = [card.with_traits(rank=card.rank - 3) for card in deck if card.rank > 10]
    return [tk.Deck([card for card in deck if card.rank <= 7] + pictures, "deck")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("deck"),
        tk.Zone("table", seen_by=EVERYONE, layout=tk.ROW),
        tk.Zone("hand", per=SEAT, seen_by=OWNER, sort="rank"),
        tk.Zone("won", per=TEAM, layout=tk.PILE),
        tk.Counter("took_last", None, shown=False),
        *tk.dealer_counters(),
    ]


def deal(table: Table) -> None:
    tk.next_dealer(table)
    table.counters.reset("took_last")
    while not table["table"] or sum(card.rank == KING for card in table["table"]) > 2:
        table.gather([table["table"], *table.every("won")], table["deck"])
        table.shuffle(table["deck"])
        table.draw(table["deck"], table["table"], 4)
    table.deal(table["deck"], table.every("hand"), 3)


def deal_more(table: Table) -> None:
    table.announce("{seat} dealt three more each", seat=table.counters["dealer"])
    table.deal(table["deck"], table.every("hand"), 3)


def captures(table: Table, seat: int, card: Card) -> list[tuple[Card, ...]]:
    sums = tk.sums_in(table["table"], card.rank)
    return [cards for cards in sums if len(cards) == 1] or sums


def score(table: Table, team: int) -> None:
    for member in table.seating.members(team):
        table.score(member, 1)


@action(
    card=CardIn("hand"),
    cards=tk.CardsIn("table", count=(1, None), among=captures),
    says="{seat} took {cards} with {card}",
)
def take(table: Table, seat: int, card: Card, cards: Sequence[Card]) -> None:
    """Take cards from the table."""
    team = table.seating.team(seat)
    table.move(card, table["table"])
    table.pause()
    table.move([*cards, card], table["won", team])
    table.counters["took_last"] = team
    if not table["table"] and (table["deck"] or any(table.every("hand"))):
        table.announce("Scopa! {seat} swept the table", seat=seat)
        score(table, team)
    table.pass_turn()


@action(card=CardIn("hand"), says="{seat} laid {card}")
def lay(table: Table, seat: int, card: Card) -> None:
    """Lay a card that takes nothing."""
    table.move(card, table["table"])
    table.pass_turn()


def what_follows(table: Table) -> str:
    return "play" if table["hand", table.turn] else "deal_more" if table["deck"] else "count"


def count(table: Table) -> None:
    if table["table"] and (last := table.counters["took_last"]) is not None:
        table.announce("{team} took last, and got {cards}", team=last, cards=table["table"])
        table.move(table["table"], table["won", last])
    rows = []
    for point, measure in POINTS.items():
        amounts = [measure(won) for won in table.every("won")]
        best, second, *_ = sorted(amounts, reverse=True)
        if best == second:
            rows.append(tk.Row(words=f"nobody had {point}: {best} each"))
            continue
        team, margin = amounts.index(best), "" if best == 1 else f", {best} against {second}"
        cards = ["7D"] if measure is settebello else []
        rows.append(tk.Row(cards, point + margin, team=team, points=1))
        score(table, team)
    table.show("The count", rows)
    table.end_hand()


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(deal),
        tk.Phase("play", [take, lay], then=what_follows, prompt="Play a card."),
        tk.Step(deal_more, then="play"),
        tk.Step(count, then="deal"),
    ]


@rule(take, "nothing on the table adds up to that card")
def can_take(table: Table, seat: int, card: Card) -> bool:
    return bool(captures(table, seat, card))


@rule(take, "those do not add up to your card")
def adds_up(table: Table, seat: int, card: Card, cards: Sequence[Card]) -> bool:
    return sum(each.rank for each in cards) == card.rank


@rule(take, "you must take the single card of that value")
def single_first(table: Table, seat: int, card: Card, cards: Sequence[Card]) -> bool:
    return len(cards) == 1 or all(each.rank != card.rank for each in table["table"])


@rule(lay, "that card can take, so it must")
def must_take(table: Table, seat: int, card: Card) -> bool:
    return not captures(table, seat, card)


def outcome(table: Table[Options]) -> tk.Result | None:
    if table.phase != "count":
        return None
    result, hands = table.best(share=False), table.options.hands
    if hands:
        return result if table.counters["hand"] == hands else None
    return result if result.winners and max(table.scores) >= table.options.target else None


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
