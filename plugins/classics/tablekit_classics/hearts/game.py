"""Hearts: take as few hearts as you can, and not the queen of spades."""

from collections.abc import Sequence
from operator import attrgetter

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, CardIn, Table, action, hookimpl, rule
from tablekit_classics.hearts.about import ABOUT, Options

PASSES = (1, -1, 2, 0)  # Left, right, across, and not at all.
ALL_POINTS = 26
POINTS = attrgetter("points")


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    def points(card: Card) -> int:
        return 13 if card.name == "QS" else int(card.suit == "H")

    return [tk.Deck([card.with_traits(points=points(card)) for card in tk.standard_deck()], "deck")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("deck", shown=False),
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        tk.Zone("passing", per=SEAT, seen_by=OWNER),
        tk.Zone("trick", seen_by=EVERYONE, by_turn=True),
        tk.Zone("taken", per=SEAT),
        tk.Counter("points", per=SEAT, label="this hand"),
        tk.Counter("hand", label="hand number"),
        tk.Counter("broken", False, label="hearts broken"),
    ]


def deal(table: Table) -> None:
    table.counters["hand"] += 1
    table.counters["broken"] = False
    table.announce("Hand {number} was dealt", number=table.counters["hand"])
    table.gather(table.every("taken"), table["deck"])
    table.shuffle(table["deck"])
    table.deal(table["deck"], table.every("hand"))


def passes_to(hand: int) -> int:
    return PASSES[(hand - 1) % len(PASSES)]


def pass_or_start(table: Table[Options]) -> str:
    is_passing = table.options.passing == "rotate" and passes_to(table.counters["hand"])
    return "pass" if is_passing else "start"


def ask_to_pass(view: "tk.View") -> str:
    way = {1: "to the left", -1: "to the right", 2: "across"}[passes_to(view.counters["hand"])]
    return f"Choose three cards to pass {way}."


@action("pass", card=CardIn("hand"), again=True, says="{seat} chose {card} to pass")
def pass_card(table: Table, seat: int, card: Card) -> None:
    """Choose a card to pass."""
    table.move(card, table["passing", seat])


def has_chosen(table: Table, seat: int) -> bool:
    return len(table["passing", seat]) == 3


def exchange(table: Table) -> None:
    table.announce("The cards were passed")
    for seat in table.seats:
        receiver = table.after(seat, passes_to(table.counters["hand"]))
        table.move(table["passing", seat], table["hand", receiver])


def start(table: Table) -> None:
    table.turn = table.pile_of(table.card("2C")).owner


@action(card=CardIn("hand"), says="{seat} played {card}")
def play(table: Table, seat: int, card: Card) -> None:
    """Play a card."""
    table.move(card, table["trick"])
    if card.points and not table.counters["broken"]:
        table.counters["broken"] = True
    table.pass_turn()


def play_or_take(table: Table) -> str:
    return table.phase if len(table["trick"]) < 4 else "take"


def take(table: Table) -> None:
    trick = table["trick"]
    winner = table.after(table.turn, tk.trick_winner(trick))
    table.announce("{seat} took the trick", seat=winner)
    table.pause()
    if points := sum(map(POINTS, trick)):
        table.counters["points", winner] += points
    table.move(trick, table["taken", winner])
    table.turn = winner


def lead_or_score(table: Table) -> str:
    return "lead" if table["hand", 0] else "score"


def score(table: Table) -> None:
    taken = table.counters.every("points")
    if ALL_POINTS in taken:
        table.announce("{seat} shot the moon", seat=taken.index(ALL_POINTS))
        taken = [ALL_POINTS - points for points in taken]
    for seat in table.seats:
        table.score(seat, taken[seat])
    table.counters.reset("points")
    table.end_hand()


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(deal, then=pass_or_start),
        tk.Phase("pass", [pass_card], who=EVERYONE, until=has_chosen, prompt=ask_to_pass),
        tk.Step(exchange),
        tk.Step(start),
        tk.Phase("opening", [play], then=play_or_take),
        tk.Phase("lead", [play]),
        tk.Phase("follow", [play], then=play_or_take),
        tk.Step(take, then=lead_or_score),
        tk.Step(score, then="deal"),
    ]


@rule(play, "the two of clubs leads", during="opening", narrows=True, deduce=True)
def two_of_clubs_leads(table: Table, seat: int, cards: Sequence[Card]) -> Sequence[Card]:
    return cards if table["trick"] else [card for card in cards if card.name == "2C"]


@rule(play, "you must follow suit", during=("opening", "follow"), narrows=True, deduce=True)
def follow_suit(table: Table, seat: int, cards: Sequence[Card]) -> Sequence[Card]:
    return tk.following(cards, table["trick"])


@rule(play, "no points on the first trick", during="opening", narrows=True, deduce=True)
def clean_first_trick(table: Table, seat: int, cards: Sequence[Card]) -> Sequence[Card]:
    return [card for card in cards if not card.points] or cards


@rule(play, "hearts cannot be led until they are broken", during="lead", narrows=True, deduce=True)
def hearts_unbroken(table: Table, seat: int, cards: Sequence[Card]) -> Sequence[Card]:
    if table.counters["broken"]:
        return cards
    return [card for card in cards if card.suit != "H"] or cards


def outcome(table: Table[Options]) -> tk.Result | None:
    if table.phase != "score":
        return None
    hands, target = table.options.hands, table.options.target
    over = table.counters["hand"] == hands if hands else max(table.scores) >= target
    return table.best() if over else None


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
