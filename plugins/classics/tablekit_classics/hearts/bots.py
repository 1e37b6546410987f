"""How well a seat stands at Hearts: the points it has, and those that it is likely to take.

The weights are a least-squares fit, rounded, to the points taken in the rest of a hand.
"""

from bisect import bisect

import tablekit as tk
from tablekit import SUITS, Table, trick_winner

QUEEN = 12
Ranks = dict[str, list[int]]
"""For each suit, its ranks in rising order."""


def standing(table: Table, seat: int) -> float:
    """The seat's lead over the others when this hand is done, in hundreds of points."""
    behind = table.scores[seat] - (sum(table.scores) - table.scores[seat]) / 3
    if not any(len(hand) < 13 for hand in table.every("hand")):
        return -behind / 100  # The luck of a new deal says nothing of the moves before it.
    taken: list[int] = table.counters.every("points")
    # What one seat takes, the other three are spared.
    behind += (taken[seat] + to_come(table, seat) - 26 / 4) * 4 / 3
    if max(taken) == sum(taken):
        moon = (max(taken) / 26) ** 6
        behind += -52 * moon if taken[seat] else 17 * moon
    return -behind / 100


def to_come(table: Table, seat: int) -> float:
    """The points that a seat can expect to take in the rest of this hand."""
    own, others = ranks_held(table, seat)
    tricks = len(table["hand", seat]) + 1
    hearts = len(own["H"]) + len(others["H"])
    queen = 13 * (QUEEN in others["S"])
    points = 0.0
    for suit in SUITS:
        for place, rank in enumerate(own[suit] if others[suit] else ()):
            # A card that beats most of its suit wins a trick, unless lower ones can go first.
            wins = (bisect(others[suit], rank) / len(others[suit])) ** 2 * 0.8**place / tricks
            points += wins * (
                hearts * (1.8 if suit == "H" else 0.4) + (0 if place else queen * 0.7)
            )
    points -= 0.35 * len(own["H"])

    guards = bisect(own["S"], QUEEN - 1)
    if QUEEN in own["S"]:
        points += 5.3 / (1 + guards) - 0.65 * sum(not own[suit] for suit in SUITS)
    elif queen:
        points += 1.5 * (len(own["S"]) - guards) / (1 + guards)
    return points + from_this_trick(table, seat, others, (hearts + queen) / tricks)


def from_this_trick(table: Table, seat: int, others: Ranks, usual: float) -> float:
    """What the trick in play may cost a seat, if tricks now hold `usual` points."""
    trick = table["trick"]
    if not trick:
        return 0.3 * usual if table.phase != "pass" and table.turn == seat else 0
    best, to_play = trick_winner(trick), 4 - len(trick)
    if table.after(table.turn, best - len(trick)) != seat:
        return 0
    rest = others[trick[best].suit]
    holds: float = (bisect(rest, trick[best].rank) / len(rest)) ** (0.7 * to_play) if rest else 1
    points: int = sum(card.points for card in trick)
    return holds * (points + 0.37 * to_play * usual)


def ranks_held(table: Table, seat: int) -> tuple[Ranks, Ranks]:
    """What a seat holds, and what the others do between them."""
    own: Ranks = {suit: [] for suit in SUITS}
    others: Ranks = {suit: [] for suit in SUITS}
    for pile in table.every("hand") + table.every("passing"):
        held = own if pile is table["hand", seat] else others
        for card in pile:
            held[card.suit].append(card.rank)
    for ranks in (*own.values(), *others.values()):
        ranks.sort()
    return own, others


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(score=standing)
