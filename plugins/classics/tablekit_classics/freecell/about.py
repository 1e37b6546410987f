"""What is on the box: the options and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    cells: int = option(4, "how many free cells there are", low=1, high=8)
    auto: bool = option(True, "a card goes home by itself once nothing could be built on it")
    winnable: bool = option(False, "only deals that are known to have a way to win")

    def __attrs_post_init__(self) -> None:
        if self.winnable and self.cells == 1:
            raise ValueError("with one cell, too few deals can be won to find one")


ABOUT = About(
    "freecell",
    title="FreeCell",
    summary="Patience with every card face up. Nearly every deal can be won, if you plan.",
    kind="solo",
    minutes=15,
    age=9,
    seats=1,
    options=Options,
    rules="""
    Send all 52 cards home to the foundations, each suit from ace to king. In the columns, build
    down in alternate colours, and put any card in an empty column. Each of the four free cells
    can park one card.

    Type `move 9H on 10C`, `move KS 3`, `park 5D` or `home AH`. A run moves as one if you could
    have moved it a card at a time. That is one card more than you have free cells, doubled for
    each empty column but the one that it goes to.

    A card goes home by itself once nothing could be built on it, and none comes back. Your score
    is the number of cards that are home. The game is lost when there is no move, or after 200
    moves in which no card goes home. You can take any move back, even then, or resign and try
    the same deal again.
    """,
)
