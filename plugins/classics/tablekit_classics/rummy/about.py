"""What is on the box: the options and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    target: int = option(100, "the score that wins", low=1, high=10_000)
    hands: int | None = option(None, "play this many hands instead", low=1, high=10_000)
    jokers: int = option(0, "how many jokers there are, each of which is wild", low=0, high=2)
    one_meld: bool = option(False, "you may lay down only one new meld in a turn")
    doubling: bool = option(True, "going out in a single turn scores double")


ABOUT = About(
    "rummy",
    summary="Lay down sets and runs, add to anyone's, and be the first with no cards.",
    kind="melds",
    minutes=30,
    age=7,
    seats=(2, 3, 4, 5, 6),
    default_seats=3,
    options=Options,
    rules="""
    Be the first with no cards. Each turn, draw from the stock or take the top discard. Then lay
    down any melds: three or four of a rank, or runs of three or more in a suit. You may also add
    cards to anyone's melds. Last, discard. The first to 100 points wins.

    Two players get ten cards each, three or four get seven, and five or six get six. Aces are
    low. You may add to a meld before you have one of your own. You cannot discard the card that
    you have just taken, unless it is your last. You need not keep a card to discard.

    Type `meld 4H 5H 6H`, or `add 7H to 6H`, naming any card of the meld or its number.

    Whoever goes out scores all the cards that the others hold: an ace is 1, and a picture card
    10. That is doubled for going rummy, which is going out with nothing laid in an earlier turn.

    When the stock runs out, the discards are shuffled to make another, but for the top one. When
    that runs out too, or once 100 discards have been taken, the hand is blocked. The lowest hand
    then scores what each of the others has over it, and nobody scores if the lowest are equal.

    If you play with jokers, a meld needs two real cards. A joker stays in its meld, where it
    stands for whichever card is needed. In a hand it counts 15.
    """,
)
