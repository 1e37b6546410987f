"""What is on each box: the seats, the options and the rules in words."""

from typing import Literal

import attrs

from tablekit import About, option


@attrs.frozen
class HeartsOptions:
    target: int = option(100, "the score that ends the game", low=1, high=100_000)
    hands: int | None = option(None, "play this many hands instead", low=1, high=10_000)
    passing: Literal["rotate", "none"] = option("rotate", "whether cards are passed")


HEARTS = About(
    "hearts",
    summary="Duck the hearts and the queen of spades, or take them all.",
    seats=4,
    low_wins=True,
    options=HeartsOptions,
    rules="""
    Everyone plays a card, following suit if they can, and the highest card of the suit led
    takes the trick. Each heart you take is 1 point and the queen of spades is 13. Points are
    bad: when someone reaches 100, the lowest score wins.

    Before each hand, pass three cards: to the left, then to the right, then across, then not
    at all. The two of clubs leads. Aces are high, and whoever takes a trick leads the next.

    No points may be played to the first trick, and hearts may not be led until a heart or the
    queen of spades has been played, unless there is no choice.

    Taking all 26 points is shooting the moon: the others get 26 each. Equal scores share a win.
    """,
)

CRAZY_EIGHTS = About(
    "crazy-eights",
    summary="Match the rank or the suit, and empty your hand. Eights are wild.",
    seats=range(2, 6),
    default_seats=4,
    low_wins=True,
    rules="""
    Be the first to play all your cards. Match the top card's rank or suit, or play an eight and
    name a suit. You may draw up to five cards in a turn, and may pass after five, or when the
    stock is empty.

    Two players get seven cards each, and more get five. An eight that is turned up first goes
    back into the stock.

    The game also ends after more passes in a row, on an empty stock, than there are players.
    Hands then count 50 for an eight, 10 for a picture card, 1 for an ace and face value for the
    rest. The lowest count wins, and equals share.
    """,
)

GOOFSPIEL = About(
    "goofspiel",
    summary="Outbid the others in secret, with the same cards that they have.",
    seats=(2, 3),
    rules="""
    You hold the cards 1 to 13, and so does everyone else. Prizes worth 1 to 13 come up in random
    order. All bid a card at once: the single highest bid takes the prize, and a tie throws it
    away. Each card is bid once, and the most points win.

    Equal leaders share the win, but if everyone is equal it is a draw.
    """,
)
