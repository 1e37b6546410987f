"""Three players of Klondike, from hasty to careful.

A search suits this game badly: most of its moves are draws, and any plan is dozens of them long.
"""

from collections.abc import Sequence

import tablekit as tk
from tablekit import SUITS, Card, Move
from tablekit_classics.klondike.score import standing

NOW, IF_STUCK, LAST_RESORT, NEVER = range(4)
"""When to make a move. A careful player waits one more time through the stock for each."""
KING, FEWEST_TRIES = 13, 3
DECK = tk.low_ace_deck()


class Layout:
    """What the player can see, and the cards that it knows to be in the stock or the waste."""

    def __init__(self, view: tk.View) -> None:
        columns = view.every("column")
        self.waste = view["waste"][-1] if view["waste"] else None
        self.heights = {suit: len(view["foundation", at]) for at, suit in enumerate(SUITS, 1)}
        self.under = {card: pile[:at] for pile in columns for at, card in enumerate(pile) if card}
        self.covering = [card for card, under in self.under.items() if under and not under[-1]]
        moved = [each for each in view.log if each["kind"] == "move"]
        places = {card["name"]: each["to"] for each in moved for card in each["cards"] if card}
        self.waiting = [card for card in DECK if places.get(card.name) in ("stock", "waste")]

    def plan(self, move: Move) -> tuple[int, int]:
        """When to make a move, and its place among others that are as urgent."""
        card = move.args[0]
        under = self.under.get(card)
        if move.action == "home" and self.is_spare(card):
            return NOW, -KING
        if card in self.covering:
            return NOW, -len(self.under[card])
        if move.action == "home":
            return IF_STUCK, 1 + (card != self.waste)
        if card == self.waste:
            return NOW if self.leads_on(card) else IF_STUCK, 0
        if under is None:
            is_wanted = _any_fit([*self.covering, self.waste], card)
            return LAST_RESORT if is_wanted else NEVER, 1
        if not under:
            return NOW, 0
        freed = under[-1]
        return LAST_RESORT if freed and self.heights[freed.suit] == freed.rank - 1 else NEVER, 0

    def is_spare(self, card: Card) -> bool:
        """Whether all that could be built on a card can very nearly go home."""
        others = "CS" if card.suit in "DH" else "DH"
        return all(card.rank <= self.heights[suit] + 2 for suit in others)

    def leads_on(self, card: Card) -> bool:
        """Whether building on a card, perhaps with more from the stock, would turn one up."""
        movers = self.covering
        if any(each.rank == KING for each in movers):
            movers = [*movers, *(each for each, under in self.under.items() if not under)]
        return _any_fit(movers, card) or any(
            self.leads_on(each) for each in self.waiting if tk.builds_on(each, card)
        )


def _any_fit(cards: Sequence[Card | None], under: Card) -> bool:
    return any(card and tk.builds_on(card, under) for card in cards)


def hasty(turn: tk.Turn) -> str:
    """Plays every card that it can, in any order, and never takes a run apart."""
    view = turn.view(turn.log_length)
    moves = [move for move, (when, _) in _plans(turn, view).items() if when <= IF_STUCK]
    return turn.rng.choice(moves) if moves else _draw(turn, has_hope=_rounds(view) < IF_STUCK)


def steady(turn: tk.Turn) -> str:
    """Plays every card that it can, the most useful first."""
    return _most_urgent(turn, turn.view(turn.log_length), IF_STUCK)


def careful(turn: tk.Turn) -> str:
    """Leaves a card in the stock until it is needed, unless it may not come round again."""
    options = turn.game.options
    is_now_or_never = bool(options.passes) or options.draw > 1
    return _most_urgent(turn, turn.view(), IF_STUCK if is_now_or_never else NOW)


def _plans(turn: tk.Turn, view: tk.View) -> dict[Move, tuple[int, int]]:
    layout = Layout(view)
    return {move: layout.plan(move) for move in turn.moves if move.action in ("home", "move")}


def _most_urgent(turn: tk.Turn, view: tk.View, at_first: int) -> str:
    """`at_first` is the least urgent move that it makes before it has been through the stock."""
    plans, rounds = _plans(turn, view), _rounds(view)
    latest = min(at_first + rounds, LAST_RESORT) if "draw" in turn.moves else LAST_RESORT
    if rounds > NEVER:
        latest = IF_STUCK  # The last resorts have been tried, and may only go round in circles.
    moves = [move for move, (when, _) in plans.items() if when <= latest]
    return min(moves, key=plans.__getitem__) if moves else _draw(turn, has_hope=rounds < NEVER)


def _draw(turn: tk.Turn, *, has_hope: bool) -> str:
    """In a hint it draws on, since the person may have let a good card go by."""
    goes_on = has_hope or turn.seat in turn.people
    return "draw" if "draw" in turn.moves and goes_on else "resign"


def _rounds(view: tk.View) -> int:
    """How often it could have gone through the stock since it last got any further."""
    cards = len(view["stock"]) + len(view["waste"])
    return int(view.counters["idle"] // max(-(-cards // view.game.options.draw) + 1, FEWEST_TRIES))


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(score=standing, own={"easy": hasty, "normal": steady, "hard": careful})
