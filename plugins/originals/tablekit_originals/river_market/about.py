"""What is on the box: the options and the rules in words."""

from typing import Literal

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    stalls: Literal["first", "second", "random"] = option(
        "first", "which ten kinds of card are on sale beside the coins and the land"
    )
    rounds: int = option(40, "the most turns that each player takes", low=1, high=500)


ABOUT = About(
    "river-market",
    summary="Buy cards to improve your deck, and then turn it into land.",
    kind="strategy",
    minutes=30,
    age=10,
    seats=(2, 3, 4),
    options=Options,
    rules="""
    On your turn, play one action card if you like, and then buy one card with the coins in your
    hand. What you buy joins your deck. Land does nothing in your hand, but whoever has the most
    points of land at the end wins.

    You start with seven Pennies and three Huts. After each turn you discard everything and draw
    five cards. When your deck runs out, your discards are shuffled to make a new one.

    Action cards can give you more cards, more actions to play, more buys and more coins. Once you
    have bought, you play no more of them. To gain a card is to take it free, onto your discards.
    A card that you trash leaves the game.

    The game ends after a turn in which the Manors, or any three piles, have run out. Equals share
    the win.
    """,
)
