"""What is on the box: the options and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    rounds: int = option(5, "how many lines are finished", low=1, high=30)


ABOUT = About(
    "punchline",
    summary="Finish the line in your own words, and vote for the best.",
    kind="party",
    minutes=15,
    age=8,
    seats=range(3, 13),
    default_seats=4,
    options=Options,
    rules="""
    Everyone types an ending for the same line. The endings are shown without names, and everyone
    votes for one that is not their own. Each vote is a point for whoever wrote it.

    Those who wrote the very same ending share it, and each gets its votes. The most points after
    five rounds win, and equals share.
    """,
)
