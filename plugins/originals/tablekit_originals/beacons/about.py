"""What is on the box: the options and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    target: int = option(16, "the cards that must be lit to win", low=1, high=25)


ABOUT = About(
    "beacons",
    summary="You see every hand but your own. Give hints, and light five towers together.",
    kind="strategy",
    minutes=25,
    age=9,
    seats=range(2, 6),
    default_seats=3,
    cooperative=True,
    options=Options,
    rules="""
    Together, build a tower of each colour from 1 up to 5. You cannot see your own cards. On your
    turn, give a hint, light one of your cards, or discard one. Light 16 cards to win.

    A hint tells a player which of their cards have one colour, or one number. It must fit at least
    one card, and it stays on the cards. You share eight hints. A discard, or finishing a tower,
    earns one back, and you cannot discard while you have all eight.

    A card that is not the next of its colour is a mistake, and is discarded. At the third mistake
    you lose, and score nothing.

    Each colour has three 1s, one 5 and two of the rest. You hold five cards, or four with four or
    five players, and draw after lighting or discarding. When the deck runs out, everyone has one
    more turn.

    The bots have two conventions, and you will light more cards if you share them:

    - A hint means "light the newest of these cards that could fit". Cards that have had a hint
      before do not count, unless all have. Your newest card is your last.
    - With nothing to do, discard your oldest card that has had no hint. A number hint on that card
      means only "keep it", if it could be a 2, a 5 or the last of its kind.

    If you ignore a hint, or give one that leads to a mistake, the bots see that you play another
    way. From then on, hints to you and from you mean only what they say.
    """,
)
