"""A match's log as the people at the table read it."""

from tablekit.display.faces import Cast
from tablekit.display.scene.scenes import scene_of
from tablekit.display.words.telling import told

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")


def lines_of(match, seat=None):
    """The lines so far, with the seats called Ann, Bo, Cy, Di and so on."""
    return told(match, match.view(seat), Cast.of(match.game, NAMES))


def heard(match, seat=None):
    """The sentences so far."""
    return [line.text for line in lines_of(match, seat) if line.kind != "sheet"]


def seen(match, title, seat=None):
    """The rows of the latest moment with this title, each in words. A star marks a card."""
    shown = [line.spotlight for line in lines_of(match, seat) if line.text == title][-1]
    return [_in_words(row) for row in (*shown.large, *shown.rows)]


def why(match):
    """The reason that is given for the result."""
    return scene_of(match.view(None), Cast.of(match.game, NAMES)).why


def _in_words(row):
    labels = [card.label if card else "?" for card in row.cards]
    cards = [label + "*" * (at in row.marked) for at, label in enumerate(labels)]
    return " ".join(filter(None, [row.name, *cards, row.words, row.points, "won" * row.won]))
