"""What is on the box: the options and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    transfer: bool = option(False, "a defender may add a card of the rank led, and pass it on")


ABOUT = About(
    "durak",
    summary="Attack your neighbour, and beat off attacks. The last one with cards is the fool.",
    kind="shedding",
    minutes=15,
    age=9,
    seats=range(2, 7),
    default_seats=3,
    options=Options,
    rules="""
    Do not be the last with cards. Attack the player on your left with cards of one rank. They
    must beat each with a higher card of its suit or with a trump, or else take them all. Anyone
    but the defender may throw in more cards of any rank that is on the table.

    The deck is the sixes to the aces, and each player gets six. The bottom card of the stock
    shows the trumps. Six players use up the stock, so the last card dealt shows them. Whoever
    has the lowest trump attacks first.

    An attack has at most six cards, and no more than the defender held. Cards may be thrown in
    whenever all are beaten, and after the defender gives up. A defender who beats them all
    discards them and attacks next. One who takes them misses that turn.

    All then draw back up to six, the attacker first and the defender last. Once the stock is
    gone, a player with no cards is safe. The last one left is the durak, and all the others win.
    If the last two go out together, it is a draw.

    With `transfer=true`, a defender who has beaten nothing yet may add a card of the rank led,
    and so attack the next player with them all, if that player has enough cards.
    """,
)
