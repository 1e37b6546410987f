"""What is on the box: the options and the rules in words."""

from typing import Literal

import attrs

from tablekit import About, Pack, option
from tablekit_compatibility.packs.pictures import check_pictures, read_pictures
from tablekit_compatibility.packs.topics import check_topics, read_topics

MOST_PICKS = 5
TOKENS = 3
TRACK = (
    5, 4, 3, 5, 4, 2, 4, 3, 5, 3, 4, 2, 5, 3, 4, 3, 2, 4,
    5, 3, 2, 4, 3, 5, 4, 3, 3, 2, 4, 2, 3, 4, 3, 2, 3, 2,
)  # fmt: skip


@attrs.frozen
class Options:
    track: tuple[int, ...] = option(
        TRACK, "how many picks each space asks for, from the start", low=1, high=MOST_PICKS
    )
    double_up: bool = option(False, "each team has three tokens that double a direct match")
    finish: Literal["first", "round"] = option(
        "first", "the first team to reach the finish wins, or the round is played out"
    )
    first: int | None = option(None, "the seat that rolls first, or else any", low=1, high=8)
    rounds: int = option(50, "rounds after which the furthest team wins", low=1, high=1_000)
    topics: Pack | None = option(
        None,
        "your own topics: a text file with one a line, or a CSV",
        read=read_topics,
        pooled=True,
    )
    repeats: bool = option(
        False, "a topic that you wrote may come again before all have come", formerly=True
    )
    pictures: Pack | None = option(
        None, "your own pictures: a folder of PNG, JPEG or WebP files", read=read_pictures
    )

    def __attrs_post_init__(self) -> None:
        # A save or a browser gives words that no reader has seen.
        if self.topics is not None:
            check_topics(self.topics, "option topics")
        if self.pictures is not None:
            check_pictures(self.pictures, "option pictures")


ABOUT = About(
    "compatibility",
    summary="Pick the same pictures as your partner, in the same order, without a word.",
    kind="family",
    minutes=40,
    age=8,
    seats=(2, 4, 6, 8),
    default_seats=4,
    team_size=2,
    fewest="round",
    colours=("blue", "orange", "green", "purple"),
    options=Options,
    rules="""
    Everyone hears a topic and secretly picks the pictures that fit it best, strongest first.
    You score 3 when your partner has the same picture in the same position, and 2 when they
    have it in another. Points move your team along the track, and the first to the finish
    wins. No signals!

    Partners sit opposite, and everyone has the same pictures. Each round a new player draws a
    topic card and rolls the die to choose one of its six topics. The number on your team's
    space says how many pictures to pick. You can take a pick back until you lock. When all
    have locked, the teams reveal in turn.

    With double_up, a team has three tokens for the whole game. A token beside a pick makes a
    direct match there score 6. An indirect match still scores 2, and the token is spent.

    Our rulings, where the printed rules are silent:

    - 2, 4, 6 or 8 play. A lone team tries to finish in few rounds.
    - The track, the pictures and the topics are our own. The finish needs no exact count.
    - A random seat rolls first, then the next each round. The roller's team reveals first.
    - The first team to reach the finish wins at once. Later picks are shown, but not scored.
    - Tokens are placed after everyone has locked, by either partner, one a position.
    - Pictures come back every round, and topic cards are shuffled again when they run out.
    - A roll past the end of a short topic card is rolled again.
    - Each of your own topics comes once before any comes again.
    - After 50 rounds the furthest team wins, and equals share.
    """,
)

TOKEN = "×2"
DOUBLED_AT = {position: f"doubled_{position}" for position in range(1, MOST_PICKS + 1)}
"""For each position among the picks, the counter that says if a team has a token there."""
