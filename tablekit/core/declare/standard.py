"""The toolbox for games with ordinary playing cards."""

from collections.abc import Sequence

from tablekit.core.declare.cards import Card

SUITS = ("C", "D", "H", "S")
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))


def standard_deck(jokers: int = 0) -> list[Card]:
    """The 52 cards, `2C` to `AS`, with traits `suit` and `rank` (2 to 14, the ace high).

    Any jokers come last. Each is called `Joker`, and has rank 0 and an empty suit.
    """
    cards = [
        Card(name + suit, rank=rank, suit=suit)
        for suit in SUITS
        for rank, name in enumerate(RANKS, start=2)
    ]
    return cards + [Card("Joker", rank=0, suit="") for _ in range(jokers)]


def following(cards: Sequence[Card], trick: Sequence[Card]) -> Sequence[Card]:
    """The cards of the suit led, or all of them if there is none or nothing has been led."""
    if not trick:
        return cards
    led, followers = trick[0].suit, []
    for card in cards:  # On lists this short, a loop beats a comprehension.
        if card.suit == led:
            followers.append(card)
    return followers or cards


def trick_winner(trick: Sequence[Card], trumps: str | None = None) -> int:
    """How many places after the lead the winning card was played: 0 if the lead holds."""
    best, *others = trick
    for card in others:
        if card.rank > best.rank if card.suit == best.suit else card.suit == trumps:
            best = card
    return trick.index(best)
