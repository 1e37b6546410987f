"""What is on the box: the options and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    highest: int = option(10, "the highest number in a deck", low=5, high=20)
    copies: int = option(3, "how many of each number are in a deck", low=1, high=8)
    wrap: bool = option(False, "the highest number counts as one lower than 1")
    optional_draw: bool = option(False, "you choose whether to draw, by opening with `draw`")
    reshuffle: bool = option(True, "discards are shuffled to make a new deck, not turned over")
    patience: int = option(60, "turns without a placement that end the game", low=1, high=10_000)


ABOUT = About(
    "couch-skeletons",
    summary="Get your colour on top of all five spots of the couch.",
    aims={3: "Get your colour on all five spots, or hold three for a whole round."},
    kind="family",
    minutes=10,
    age=8,
    seats=(2, 3, 4),
    team_sizes={4: 2},
    colours=("purple", "pink", "green"),
    options=Options,
    rules="""
    Get your colour on top of all five spots of the couch. A card can go on top of a number
    that is one lower, or on any spot beside a number that is one higher or lower. On your
    turn, place as many of your three cards as you like, then discard one. With three players,
    you also win if you still hold three spots when your turn comes round.

    Each player has their own deck, hand and discard pile. To open, both turn a card onto the
    couch, at opposite ends; equal numbers are covered until they differ, and the higher starts.

    A turn begins with drawing until you hold three cards. An empty deck is refilled from your
    own discards. Colour never limits a placement, and each placement counts for the next. With
    an empty hand there is no discard. Games are short, so try --best-of 5.

    Our rulings, where the printed rules are silent or disagree:

    - Four play as two teams, who take turns. Partners share a colour, a deck and a discard pile,
      and each has a hand that the other does not see.
    - Three have a colour each. The third opens on spot 3, and a tie for highest makes all open
      again.
    - Hands are dealt after the opening cards. Skeleton parts score nothing.
    - A deck is three each of 1 to 10. The highest number does not meet 1.
    - Spots 1 and 5 are not neighbours, and a number two away is not close enough.
    - Drawing is automatic, and discards are shuffled when they become the deck.
    - The couch and the discards are face up. Covered cards stay where they are.
    - You win the moment the fifth spot is yours, with no discard.
    - With too few cards you draw what there is, and with none you are skipped.
    - If ties use up the decks in the opening, they are gathered, shuffled and opened again.
    - It is a stand-off when a turn ends and no card left to anyone fits anywhere, or
      after 60 turns without a placement. Whoever holds most spots wins, and equal is a draw.
    """,
)
