"""What is on the box: the options and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    target: int = option(5_000, "the score that wins", low=1, high=50_000)
    hands: int = option(30, "the most hands to play", low=1, high=1_000)
    canastas: int = option(1, "how many canastas a side needs to go out", low=1, high=2)


ABOUT = About(
    "canasta",
    summary="Meld with your partner, fight for the discard pile, and make canastas of seven.",
    kind="melds",
    minutes=60,
    age=10,
    seats=4,
    team_size=2,
    options=Options,
    rules="""
    With your partner, lay down melds of three or more of a rank, and build them up to canastas of
    seven. Twos and jokers are wild. Each turn, draw a card or take the whole discard pile, meld
    what you like, and discard. Once your side has a canasta you may go out, which ends the hand.
    The first side to 5,000 wins, or else the side that leads after 30 hands.

    This is the classic game, with two packs, four jokers and eleven cards each. A meld has at
    least two natural cards and at most three wild ones, and a side has one meld of each rank.
    Suits do not matter. Type `meld K K 2`, `meld K`, `add joker to KS` or `take 9 9`.

    - A joker counts 50, an ace or a two 20, an eight or higher 10, and the rest 5.
    - A side's first melds of a hand are laid in one turn, and must count 50. That is 90 once it
      has 1,500 points, 120 at 3,000, and only 15 while it is below zero.
    - To take the pile you must meld its top card, with cards from your hand or on a meld of your
      side's. The rest of the pile comes to you once your side's melds count enough.
    - The pile is frozen once it has a wild card or a red three, and for a side that has not
      melded. Taking it then needs two natural cards of the top card's rank.
    - Nobody can take a pile with a wild card or a three on top, nor a pile of one card when
      holding only one.
    - A red three is laid out at once and replaced, unless it came with the pile. Three or four
      black threes can be melded, with no wild card, as you go out.
    - Once your side has its canasta, you may `ask` your partner whether to go out. You must then
      do as you are told.

    When the stock is empty, you must take a pile that is not frozen and fits one of your melds.
    Otherwise you may take it if you can, and the hand ends when somebody does not.

    A side scores the cards in its melds, less those in its hands. A canasta adds 500, or 300 if
    it has a wild card. Each red three is 100, and all four are 800, but they count against a side
    with no meld. Going out is 100. It is 200 if concealed: all your cards in one turn, with a
    canasta among them and none added to your partner's melds. The least for first melds holds
    even then.
    """,
)
