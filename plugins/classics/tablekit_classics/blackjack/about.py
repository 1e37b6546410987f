"""What is on the box: the options and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    hands: int = option(10, "how many hands are played", low=1, high=10_000)
    chips: int = option(200, "the chips that each player starts with", low=10, high=1_000_000)
    decks: int = option(6, "how many decks are shuffled together", low=3, high=8)


ABOUT = About(
    "blackjack",
    summary="Get nearer to 21 than the dealer, without going over.",
    kind="betting",
    minutes=10,
    age=8,
    seats=range(1, 7),
    against_house=True,
    options=Options,
    rules="""
    Bet, and then get nearer to 21 than the dealer. `hit` takes a card and `stand` stops, and over
    21 you are bust and lose. Picture cards count 10, and an ace 11 or 1. Everyone who is ahead
    after ten hands wins.

    The table is the dealer. It shows one of its two cards, plays last, and draws until it has 17
    or more. A win pays as much as your bet, and a tie gives it back. Blackjack is 21 with your
    first two cards: it beats any other 21, and pays 3 for 2.

    - With two cards you may `double` your bet, and take exactly one more.
    - You may `split` two cards of one value into two hands with a bet each, up to four hands.
      Split aces get one card each, and 21 after a split is not blackjack.
    - When the dealer shows an ace, you may `insure` for half your bet. That pays 2 for 1 if the
      dealer has blackjack, which ends the hand at once.
    - You stand by yourself on 21. The cards are shuffled for every hand.
    """,
)
