"""Bots that weigh their chance of the best hand against the price of staying in.

A search suits this game badly: it would spread its few playouts over a hundred sizes of bet.
"""

from collections.abc import Sequence
from random import Random

import attrs

import tablekit as tk
from tablekit import Card

DECK = tk.standard_deck()


def chance(
    own: Sequence[Card], board: Sequence[Card], rivals: int, deals: int, rng: Random
) -> float:
    """The share of the pot that two cards take, on average, against as many random hands."""
    seen = {card.name for card in (*own, *board)}
    unseen, won = [card for card in DECK if card.name not in seen], 0.0
    for _ in range(deals):
        cards = rng.sample(unseen, 2 * rivals + 5 - len(board))
        shared = [*board, *cards[2 * rivals :]]
        mine = tk.poker_hand([*own, *shared])
        theirs = [tk.poker_hand([*cards[2 * n : 2 * n + 2], *shared]) for n in range(rivals)]
        won += (mine >= max(theirs)) / (1 + theirs.count(mine))
    return won / deals


@attrs.frozen
class Style:
    """A bot, which takes a `Turn` and gives a move."""

    deals: int
    """How many deals it imagines."""
    wariness: float
    """How far it believes that a bet means a good hand."""
    keenness: float
    """How often it bets when it has the hand for it."""
    bluffs: float
    """How often it bets without, when nobody else has."""

    def __call__(self, turn: tk.Turn) -> tk.Move:
        view = turn.view(since=turn.log_length)
        counters, seat, rng = view.counters, turn.seat, turn.rng
        own, board = [*filter(None, view["hand", seat])], [*filter(None, view["board"])]
        rivals = sum(not counters["folded", other] for other in view.playing) - 1
        pot, highest = counters["pot"], counters["highest"]
        price = min(highest - (counters["bet", seat] or 0), counters["chips", seat])

        # The more that the others have chosen to stake, the less their hands are like random ones.
        stake = counters["staked", seat] + price
        pressure = 1 - min(counters["big_blind"] / max(stake, 1), 1)
        share = chance(own, board, rivals, self.deals, rng) ** (1 + self.wariness * pressure)
        is_strong = share > 1 / (rivals + 1) + 0.1
        urge = self.keenness if is_strong else 0 if price else self.bluffs / rivals

        raises = [move for move in turn.moves if move.args]
        if raises and rng.random() < urge:
            wanted = highest + (pot + price) * rng.choice((0.5, 0.75, 1))
            return min(raises, key=lambda move: abs(move.args[0] - wanted))
        word = "check" if not price else "call" if share >= price / (pot + price) else "fold"
        return next(move for move in turn.moves if move.action == word)


LEVELS = {
    "easy": Style(deals=10, wariness=-0.5, keenness=0.3, bluffs=0.2),
    "normal": Style(deals=40, wariness=0.3, keenness=0.6, bluffs=0.1),
    "hard": Style(deals=400, wariness=1.0, keenness=0.95, bluffs=0.25),
}


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(own=LEVELS, default="normal")
