"""What is on the box: the options and the rules in words."""

from typing import Literal

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    target: int = option(100, "the score that ends the game", low=1, high=100_000)
    hands: int | None = option(None, "play this many hands instead", low=1, high=10_000)
    passing: Literal["rotate", "none"] = option("rotate", "whether cards are passed")


ABOUT = About(
    "hearts",
    summary="Duck the hearts and the queen of spades, or take them all.",
    kind="tricks",
    minutes=45,
    age=8,
    seats=4,
    low_wins=True,
    options=Options,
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
