"""What is on the box: the options and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    target: int = option(100, "the score that wins", low=1, high=10_000)
    hands: int | None = option(None, "play this many hands instead", low=1, high=10_000)
    oklahoma: bool = option(False, "the first upcard sets the most deadwood for a knock")
    gin_bonus: int = option(25, "the bonus for gin", low=0, high=1_000)
    undercut_bonus: int = option(25, "the bonus for an undercut", low=0, high=1_000)
    ties_undercut: bool = option(True, "equal deadwood is an undercut; otherwise nobody scores")
    put_back: bool = option(False, "you may discard the card that you have just taken")
    last_chance: bool = option(False, "the very last discard may be taken, but only to knock")


ABOUT = About(
    "gin-rummy",
    summary="Draw and discard until your hand is sets and runs, and knock before your opponent.",
    kind="melds",
    minutes=25,
    age=8,
    seats=2,
    options=Options,
    rules="""
    Make your ten cards into melds: three or four of a rank, or runs of three or more in a suit.
    The rest is deadwood, in which an ace counts 1 and a picture card 10. Each turn, draw from the
    stock or take the top discard, and then discard. With 10 or less of deadwood you may knock as
    you discard, to end the hand. The first to 100 points wins.

    Aces are low. The first upcard is offered to each player, the dealer last, and if both pass,
    the first player draws. You cannot discard a card that you have just taken.

    After a knock the table finds the best melds for both of you. Your opponent also lays off any
    cards that extend your melds, unless you have gin.

    - With less deadwood, the knocker scores the difference.
    - Gin is no deadwood at all, and scores the opponent's deadwood and 25.
    - An opponent with as little deadwood or less undercuts, and scores the difference and 25.

    Nobody scores if a turn ends with two cards in the stock, or once 50 discards have been taken
    in one hand. The deal alternates. We leave out the bonuses that are added after a match.
    """,
)
