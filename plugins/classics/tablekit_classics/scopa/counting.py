"""The four points that are counted at the end of a hand."""

from collections.abc import Callable, Sequence

from tablekit import SUITS, Card

PRIMES = {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12, 8: 10, 9: 10, 10: 10}


def diamonds(cards: Sequence[Card]) -> int:
    """How many there are."""
    return sum(card.suit == "D" for card in cards)


def settebello(cards: Sequence[Card]) -> int:
    """1 for the seven of diamonds."""
    return sum(card.name == "7D" for card in cards)


def primes(cards: Sequence[Card]) -> list[int]:
    """What the best card of each suit is worth, or 0 where there is none."""
    best = dict.fromkeys(SUITS, 0)
    for card in cards:
        best[card.suit] = max(best[card.suit], PRIMES[card.rank])
    return [*best.values()]


def primiera(cards: Sequence[Card]) -> int:
    """The four primes together. It is 0 if a suit is missing."""
    return sum(best) if all(best := primes(cards)) else 0


POINTS: dict[str, Callable[[Sequence[Card]], int]] = {
    "the most cards": len,
    "the most diamonds": diamonds,
    "the settebello": settebello,
    "the best primiera": primiera,
}
