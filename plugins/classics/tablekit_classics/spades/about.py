"""What is on the box: the options and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    target: int = option(500, "the score that wins", low=1, high=100_000)
    floor: int = option(-200, "the score that loses", low=-100_000, high=-1)
    hands: int | None = option(None, "play this many hands instead", low=1, high=10_000)
    blind_nil: bool = option(True, "a side that is 100 behind may bid nil unseen")
    nil_helps: bool = option(False, "tricks taken by a nil bidder count towards the partner's bid")


ABOUT = About(
    "spades",
    summary="Bid the tricks that you and your partner will take. Spades are always trumps.",
    kind="tricks",
    minutes=45,
    age=10,
    seats=4,
    team_size=2,
    options=Options,
    rules="""
    Each player bids how many of the 13 tricks they will take, and partners add their bids.
    Follow suit if you can. The highest spade takes a trick, or else the highest card of the suit
    led. A side that makes its bid scores 10 for each trick bid, and one that fails loses as much.
    The first side to 500 wins.

    The player on the dealer's left bids first and leads first. Partners cannot bid more than 13
    between them. Spades cannot be led until one has been played, unless there is no choice.

    Each trick over the bid is a bag, worth 1 point. Every tenth bag costs 100.

    A bid of 0 is nil. It wins 100 if that player takes no trick, and loses 100 if not. The
    partner's bid stands by itself: a nil bidder's tricks do not help it, and are bags.

    When a side is 100 or more behind, one of its players may bid blind nil before seeing their
    cards, for 200. No cards are exchanged.

    A side that falls to -200 loses. If the scores are equal at the end, another hand is played.
    """,
)
