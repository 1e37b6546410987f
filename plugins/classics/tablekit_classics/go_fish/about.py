"""What is on the box: the options and the rules in words."""

import attrs

from tablekit import About, option


@attrs.frozen
class Options:
    animals: int = option(13, "how many kinds of animal; fewer make a shorter game", low=8, high=13)


ABOUT = About(
    "go-fish",
    summary="Ask for the animals that you hold, and collect all four.",
    kind="children",
    minutes=10,
    age=4,
    seats=range(2, 7),
    default_seats=3,
    options=Options,
    rules="""
    Choose one of your animals, and ask someone for it. If they have any, you get them all and ask
    again. If not, go fish: take a card from the pond. Four of the same animal make a book, and
    the most books win.

    Two players start with seven cards each, and more start with five. If you fish the very animal
    that you asked for, you show it and ask again. Books are laid down for you.

    If you have no cards on your turn, you take one from the pond. If only you have cards, the turn
    passes. The game ends when every book is made, and equals share the win.
    """,
)
