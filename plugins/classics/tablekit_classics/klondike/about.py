"""What is on the box: the options and the rules in words."""

from typing import Literal

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    draw: Literal[1, 3] = option(1, "how many cards are turned at a time")
    passes: int | None = option(None, "how often you may go through the stock", low=1, high=100)
    winnable: bool = option(False, "only deals that are known to have a way to win")

    def __attrs_post_init__(self) -> None:
        if self.winnable and (self.draw, self.passes) == (3, 1):
            raise ValueError("with draw=3 and passes=1, too few deals can be won to find one")


ABOUT = About(
    "klondike",
    summary="The patience that everyone calls Solitaire. Build each suit from ace to king.",
    kind="solo",
    minutes=10,
    age=7,
    seats=1,
    options=Options,
    rules="""
    Send all 52 cards home to the foundations, each suit from ace to king. In the columns, build
    down in alternate colours: a face-up card moves with all that lie on it, and only a king
    fills an empty column. Draw from the stock for more cards, and play the top of the waste.

    Type `move 9H on 10C`, `move KS 3` or `home AH`, and leave out the column if only one fits.
    A card may come back down from a foundation. Cards turn up by themselves, and once the game
    cannot be lost it finishes by itself. Your score is the number of cards that are home.

    We turn one card at a time, and go through the stock as often as you like. For the harder
    game, set `draw=3`. Not every deal can be won, unless you choose `winnable`. The game is lost
    when there is no move, or after 200 moves that get no further. You can take any move back,
    even then, or resign and try the same deal again.
    """,
)
