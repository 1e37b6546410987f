"""One card, at any of four sizes."""

from collections.abc import Iterable, Sequence
from enum import Enum, IntEnum, auto
from functools import lru_cache

import attrs
from rich.cells import cell_len, set_cell_size
from rich.console import Console
from textual.renderables.digits import Digits

from tablekit.core.declare.standard import SUIT_SYMBOLS
from tablekit.display.faces import Front, Stat
from tablekit.terminal.screen.blocks import (
    Block,
    Ink,
    Spot,
    above,
    beside,
    cropped,
    middle,
    shortened,
    text,
    wrapped,
)
from tablekit.terminal.screen.palette import (
    CHOSEN,
    CURSOR,
    GOLD,
    INK,
    INVITING,
    NEW,
    Palette,
    mixed,
)

CORNER = 3
"""The longest label that goes in a corner, and so can be read in an overlapping fan."""
LONGEST_LABEL = 23
_LONGEST_VALUES = 9
_TEXT_WIDTHS = range(11, LONGEST_LABEL + 3)
_CONSOLE = Console(width=LONGEST_LABEL)


class Size(IntEnum):
    """How big a card is drawn. The value is its height; a chip is a word on one row."""

    CHIP = 1
    SMALL = 3
    MEDIUM = 5
    LARGE = 7


class Availability(Enum):
    """What the person in front of the screen can do with a card."""

    PLAIN = auto()
    REFUSED = auto()
    INVITING = auto()
    CHOSEN = auto()


_EDGES = {
    Availability.PLAIN: "╭─╮│╰╯",
    Availability.REFUSED: "┌╌┐╎└┘",
    Availability.INVITING: "┏━┓┃┗┛",
    Availability.CHOSEN: "┏┅┓┇┗┛",
}
_CURSOR_EDGES = "╔═╗║╚╝"


@attrs.frozen
class Pose:
    """How a card is drawn, apart from what is on it."""

    palette: Palette
    size: Size
    width: int
    state: Availability = Availability.PLAIN
    pointed: bool = False
    new: bool = False
    spot: Spot | None = None


def width_for(faces: Iterable[Front | None], size: Size) -> int:
    """A width that suits all these cards."""
    widths = [size + 2]
    for face in filter(None, faces):
        if size is Size.CHIP:
            widths.append(cell_len(_words(face)) + (0 if face.emoji or has_more(face) else 2))
        elif _is_wordy(face) and size > Size.SMALL:
            fitting = (w for w in _TEXT_WIDTHS if len(_written(face, w - 2)) <= size - 3)
            widths.append(next(fitting, _TEXT_WIDTHS[-1]))
            widths.append(max(cell_len(f"{face.emoji} {face.label}"), cell_len(face.tag)) + 2)
        else:
            each = 3 if _is_number(face) and size > Size.SMALL else 1
            widths.append(max(each * cell_len(face.label), cell_len(face.tag)) + 2)
        if size > Size.CHIP:
            widths.append(cell_len(" ".join(map(str, face.corners[: 1 + (size > Size.SMALL)]))) + 2)
    return min(max(widths), LONGEST_LABEL + 2)


@lru_cache(maxsize=2048)
def front(face: Front, pose: Pose, footnote: str = "") -> Block:
    """A card face up. The footnote goes on its bottom edge, if there is room."""
    style = ink(face, pose)
    if pose.size is Size.CHIP and footnote:
        return beside([front(face, pose), text(footnote.ljust(3), pose.palette.quiet, pose.spot)])
    if pose.size is Size.CHIP and face.emoji:
        words = _words(face)
        words = words if cell_len(words) <= pose.width else words.replace(" ", "", 1)
        return _chip(set_cell_size(shortened(words, pose.width), pose.width), style, pose)
    if pose.size is Size.CHIP:
        return _chip(_words(face), style, pose)
    inner = pose.width - 2
    over, rest = face.corners[:2], face.corners[2:]
    if pose.size is Size.SMALL:
        lines = [_small_line(face, inner)]
        under = face.label if face.emoji and not has_more(face) else face.tag
        rest += face.stats
    else:
        lines = _lines(face, inner, pose.size - 2)
        under = (
            face.tag if (_is_number(face) and pose.size is Size.MEDIUM) or _is_wordy(face) else ""
        )
        rest += face.stats if face.indexed else ()
    under = " ".join(
        filter(
            None, (under or _fitted(rest, inner - cell_len(footnote) - bool(footnote)), footnote)
        )
    )
    return boxed(lines, style, pose, under, _fitted(over, inner))


def has_more(face: Front) -> bool:
    """Whether a card says more than its title, and so may not all fit on a small one."""
    return bool(face.text or face.details)


def covered(face: Front, pose: Pose, showing: int) -> Block:
    """The left side of a card that lies under the next in a fan."""
    lines = [face.label, *[""] * (pose.size - 3)]
    if pose.size > Size.SMALL:
        lines[1] = _pip(face)
    lines = [set_cell_size(line, pose.width - 2) for line in lines]
    return cropped(boxed(lines, ink(face, pose), pose), showing)


def back(pose: Pose, count: str = "") -> Block:
    """A card face down, or a pile of them with its count."""
    paper = pose.palette.back
    style, inner = f"{mixed(paper, '#ffffff', 0.7)} on {paper}", pose.width - 2
    if pose.size is Size.CHIP:
        return _chip(middle(count, pose.width, "░"), style, pose)
    lines = ["░" * inner] * (pose.size - 2)
    if count:
        lines[len(lines) // 2] = middle(count, inner)
    return boxed(lines, style, pose)


def passage(words: str, pose: Pose) -> Block:
    """A card that is all words, as lines of a list."""
    lines = (set_cell_size(f" {line}", pose.width) for line in wrapped(words, pose.width - 2))
    return above(_chip(line, ink(None, pose), pose) for line in lines)


def space(pose: Pose) -> Block:
    """Where a card could lie."""
    style = pose.palette.quiet
    if pose.size is Size.CHIP:
        return _chip("·", style, pose)
    lines = [" " * (pose.width - 2)] * (pose.size - 2)
    if pose.state is Availability.INVITING:
        lines[len(lines) // 2] = middle("here" if pose.width > 5 else "▼", pose.width - 2)
    return boxed(lines, style, pose)


def sliver(face: Front | None, pose: Pose, count: str = "") -> Block:
    """The top edge of a card that lies under others in a column, with its label."""
    if pose.size is Size.CHIP:
        return front(face, pose) if face else back(pose, count)
    corner, level, other_corner = list(_edges(pose)[:3])
    edge = (front(face, pose) if face else back(pose)).rows[0][0]
    words = middle(face.label if face else count, pose.width - 2, level)
    return text(corner + words + other_corner, edge.style, pose.spot)


def _pip(face: Front) -> str:
    return face.label[-1] if face.label.endswith(tuple(SUIT_SYMBOLS.values())) else ""


def _is_wordy(face: Front) -> bool:
    return bool(face.text or (face.stats and not face.indexed))


def _is_number(face: Front) -> bool:
    is_short = face.label.isascii() and face.label.isdecimal() and len(face.label) <= 2
    return is_short and not (face.emoji or face.text)


def _large(number: str) -> list[str]:
    """A number in figures three rows high."""
    rows = _CONSOLE.render_lines(Digits(number, "bold"), pad=False)
    return ["".join(segment.text for segment in row) for row in rows]


def ink(face: Front | None, pose: Pose) -> str:
    """The style of a card's writing and paper."""
    palette, colour = pose.palette, (face and face.colour) or INK
    if pose.state is Availability.REFUSED:
        return f"dim {mixed(colour, INK, 0.4)} on {palette.faded}"
    if face and not (face.name or face.colour):
        return f"{mixed(palette.back, '#ffffff', 0.85)} on {palette.back}"
    if face and face.colour and not _pip(face):
        return f"{mixed(colour, INK, 0.3)} on {mixed(palette.paper, colour, 0.3)}"
    paper = mixed(palette.paper, GOLD, 0.45) if pose.pointed else palette.paper
    return f"{mixed(colour, INK, 0.2)} on {paper}"


def _words(face: Front) -> str:
    values = "/".join(each.value for each in face.corners or face.stats if each.value)
    values = values if cell_len(values) <= _LONGEST_VALUES else ""
    return " ".join(filter(None, (face.emoji, face.label, face.tag, values and f"({values})")))


def _fitted(stats: Sequence[Stat], width: int) -> str:
    """Values with their captions or, where there is no room, with the captions' initials."""
    forms = [
        " ".join(map(str, stats)),
        " ".join(
            f"{each.label[:1]}{each.value}" if each.value.isdecimal() else each.value or each.label
            for each in stats
        ),
    ]
    return next((form for form in forms if cell_len(form) <= width), shortened(forms[-1], width))


def _written(face: Front, width: int) -> list[str]:
    return [*wrapped(face.text, width), *wrapped(", ".join(map(str, face.stats)), width)]


def _small_line(face: Front, width: int) -> str:
    if face.emoji and has_more(face):
        both = f"{face.emoji} {face.label}"
        return middle(both if cell_len(both) <= width else face.label, width)
    if face.emoji or face.tag or cell_len(face.label) > CORNER:
        return middle(face.emoji or face.label, width)
    return set_cell_size(face.label, width)


def _lines(face: Front, width: int, height: int) -> list[str]:
    """What is printed inside the edges."""
    lines = [""] * height
    if _is_wordy(face):
        written = _written(face, width)
        if len(written) >= height:
            written[height - 2 :] = [shortened(" ".join(written[height - 2 :]), width)]
        lines[: len(written) + 1] = [f"{face.emoji} {face.label}".strip(), *written]
    elif _is_number(face):
        lines = _large(face.label)
        lines = [face.label.ljust(width), *lines, face.tag] if height > len(lines) else lines
    elif face.emoji or face.tag or not _pip(face) or cell_len(face.label) > CORNER:
        said = [each for each in (face.emoji, face.label, face.tag) if each]
        first = (height - len(said) + 1) // 2
        lines[first : first + len(said)] = said
    else:
        lines[height // 2] = _pip(face)
        lines[0] = set_cell_size(face.label, width)
        lines[-1] = " " * (width - cell_len(face.label)) + face.label
    return [middle(line, width) for line in lines]


def _highlight(pose: Pose) -> str:
    if pose.pointed:
        return CURSOR
    return {Availability.CHOSEN: CHOSEN, Availability.INVITING: INVITING}.get(pose.state, "")


def _edges(pose: Pose) -> str:
    is_marked = pose.state in (Availability.REFUSED, Availability.CHOSEN)
    return _CURSOR_EDGES if pose.pointed and not is_marked else _EDGES[pose.state]


def _chip(words: str, style: str, pose: Pose) -> Block:
    style = _highlight(pose) or style + (" bold underline" if pose.new else "")
    return text(middle(words, pose.width), style, pose.spot)


def boxed(lines: list[str], style: str, pose: Pose, under: str = "", over: str = "") -> Block:
    """Lines inside a card's edges, with some words on the bottom and the top one."""
    top_left, level, top_right, side, bottom_left, bottom_right = list(_edges(pose))
    edge, inner, spot = (
        _highlight(pose).replace("underline ", "") or style,
        pose.width - 2,
        pose.spot,
    )
    inside = style if pose.state is Availability.REFUSED else f"bold {style}"

    def row(left: str, words: str, right: str, style: str) -> tuple[Ink, ...]:
        return Ink(left, edge, spot), Ink(words, style, spot), Ink(right, edge, spot)

    tab = Ink("new" if pose.new and cell_len(over) + 3 <= inner else "", NEW, spot)
    spare = inner - cell_len(over + tab.text)
    rows = (
        (
            Ink(top_left + over + level * spare * bool(over), edge, spot),
            tab,
            Ink(level * spare * (not over) + top_right, edge, spot),
        ),
        *(row(side, line, side, inside) for line in lines),
        row(bottom_left, middle(under, inner, level), bottom_right, edge),
    )
    return Block(rows, pose.width)
