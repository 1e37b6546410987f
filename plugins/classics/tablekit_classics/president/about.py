"""What is on the box: the options and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    hands: int = option(5, "how many hands are played", low=1, high=10_000)
    twos_high: bool = option(True, "twos are the highest cards; otherwise aces are")
    equal: bool = option(False, "a set of the same rank may be played too")
    one_chance: bool = option(False, "whoever passes is out until the next lead")


ABOUT = About(
    "president",
    summary="Beat the last play and get out first. The loser pays the winner in the next hand.",
    kind="shedding",
    minutes=25,
    age=8,
    seats=range(3, 9),
    default_seats=4,
    options=Options,
    rules="""
    Get rid of your cards first. Lead one card, or several of a rank. Each player in turn plays
    as many cards of a higher rank, or passes. Threes are low, and twos are above aces. When all
    the others pass, whoever played last leads again. Going out scores a point for each player
    who still has cards, and the highest score after five hands wins.

    All the cards are dealt, and whoever has the three of clubs leads the first hand. You may
    pass when you could play, and play later in the same round. A player with too few cards is
    passed over, and so is everyone when nothing could beat the play. If the player who should
    lead has gone out, the lead passes left.

    The first out is President, and leads the next hand. The last is Scum. After the deal the Scum
    pays the President their two best cards, and gets back any two. With four or more players, the
    Vice-President and the Vice-Scum exchange one card in the same way.
    """,
)
