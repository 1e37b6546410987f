"""What is on the box: the options and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    hands: int = option(10, "how many hands are played", low=1, high=10_000)


ABOUT = About(
    "leduc",
    title="Leduc Poker",
    summary="Win chips with the better card or the better bluff, in a deck of six.",
    kind="betting",
    minutes=5,
    age=10,
    seats=2,
    options=Options,
    rules="""
    The deck is two jacks, two queens and two kings. You each get one card and bet, and then one
    card is turned up for both and you bet again. A pair with that card wins the pot, or else the
    higher card does. Whoever has won more chips after ten hands wins.

    Each hand, both put 1 chip in the pot. The player who did not deal opens both rounds.

    On your turn, `call` matches the bet, or checks if there is none. `raise` puts in 2 more than
    that in the first round and 4 more in the second, and a round has at most two raises. Facing
    a bet, you may `fold` and give up the pot. Equal cards share it.
    """,
)
