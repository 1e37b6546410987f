"""What is on the box: the options and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    pairs: int = option(16, "how many pairs are in the deck", low=4, high=24)


ABOUT = About(
    "old-maid",
    summary="Take a card, make pairs, and do not be left with the Old Maid.",
    kind="children",
    minutes=10,
    age=4,
    seats=range(2, 9),
    default_seats=3,
    options=Options,
    rules="""
    Take a card from the player before you, without looking. Two cards that are the same make a
    pair, and are put away. The Old Maid has no pair: whoever is left with her loses.

    All the cards are dealt, so some may get one more than others. Pairs are put away for you, and
    your cards are mixed up after you take one. When you have no cards left, you are safe.
    Everyone who is safe wins.
    """,
)
