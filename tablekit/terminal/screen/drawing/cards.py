"""One card, at any of four sizes."""

from collections.abc import Iterable
from enum import Enum, IntEnum, auto
from functools import lru_cache

import attrs
from rich.cells import cell_len, set_cell_size

from tablekit.display.choosing.taps import Spot
from tablekit.display.faces import Front
from tablekit.display.scene.tiles import path_lines
from tablekit.terminal.screen.drawing.blocks import (
    Block,
    Ink,
    above,
    beside,
    cropped,
    middle,
    shortened,
    text,
    wrapped,
)
from tablekit.terminal.screen.drawing.lettering import (
    LONGEST_LABEL,
    as_words,
    fitted,
    has_more,
    initialled,
    inner_lines,
    is_number,
    is_wordy,
    pip,
    small_line,
    written,
)
from tablekit.terminal.screen.drawing.palette import (
    CHOSEN,
    CURSOR,
    GOLD,
    INK,
    INVITING,
    NEW,
    Palette,
    mixed,
)

_TEXT_WIDTHS = range(11, LONGEST_LABEL + 3)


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
    widths = [size + 2, *(_width_of(face, size) for face in set(faces) if face)]
    return min(max(widths), LONGEST_LABEL + 2)


@lru_cache(maxsize=2048)
def _width_of(face: Front, size: Size) -> int:
    if size is Size.CHIP:
        return cell_len(as_words(face)) + (0 if face.emoji or has_more(face) else 2)
    edges = [face.tag, " ".join(map(str, face.corners[: 1 + (size > Size.SMALL)]))]
    if face.paths:
        return max(map(cell_len, _on_edges(face))) + 2
    if _has_cost(face):
        edges[1:] = face.corners[0].value, initialled(face.corners[1:])
    inner = max(map(cell_len, [*edges, initialled(face.corners) if face.tag else ""]))
    if is_wordy(face) and size > Size.SMALL:
        fitting = (w for w in _TEXT_WIDTHS if len(written(face, w - 2)) <= size - 3)
        title = cell_len(f"{face.emoji} {face.label}")
        return max(next(fitting, _TEXT_WIDTHS[-1]), inner + 2, title + 2)
    each = 3 if is_number(face) and size > Size.SMALL else 1
    return max(each * cell_len(face.label), inner) + 2


@lru_cache(maxsize=2048)
def front(face: Front, pose: Pose, footnote: str = "") -> Block:
    """A card face up. The footnote goes on its bottom edge, if there is room."""
    style = ink(face, pose)
    if pose.size is Size.CHIP and footnote:
        return beside([front(face, pose), text(footnote.ljust(3), pose.palette.quiet, pose.spot)])
    if pose.size is Size.CHIP and face.emoji:
        words = as_words(face)
        words = words if cell_len(words) <= pose.width else words.replace(" ", "", 1)
        return _chip(set_cell_size(shortened(words, pose.width), pose.width), style, pose)
    if pose.size is Size.CHIP:
        return _chip(as_words(face), style, pose)
    inner = pose.width - 2
    if face.paths:
        return boxed(path_lines(face, 0, inner, pose.size - 2), style, pose, *_on_edges(face))
    on_top = 1 if _has_cost(face) else 2
    over, rest = face.corners[:on_top], face.corners[on_top:]
    if pose.size is Size.SMALL:
        lines = [small_line(face, inner)]
        under = face.label if face.emoji and not has_more(face) else face.tag
        rest += face.stats
    else:
        lines = inner_lines(face, inner, pose.size - 2)
        under = face.tag if (is_number(face) and pose.size is Size.MEDIUM) or is_wordy(face) else ""
        rest += face.stats if face.indexed else ()
    over = face.corners if under else over
    under = under or fitted(rest, inner - cell_len(footnote) - bool(footnote))
    if cell_len(both := f"{under} {footnote}".strip()) <= inner:
        under = both
    return boxed(lines, style, pose, under, fitted(over, inner))


def _on_edges(face: Front) -> tuple[str, str]:
    """The words under and over a card whose inside is given to its paths."""
    return f"{face.label} {face.tag}".strip(), initialled(face.corners + face.stats)


def _has_cost(face: Front) -> bool:
    """Whether its first corner is a cost in tokens, which has the top edge to itself."""
    return bool(face.corners) and not face.corners[0].label


def covered(face: Front, pose: Pose, showing: int) -> Block:
    """The left side of a card that lies under the next in a fan."""
    lines = [face.label, *[""] * (pose.size - 3)]
    if pose.size > Size.SMALL:
        lines[1] = pip(face)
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


def heap(face: Front | None, count: int, taken: str, pose: Pose, is_named: bool) -> Block:
    """Tokens of one kind. If it is named, it has room to say how many are being taken."""
    sign = (face.emoji or face.label) if face else "?"
    words = f" {face} {count}{taken:2} " if face and is_named else f"{sign}{count}{taken}"
    return _chip(words, ink(face, pose), attrs.evolve(pose, width=cell_len(words), new=False))


def passage(words: str, pose: Pose) -> Block:
    """A card that is all words, as lines of a list."""
    lines = (set_cell_size(f" {line}", pose.width) for line in wrapped(words, pose.width - 2))
    return above(_chip(line, ink(None, pose), pose) for line in lines)


def patch(lines: Iterable[str], face: Front | None, pose: Pose) -> Block:
    """A card, or the room for one, with no edges."""
    style = _highlight(pose).replace("underline ", "")
    paper = NEW if pose.new else ink(face, pose) if face else pose.palette.quiet
    return above(text(set_cell_size(line, pose.width), style or paper, pose.spot) for line in lines)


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


def ink(face: Front | None, pose: Pose) -> str:
    """The style of a card's writing and paper."""
    palette, colour = pose.palette, (face and face.colour) or INK
    if pose.state is Availability.REFUSED:
        return f"dim {mixed(colour, INK, 0.4)} on {palette.faded}"
    if face and not (face.name or face.colour):
        return f"{mixed(palette.back, '#ffffff', 0.85)} on {palette.back}"
    if face and face.colour and not pip(face):
        return f"{mixed(colour, INK, 0.3)} on {mixed(palette.paper, colour, 0.3)}"
    paper = mixed(palette.paper, GOLD, 0.45) if pose.pointed else palette.paper
    return f"{mixed(colour, INK, 0.2)} on {paper}"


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
    edge = _highlight(pose).replace("underline ", "") or style
    inner, spot = pose.width - 2, pose.spot
    inside = style if pose.state is Availability.REFUSED else f"bold {style}"

    def row(left: str, words: str, right: str, style: str) -> tuple[Ink, ...]:
        return Ink(left, edge, spot), Ink(words, style, spot), Ink(right, edge, spot)

    tab = Ink("new" if pose.new and cell_len(over) + 3 <= inner else "", NEW, spot)
    spare = inner - cell_len(over + tab.text)
    before, after = (level * spare, "") if over else ("", level * spare)
    top = Ink(top_left + over + before, edge, spot), tab, Ink(after + top_right, edge, spot)
    bottom = row(bottom_left, middle(under, inner, level), bottom_right, edge)
    return Block((top, *(row(side, line, side, inside) for line in lines), bottom), pose.width)
