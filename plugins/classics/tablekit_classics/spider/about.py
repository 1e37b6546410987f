"""What is on the box: the options and the rules in words."""

from typing import Literal

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    suits: Literal[1, 2, 4] = option(1, "how many suits there are; more is harder")
    winnable: bool = option(False, "only deals that are known to have a way to win")


ABOUT = About(
    "spider",
    summary="Patience with two packs. Build eight runs from king to ace, each in one suit.",
    kind="solo",
    minutes=20,
    age=9,
    seats=1,
    options=Options,
    rules="""
    Build runs down from king to ace in one suit. Each whole run leaves the table, and eight of
    them win. A card goes on the next rank up in any suit, or in an empty column, but only a run
    in one suit moves together. When you are stuck, deal a new card to every column.

    There are 104 cards, of one suit unless you ask for two or four. Ten columns start with 54 of
    them, and the stock has five more deals. You cannot deal while a column is empty, unless there
    are too few cards on the table to fill them all.

    Type `move 9S 3`, `move 9S on 10H` or `deal`. Type `9S#2` for the second of two such cards
    that you can see, counting from the left.

    You start with 500 points. Each move or deal costs 1, and each whole run earns 100. Not every
    deal can be won, unless you choose `winnable`. The game is lost when there is no move, or after
    200 moves in which no card is turned up, dealt or taken off. You can take any move back, even
    then, or resign and try the same deal again.
    """,
)
