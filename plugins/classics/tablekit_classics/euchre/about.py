"""What is on the box: the options and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    target: int = option(10, "the score that wins", low=1, high=10_000)
    hands: int | None = option(None, "play this many hands instead", low=1, high=10_000)
    stick_the_dealer: bool = option(True, "if all pass twice, the dealer must call trumps")


ABOUT = About(
    "euchre",
    summary="Choose trumps and take three tricks of five, with your partner or alone.",
    kind="tricks",
    minutes=25,
    age=10,
    seats=4,
    team_size=2,
    options=Options,
    rules="""
    The side that chooses trumps must take three of the five tricks. The jack of trumps is the
    highest card, and the other jack of its colour is a trump too, and the next highest. They are
    the bowers. Follow suit if you can. The first side to 10 points wins.

    The deck is the nines to the aces. Five are dealt to each, and one is turned up. From the
    dealer's left, each player may `order` it up, which makes its suit trumps: the dealer then
    discards a card and takes it. If all pass, it is turned down, and each may `call` another
    suit. The dealer cannot pass a second time.

    Whoever chooses trumps may go alone, and their partner sits the hand out. The first player on
    the dealer's left who is in the hand leads.

    - Three or four tricks score 1.
    - All five are a march, and score 2, or 4 alone.
    - With fewer than three the side is euchred, and the other side scores 2.
    """,
)
