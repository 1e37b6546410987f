"""What is on the box: who can play, and the rules in words."""

from tablekit import About

ABOUT = About(
    "goofspiel",
    summary="Outbid the others in secret, with the same cards that they have.",
    kind="betting",
    minutes=10,
    age=7,
    seats=(2, 3),
    rules="""
    You hold the cards 1 to 13, and so does everyone else. Prizes worth 1 to 13 come up in random
    order. All bid a card at once: the single highest bid takes the prize, and a tie throws it
    away. Each card is bid once, and the most points win.

    Equal leaders share the win, but if everyone is equal it is a draw.
    """,
)
