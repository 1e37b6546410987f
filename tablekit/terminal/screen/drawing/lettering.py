"""What is printed on a card, fitted to the room that it has."""

import re
from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from textual.renderables.digits import Digits

from tablekit.core.declare.standard import SUIT_SYMBOLS
from tablekit.display.faces import Front, Stat
from tablekit.display.scene.tiles import joint
from tablekit.terminal.screen.drawing.blocks import middle, shortened, wrapped

CORNER = 3
"""The longest label that goes in a corner, and so can be read in an overlapping fan."""
LONGEST_LABEL = 23
_LONGEST_VALUES = 9
_CONSOLE = Console(width=LONGEST_LABEL)


def has_more(face: Front) -> bool:
    """Whether a card says more than its title, and so may not all fit on a small one."""
    return bool(face.text or face.details)


def pip(face: Front) -> str:
    """The suit of an ordinary playing card."""
    return face.label[-1] if face.label.endswith(tuple(SUIT_SYMBOLS.values())) else ""


def is_wordy(face: Front) -> bool:
    """Whether it has sentences or values to set out under its title."""
    return bool(face.text or (face.stats and not face.indexed))


def is_number(face: Front) -> bool:
    """Whether it is just a number, which is drawn in large figures."""
    is_short = face.label.isascii() and face.label.isdecimal() and len(face.label) <= 2
    return is_short and not (face.emoji or face.text)


def _large(number: str) -> list[str]:
    """A number in figures three rows high."""
    rows = _CONSOLE.render_lines(Digits(number, "bold"), pad=False)
    return ["".join(segment.text for segment in row) for row in rows]


def as_words(face: Front) -> str:
    """A card on one row."""
    stats = (each for each in face.corners or face.stats if each.value and each.label)
    values = "/".join("-/" * each.gaps + each.value for each in stats)
    cost = [each.value for each in face.corners if not each.label]
    values = values if cell_len(re.sub(r"-/|\*", "", values)) <= _LONGEST_VALUES else ""
    signs = face.emoji, face.paths and joint(face.paths)
    return " ".join(filter(None, (*signs, face.label, face.tag, values and f"({values})", *cost)))


def fitted(stats: Sequence[Stat], width: int) -> str:
    """Values with their captions or, where there is no room, with the captions' initials."""
    whole = " ".join(map(str, stats))
    return whole if cell_len(whole) <= width else shortened(initialled(stats), width)


def initialled(stats: Sequence[Stat]) -> str:
    """Values as short as they can be, such as `c2 p3`."""
    return " ".join(
        s.label[:1] + s.value if s.value.rstrip("*").isdecimal() else s.value or s.label
        for s in stats
    )


def written(face: Front, width: int) -> list[str]:
    """A card's text and stats, wrapped."""
    return [*in_lines(face.text, width), *wrapped(", ".join(map(str, face.stats)), width)]


def small_line(face: Front, width: int) -> str:
    """The one line inside a small card."""
    if face.emoji and has_more(face):
        both = f"{face.emoji} {face.label}"
        return middle(both if cell_len(both) <= width else face.label, width)
    if face.emoji or face.tag or cell_len(face.label) > CORNER:
        return middle(face.emoji or face.label, width)
    return set_cell_size(face.label, width)


def inner_lines(face: Front, width: int, height: int) -> list[str]:
    """What is printed inside the edges."""
    lines = [""] * height
    if is_wordy(face):
        body = written(face, width)
        if len(body) >= height:
            body[height - 2 :] = [shortened(" ".join(body[height - 2 :]), width)]
        lines[: len(body) + 1] = [f"{face.emoji} {face.label}".strip(), *body]
    elif is_number(face):
        lines = _large(face.label)
        lines = [face.label.ljust(width), *lines, face.tag] if height > len(lines) else lines
    elif face.emoji or face.tag or not pip(face) or cell_len(face.label) > CORNER:
        said = [each for each in (face.emoji, face.label, face.tag) if each]
        first = (height - len(said) + 1) // 2
        lines[first : first + len(said)] = said
    else:
        lines[height // 2] = pip(face)
        lines[0] = set_cell_size(face.label, width)
        lines[-1] = " " * (width - cell_len(face.label)) + face.label
    return [middle(line, width) for line in lines]


def in_lines(text: str, width: int) -> list[str]:
    """A card's text, wrapped, with each of its own lines begun anew."""
    return [line for paragraph in text.split("\n") for line in wrapped(paragraph, width)]
