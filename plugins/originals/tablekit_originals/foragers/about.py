"""What is on the box: the options, and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    points: int = option(15, "the points that bring on the last round", low=1, high=30)


ABOUT = About(
    "foragers",
    summary="Gather food to win animals over. Each friend then makes the next ones cheaper.",
    kind="strategy",
    minutes=20,
    age=8,
    seats=(2, 3, 4),
    default_seats=3,
    options=Options,
    rules="""
    Gather food, and feed it to animals to make them your friends. Each friend finds you one food
    for ever after, so that the next animals cost less. The big ones in the forest are worth points,
    and 15 points bring on the last round.

    On your turn, do one of these:

    - Gather three different foods from the hedge, or two of a kind if it has four or more of those.
    If it has fewer than three kinds, take one of each.
    - Gather one honey, and nothing else. The bees then chase an animal of your choice away, to the
    bottom of its deck.
    - Feed an animal what is shown at the foot of its card, less one for each of your friends that
    finds that food. Honey makes up for anything that you lack. The food goes back to the hedge.

    Your basket holds seven foods, honey included. If you have more, put some back. Then a new
    animal fills any gap.

    Each time that you have one more friend of all four kinds, they hold a feast, which is worth 2
    points.

    The round is the last when someone has 15 points, or when a gap in the forest cannot be filled.
    The most points win, and among equals the fewest friends.

    The hedge starts with four of each food for two players, five for three and six for four. There
    are always five honeys.
    """,
)
