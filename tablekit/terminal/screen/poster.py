"""One card, as large as it needs to be to show all that is on it."""

from tablekit.terminal.looking import CloseUp
from tablekit.terminal.screen import cards
from tablekit.terminal.screen.blocks import Block, middle, wrapped
from tablekit.terminal.screen.cards import Pose, Size
from tablekit.terminal.screen.palette import Palette

_WIDTH, _HEIGHT = 34, 13


def poster(card: CloseUp, palette: Palette) -> Block:
    """Nothing on it is cut short."""
    pose = Pose(palette, Size.LARGE, _WIDTH + 2)
    lines = [line for fact in card.facts for line in ("", *wrapped(fact, _WIDTH - 2))][1:]
    spare = max(_HEIGHT - len(lines), 2)
    lines = [*[""] * (spare // 2), *lines, *[""] * (spare - spare // 2)]
    return cards.boxed([middle(line, _WIDTH) for line in lines], cards.ink(card.face, pose), pose)
