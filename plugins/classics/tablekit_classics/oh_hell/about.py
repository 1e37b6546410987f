"""What is on the box: the options and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    cards: int | None = option(None, "deal this many cards in every hand", low=1, high=17)
    hands: int | None = option(None, "play this many hands", low=1, high=10_000)
    barred_bid: bool = option(True, "the dealer cannot make the bids add up to the tricks")


ABOUT = About(
    "oh-hell",
    summary="Say exactly how many tricks you will take.",
    kind="tricks",
    minutes=45,
    age=8,
    seats=range(3, 8),
    default_seats=4,
    options=Options,
    rules="""
    Bid how many tricks you will take, and then take exactly that many. A card is turned up for
    trumps. Follow suit if you can: the highest trump takes a trick, or else the highest card of
    the suit led. Each trick is 1 point, an exact bid is 10 more, and the most points win.

    The first hand has 10 cards each, or 8 for six players and 7 for seven. Each hand has one
    fewer, down to a single card, and then one more, back up to where it began.

    The player on the dealer's left bids first and leads first. The dealer bids last, and cannot
    make the bids add up to the number of tricks. Aces are high, and trumps may be led at any time.
    Equal scores share a win.
    """,
)
