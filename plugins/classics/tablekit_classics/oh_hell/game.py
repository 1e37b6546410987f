"""Oh Hell: take exactly the tricks that you bid."""

from collections.abc import Sequence

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, CardIn, Table, action, hookimpl, rule
from tablekit_classics.oh_hell.about import ABOUT, Options

TO_DEAL = 51  # One card is turned for trumps.
MOST_CARDS = 10
EXACT = 10


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks(options: Options, seats: int) -> list[tk.Deck]:
    if (options.cards or 0) > TO_DEAL // seats:
        raise tk.BadInput(f"{seats} players can have at most {TO_DEAL // seats} cards each")
    return [tk.Deck(tk.standard_deck(), "deck")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("deck", shown=False),
        tk.Zone("trump", seen_by=EVERYONE, label="trumps"),
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        tk.Counter("bid", None, per=SEAT),
        *tk.trick_zones(),
        *tk.dealer_counters(),
    ]


def hand_sizes(table: Table) -> list[int]:
    most = min(MOST_CARDS, TO_DEAL // len(table.seats))
    return [*range(most, 1, -1), *range(1, most + 1)]


def deal(table: Table[Options]) -> None:
    sizes = hand_sizes(table)
    size = table.options.cards or sizes[table.counters["hand"] % len(sizes)]
    tk.next_dealer(table)
    table.counters.reset("bid", "tricks")
    table.gather([table["trump"], *table.every("taken")], table["deck"])
    table.shuffle(table["deck"])
    table.deal(table["deck"], table.every("hand"), size)
    (card,) = table.draw(table["deck"], table["trump"])
    table.announce("{card} was turned up for trumps", card=card)


@action(
    tricks=tk.Number(0, lambda options: options.cards or MOST_CARDS), says="{seat} bid {tricks}"
)
def bid(table: Table, seat: int, tricks: int) -> None:
    """Say exactly how many tricks you will take."""
    table.counters["bid", seat] = tricks
    table.pass_turn()


def ask_to_bid(view: "tk.View") -> str:
    so_far = sum(each or 0 for each in view.counters.every("bid"))
    return f"How many tricks will you take? {so_far} of {len(view['hand', 0])} are bid so far."


def bid_or_play(table: Table) -> str:
    return "bid" if table.counters["bid", table.turn] is None else "play"


@action(card=CardIn("hand"), says="{seat} played {card}")
def play(table: Table, seat: int, card: Card) -> None:
    """Play a card."""
    table.move(card, table["trick"])
    table.pass_turn()


def take(table: Table) -> None:
    tk.take_trick(table, tk.trick_winner(table["trick"], trumps=table["trump"][0].suit))


def score(table: Table) -> None:
    for seat in table.seats:
        wanted, taken = table.counters["bid", seat], table.counters["tricks", seat]
        if wanted == taken:
            table.announce("{seat} took {taken} as bid, for 10 extra", seat=seat, taken=taken)
        else:
            table.announce("{seat} bid {bid} but took {taken}", seat=seat, bid=wanted, taken=taken)
        table.score(seat, taken + (EXACT if wanted == taken else 0))
    table.end_hand()


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(deal),
        tk.Phase("bid", [bid], then=bid_or_play, prompt=ask_to_bid),
        tk.Phase("play", [play], then=tk.follow_or_take),
        tk.Step(take, then=lambda table: "play" if table["hand", table.turn] else "score"),
        tk.Step(score, then="deal"),
    ]


@rule(bid, "you cannot bid more tricks than you have cards", narrows=True)
def within_the_hand(table: Table, seat: int, bids: Sequence[int]) -> list[int]:
    size = len(table["hand", seat])
    return [tricks for tricks in bids if tricks <= size]


@rule(bid, "the dealer cannot make the bids add up to the tricks", narrows=True)
def barred_bid(table: Table, seat: int, bids: Sequence[int]) -> Sequence[int]:
    if seat != table.counters["dealer"]:
        return bids
    left = len(table["hand", seat]) - sum(filter(None, table.counters.every("bid")))
    return [tricks for tricks in bids if tricks != left]


@hookimpl
def tablekit_rules(options: Options) -> list[tk.Rule]:
    return [within_the_hand, *([barred_bid] if options.barred_bid else []), tk.follow_suit]


def outcome(table: Table[Options]) -> tk.Result | None:
    if table.phase != "score":
        return None
    last = table.options.hands or len(hand_sizes(table))
    return table.best() if table.counters["hand"] == last else None


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
