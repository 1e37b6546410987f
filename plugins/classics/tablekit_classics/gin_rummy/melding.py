"""The best that can be made of a hand."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import tablekit as tk
from tablekit import Card

Melds = Sequence[Sequence[Card]]


class Showing(NamedTuple):
    """A hand as it is laid down."""

    melds: Melds
    laid_off: Sequence[Card]
    deadwood: Sequence[Card]

    @property
    def total(self) -> int:
        """What the deadwood adds up to."""
        return count_of(self.deadwood)


def count_of(cards: Iterable[Card]) -> int:
    """What some cards are worth together."""
    return sum(map(tk.pip_value, cards))


def best_showing(hand: Sequence[Card], against: Melds = ()) -> Showing:
    """The melds, and the lay-offs `against` a knocker's, that leave the least deadwood."""
    showings = []
    for melds, left in tk.ways_to_meld(sorted(hand, key=lambda card: (card.rank, card.suit))):
        laid_off = lay_offs(left, against)
        showings.append(Showing(melds, laid_off, [card for card in left if card not in laid_off]))
    return min(showings, key=lambda each: (each.total, len(each.laid_off), len(each.melds)))


def lay_offs(cards: Sequence[Card], melds: Melds) -> list[Card]:
    """Those of some cards, given lowest first, that can be added to the melds."""
    fitting: set[Card] = set()
    for meld in melds:
        if not tk.is_run(run := list(meld)):
            fitting.update(card for card in cards if card.rank == meld[0].rank)
            continue
        for card in (*cards, *reversed(cards)):  # Up from the run's top, then down from its foot.
            if card.suit == run[0].suit and tk.is_run([*run, card]):
                run.append(card)
                fitting.add(card)
    return [card for card in cards if card in fitting]


def knocking_cards(hand: Sequence[Card], limit: int) -> set[Card]:
    """The discards that leave no more deadwood than `limit`."""
    ways = tk.ways_to_meld(hand) if _may_meld_down_to(hand, limit + 10) else ()
    excesses = [(left, count_of(left) - limit) for _, left in ways]
    return {card for left, excess in excesses for card in left if tk.pip_value(card) >= excess}


def _may_meld_down_to(hand: Sequence[Card], most: int) -> bool:
    """A quick look, which rules out most hands: the cards that fit no meld count for too much."""
    ranks, suits = [0] * 15, {"C": 0, "D": 0, "H": 0, "S": 0}
    for card in hand:
        if card.suit not in suits:  # A house rule's joker may fit anywhere.
            return True
        ranks[card.rank] += 1
        suits[card.suit] |= 1 << card.rank
    for card in hand:
        if ranks[card.rank] < 3:
            held = suits[card.suit]
            middles = held << 1 & held & held >> 1  # Of runs of three, with a bit for each rank.
            if not middles >> card.rank - 1 & 0b111 and (most := most - tk.pip_value(card)) < 0:
                return False
    return True
