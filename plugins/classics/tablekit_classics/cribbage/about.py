"""What is on the box: the options and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    target: int = option(121, "the score that wins; 61 is once round the board", low=31, high=361)
    hands: int | None = option(None, "stop after this many hands at most", low=1, high=10_000)
    crib_flush: bool = option(False, "four of a suit count in the crib, as they do in a hand")


ABOUT = About(
    "cribbage",
    summary="Peg for fifteens, pairs and runs, and race round the board to 121.",
    kind="melds",
    minutes=30,
    age=9,
    seats=(2, 3, 4),
    team_sizes={4: 2},
    options=Options,
    rules="""
    Keep four cards, and give the rest to the dealer's crib. Play cards in turn, adding them up
    to no more than 31, and peg for fifteens, pairs and runs. Then each hand and the crib are
    counted, with the starter as a fifth card. The first to reach 121 wins at once.

    Two players get six cards each. Three get five, and the crib gets one. Four get five, and
    play as partners. Aces are low and count 1, and picture cards count 10. If the starter is a
    jack, the dealer pegs 2 for his heels.

    In the play you must lay a card if you can, and otherwise the table says go for you. When
    nobody can play, the count starts again from the next player. You peg:

    - 2 for making 15 or 31, or else 1 for the last card of a count
    - 2, 6 or 12 for the second, third or fourth card of a rank in a row
    - 1 for each card of a run of three or more that you end, in any order

    Hands are counted from the dealer's left, and the crib last. The table counts for you:

    - 2 for each way to make 15, and 2 for each pair
    - 1 for each card of each run
    - 4 for a hand of one suit, or 5 with the starter. The crib needs all five
    - 1 for his nob, which is the jack of the starter's suit
    """,
)
