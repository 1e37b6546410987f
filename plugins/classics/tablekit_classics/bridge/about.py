"""What is on the box: the options and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    hands: int = option(4, "how many hands are played", low=1, high=32)


ABOUT = About(
    "bridge",
    summary="Bid with your partner for a contract, then make it with their cards face up.",
    kind="tricks",
    minutes=30,
    age=12,
    seats=4,
    team_size=2,
    options=Options,
    rules="""
    Partners bid to say how many tricks they will take, and with which trumps. Then they try to,
    while the other side tries to stop them. The most points after four hands win.

    The dealer calls first. A bid is a level from 1 to 7, which promises six tricks more than that,
    and a trump suit or no trumps (NT). It must be at a higher level than the last, or at the same
    level in a higher strain: clubs, diamonds, hearts, spades, no trumps. You may double the other
    side's bid, and redouble when yours is doubled. Three passes end the auction; if all four
    pass, the hand scores nothing.

    Of the side that wins the auction, whoever first named its strain is the declarer. The player
    on their left leads. The declarer's partner, the dummy, then lays their cards face up, and the
    declarer plays both hands. Follow suit if you can. The highest trump takes a trick, or else
    the highest card of the suit led.

    Each hand is scored by itself, as at duplicate. In the first nobody is vulnerable, in the
    second the first dealer's side, in the third the other side, and in the fourth both. Below, the
    figures in brackets are for a vulnerable side.

    - Each trick bid and made scores 20 in clubs or diamonds, and otherwise 30, with 10 more for
      the first at no trumps. That is twice as much doubled, and four times redoubled.
    - If it comes to 100, that is a game, for 300 (500) more. If not, add 50.
    - Six bid and made adds 500 (750), and seven 1,000 (1,500).
    - Making a doubled contract adds 50. An overtrick scores as a trick that was bid or, doubled,
      100 (200).
    - For each trick short, the other side scores 50 (100). Doubled, they score 100, 200, 200 and
      then 300 each (200 and then 300 each). A redouble makes all that is doubled twice as much.

    The bots bid naturally, with no conventions. They count 4 points for an ace, 3 for a king, 2
    for a queen and 1 for a jack, and they take your bids to mean the same as theirs.

    - They open 1NT with 15 to 17 points and a balanced hand, and 2NT with 20. Otherwise they open
      with 12, in a major suit of five cards or else in their longer minor.
    - Over the other side's opening they bid a suit of five cards, with 9 points at the one level
      and 12 at the two level.
    - In reply to a partner, a new suit shows four cards, and 6 points at the one level or 10 at
      the two level.
    - Any other bid says that the side has eight trumps, or no such major if it is in no trumps,
      and enough points together: 18 for 1NT or two of a suit, 22 for 2NT or three of a suit, 25
      for 3NT or four, 28 for five and 33 for six.
    - They double a contract of 3NT or higher when their side has shown at least 20 points.
    """,
)
