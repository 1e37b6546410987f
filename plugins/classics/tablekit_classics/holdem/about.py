"""What is on the box: the options and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    chips: int = option(100, "the chips that each player starts with", low=2, high=1_000)
    blind: int = option(1, "the small blind at first; the big blind is twice that", low=1, high=250)
    double_every: int | None = option(10, "hands after which the blinds double", low=1, high=1_000)
    hands: int | None = option(None, "stop after this many hands", low=1, high=10_000)


ABOUT = About(
    "holdem",
    title="Texas Hold'em",
    summary="Win everyone's play chips at no-limit poker.",
    kind="betting",
    minutes=45,
    age=12,
    seats=range(2, 10),
    default_seats=4,
    options=Options,
    rules="""
    You get two cards, and five more are turned up for everyone: three, then one, then one. There
    is a round of betting before each turning and after the last. The best five cards win the pot,
    unless all the others fold. The last player with chips wins.

    From the best, the hands are: straight flush, four of a kind, full house, flush, straight,
    three of a kind, two pair, a pair, high card. An ace is high, or low in A 2 3 4 5.

    The two players on the dealer's left bet blind, 1 and 2 chips, and the next player opens.
    Later rounds open on the dealer's left. With two players the dealer has the small blind.
    The blinds double every ten hands. Your score is the chips that you have won or lost.

    - With nothing to match, you may `check`. Otherwise `call` or `fold`.
    - `bet 10` opens a round, for at least the big blind.
    - `raise 30` makes your bet 30 in all. It must add at least as much as the last bet or raise.
    - You may go `all-in` for less than that, but those who have acted cannot then raise again.
    - You win from each player no more than you put in. The rest makes a side pot for the others.
    - Everyone left shows their cards. Equal hands share, and odd chips go to the first of them
      on the dealer's left.
    """,
)
