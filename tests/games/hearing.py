"""A match's log as the people at the table read it."""

from tablekit.display.faces import Cast
from tablekit.display.words.narration import narrate

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")


def heard(match, seat=None):
    """The sentences so far, with the seats called Ann, Bo, Cy, Di and so on."""
    return [line.text for line in narrate(match.view(seat), Cast.of(match.game, NAMES))]
