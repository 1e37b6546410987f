"""What is on the box: the options and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    hands: int = option(3, "how many hands are played", low=1, high=20)


ABOUT = About(
    "picnic",
    summary="Keep one card and pass the rest on, to fill the best basket.",
    kind="family",
    minutes=15,
    age=7,
    seats=range(2, 7),
    default_seats=4,
    options=Options,
    rules="""
    Everyone keeps one card at the same time, shows it, and passes the rest of their hand on. When
    the hands are empty, your basket scores what its cards say. The most points after three hands
    win.

    Everyone is dealt eight cards. Hands go to the left in the first hand, to the right in the
    second, and so on. The last card is kept for you.

    - Cake scores 3 and Apples score 2.
    - Each pair of Sandwiches scores 6, and each three Pies score 11.
    - Berries score 1, 3, 6, 10 or 15, for one to five.
    - Each Jam that you can pair with a Scone scores 7. A Scone alone scores 1.
    - Whoever has most Lemonade scores 7. Equals split that, rounded down.
    """,
)
