"""What is on the box: who can play, and the rules in words."""

from tablekit import About

ABOUT = About(
    "crazy-eights",
    summary="Match the rank or the suit, and empty your hand. Eights are wild.",
    kind="shedding",
    minutes=10,
    age=5,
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
