"""What is on the box: the options and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    target: int = option(11, "the score that wins", low=1, high=10_000)
    hands: int | None = option(None, "play this many hands instead", low=1, high=10_000)


ABOUT = About(
    "scopa",
    summary="Take cards from the table that add up to yours, and sweep it clean if you can.",
    kind="melds",
    minutes=20,
    age=8,
    seats=(2, 3, 4),
    team_sizes={4: 2},
    options=Options,
    rules="""
    Play a card to take one of the same value from the table or, if there is none, several that
    add up to it. A card that can take nothing is laid on the table. Aces are 1, jacks 8, queens 9
    and kings 10. Win the most cards, the most diamonds and the sevens. The first to 11 wins.

    This is the Italian deck of 40 in the usual suits, with diamonds for coins. Four cards go on
    the table, and are dealt again if three are kings. Each player gets three at a time, until
    the deck is gone. Whoever took last then gets what is left. Four play as partners.

    Type `take 7D 3C 4H`, or just `take 7D` if there is only one way. Each of these scores 1,
    and nobody scores one that is tied:

    - a scopa, which is taking every card on the table, except with the hand's last card
    - the most cards
    - the most diamonds
    - the settebello, which is the seven of diamonds
    - the best primiera. Add up your best card of each suit, with 21 for a seven, 18 for a six,
      16 for an ace, 15 down to 12 for a five to a two, and 10 for a picture. It needs all four.

    If the leaders are level at 11 or more, another hand is played.
    """,
)
