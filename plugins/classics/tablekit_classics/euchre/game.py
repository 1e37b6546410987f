"""Euchre: the side that chooses trumps must take three tricks of five."""

from collections.abc import Iterator, Sequence

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, SUITS, Card, CardIn, Table, action, hookimpl, rule
from tablekit_classics.euchre.about import ABOUT, Options

JACK = 11
SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck([card for card in tk.standard_deck() if card.rank >= 9], "kitty")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("kitty", shown=False),
        tk.Zone("upcard", seen_by=EVERYONE, label="turned up"),
        tk.Zone("hand", per=SEAT, seen_by=OWNER, sort=trumps_last),
        *tk.trick_zones(),
        tk.Counter("trumps", None),
        tk.Counter("maker", None, holds=SEAT),
        *tk.dealer_counters(),
    ]


def deal(table: Table) -> None:
    table.restore(says="")
    tk.next_dealer(table)
    table.counters.reset("tricks", "trumps", "maker")
    table.gather([table["upcard"], *table.every("hand"), *table.every("taken")], table["kitty"])
    table.shuffle(table["kitty"])
    table.deal(table["kitty"], table.every("hand"), 5)
    (card,) = table.draw(table["kitty"], table["upcard"])
    table.announce("{card} was turned up", card=card)


def make_trumps(table: Table, seat: int, suit: str, alone: bool = False) -> None:
    table.counters["trumps"], table.counters["maker"] = suit, seat
    table.turn = table.counters["dealer"]
    if alone:
        table.eliminate(table.after(seat, 2), says="{seat} sat the hand out")


@action(says="{seat} ordered it up")
def order(table: Table, seat: int) -> None:
    """Make the turned card's suit trumps. The dealer takes that card."""
    make_trumps(table, seat, table["upcard"][0].suit)


@action(says="{seat} ordered it up, and went alone")
def order_alone(table: Table, seat: int) -> None:
    """Order it up, and play without your partner."""
    make_trumps(table, seat, table["upcard"][0].suit, alone=True)


@action(suit=tk.OneOf(SUITS), says="{seat} called {suit}")
def call(table: Table, seat: int, suit: str) -> None:
    """Make another suit trumps."""
    make_trumps(table, seat, suit)


@action(suit=tk.OneOf(SUITS), says="{seat} called {suit}, and went alone")
def call_alone(table: Table, seat: int, suit: str) -> None:
    """Call a suit, and play without your partner."""
    make_trumps(table, seat, suit, alone=True)


@action("pass", says="{seat} passed")
def pass_(table: Table, seat: int) -> None:
    """Leave trumps to the next player."""
    table.pass_turn()


def after_ordering(table: Table) -> str:
    return "discard" if table.counters["trumps"] else "call" if all_passed(table) else "order"


def after_calling(table: Table) -> str:
    return "start" if table.counters["trumps"] else "score" if all_passed(table) else "call"


def all_passed(table: Table) -> bool:
    return table.turn == table.after(table.counters["dealer"])


@action(card=CardIn("hand"))
def discard(table: Table, seat: int, card: Card) -> None:
    """Put a card away, and take the one that was turned up."""
    table.move(card, table["kitty"])
    (upcard,) = table.draw(table["upcard"], table["hand", seat])
    table.announce("{seat} discarded, and took up {card}", seat=seat, card=upcard)


def bowers(trumps: str) -> Iterator[tk.Row]:
    yield tk.Row([f"J{trumps}"], "right bower", large=True)
    yield tk.Row([f"J{SAME_COLOUR[trumps]}"], "left bower", large=True)
    yield tk.Row([f"A{trumps}"], "then the ace", large=True)


def start(table: Table) -> None:
    trumps = table.counters["trumps"]
    table.show("Trumps were {suit}", bowers(trumps), suit=trumps)
    table.move(table["upcard"], table["kitty"])
    table.turn = table.after(table.counters["dealer"])


@action(card=CardIn("hand"), says="{seat} played {card}")
def play(table: Table, seat: int, card: Card) -> None:
    """Play a card."""
    table.move(card, table["trick"])
    table.pass_turn()


def suit_of(card: Card, trumps: str) -> str:
    return trumps if card.rank == JACK and card.suit == SAME_COLOUR[trumps] else card.suit


def strength(card: Card, led: str, trumps: str) -> tuple[int, int]:
    if suit_of(card, trumps) != trumps:
        return card.suit == led, card.rank
    return (3, card.suit == trumps) if card.rank == JACK else (2, card.rank)


def trumps_last(card: Card, view: "tk.View") -> tuple[object, ...]:
    trumps = view.counters["trumps"]
    is_trump = trumps is not None and suit_of(card, trumps) == trumps
    return (1, *strength(card, trumps, trumps)) if is_trump else (0, card.suit, card.rank)


def take(table: Table) -> None:
    trick, trumps = table["trick"], table.counters["trumps"]
    led = suit_of(trick[0], trumps)
    strengths = [strength(card, led, trumps) for card in trick]
    tk.take_trick(table, strengths.index(max(strengths)))


def score(table: Table) -> None:
    if table.counters["maker"] is None:
        table.announce("Nobody chose trumps, so the hand was thrown in")
        return table.end_hand(sheet=False)
    makers = scorers = table.seating.team(table.counters["maker"])
    taken = sum(table.counters["tricks", seat] for seat in table.seating.members(makers))
    if taken < 3:
        scorers, points, text = 1 - makers, 2, "{team} took only {taken}, and were euchred"
    elif taken < 5:
        points, text = 1, "{team} made it, with {taken} tricks"
    elif len(table.playing) == 4:
        points, text = 2, "{team} took all five tricks: a march"
    else:
        points, text = 4, "{team} took all five tricks: a lone march"
    table.announce(text, team=makers, taken=taken)
    for seat in table.seating.members(scorers):
        table.score(seat, points)
    return table.end_hand()


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(deal),
        tk.Phase("order", [order, order_alone, pass_], then=after_ordering, prompt="Order it up?"),
        tk.Phase(
            "call", [call, call_alone, pass_], then=after_calling, prompt="Call another suit?"
        ),
        tk.Phase("discard", [discard], prompt="Discard a card, to take the one turned up."),
        tk.Step(start),
        tk.Phase("play", [play], then=tk.follow_or_take),
        tk.Step(take, then=lambda table: "play" if table["hand", table.turn] else "score"),
        tk.Step(score, then="deal"),
    ]


@rule([call, call_alone], "that suit was turned down")
def another_suit(table: Table, seat: int, suit: str) -> bool:
    return suit != table["upcard"][0].suit


@rule(pass_, "the dealer is stuck, and must call a suit", during="call")
def dealer_is_stuck(table: Table[Options], seat: int) -> bool:
    return bool(seat != table.counters["dealer"] or not table.options.stick_the_dealer)


@rule(play, "you must follow suit, and both bowers are trumps", narrows=True, deduce=True)
def follow_suit(table: Table, seat: int, cards: Sequence[Card]) -> Sequence[Card]:
    if not table["trick"]:
        return cards
    trumps = table.counters["trumps"]
    led = suit_of(table["trick"][0], trumps)
    return [card for card in cards if suit_of(card, trumps) == led] or cards


def outcome(table: Table[Options]) -> tk.Result | None:
    if table.phase != "score":
        return None
    hands, target = table.options.hands, table.options.target
    over = table.counters["hand"] == hands if hands else max(table.scores) >= target
    return table.best(share=False) if over else None


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
