"""What is on the box: the options and the rules in words."""

from typing import Literal

import attrs

from tablekit import About, option

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


@attrs.frozen
class Options:
    claims: Literal["next", "near"] = option(
        "next", "claim the next rank up, or choose the last rank or one beside it"
    )
    turns: int = option(300, "after this many turns, the fewest cards win", low=1, high=2_000)


ABOUT = About(
    "cheat",
    summary="Lay cards face down and say what they are. Lie if you must, but do not get caught.",
    kind="shedding",
    minutes=15,
    age=7,
    seats=range(3, 9),
    default_seats=4,
    low_wins=True,
    options=Options,
    rules="""
    Be the first with no cards. Lay one to four cards face down, and claim that they are of the
    rank that is due: aces, then twos, and so on round. You may lie. Anyone may call cheat, and
    the cards are turned up. If you lied you pick up the whole pile, and if not the caller does.

    All the cards are dealt. You cannot pass, and play goes on to the left whatever happens. Your
    last cards win only once nobody has called, or they have proved true. Your score is the number
    of cards that you hold, and if nobody is out after 300 turns, the fewest cards win.

    With `claims=near` you name the rank yourself, as in `claim 7 7C 7H`. It must be the last
    rank claimed, or one above or below it. Kings and aces are neighbours.
    """,
)
