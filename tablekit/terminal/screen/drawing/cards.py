"""One card, at any size, with what is printed on it fitted to the room that it has."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Literal

import attrs
from rich.cells import cell_len, set_cell_size
from rich.console import Console
from textual.renderables.digits import Digits

from tablekit.core.declare.standard import SUIT_SYMBOLS
from tablekit.display.choosing.taps import Spot
from tablekit.display.drawing.svg import mixed
from tablekit.display.faces import Front, Stat
from tablekit.display.scene.tiles import joint, path_lines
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
from tablekit.terminal.screen.drawing.palette import (
    CHOSEN,
    CURSOR,
    GOLD,
    INK,
    INVITING,
    NEW,
    Palette,
)

_POSTER_WIDTH, _POSTER_HEIGHT = 30, 12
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


Availability = Literal["plain", "refused", "wanted", "chosen"]
"""What the person in front of the screen can do with a card."""
_EDGES = {"plain": "╭─╮│╰╯", "refused": "┌╌┐╎└┘", "wanted": "┏━┓┃┗┛", "chosen": "┏┅┓┇┗┛"}
_CURSOR_EDGES = "╔═╗║╚╝"


@attrs.frozen
class Pose:
    """How a card is drawn, apart from what is on it."""

    palette: Palette
    size: Size
    width: int
    state: Availability = "plain"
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
        edges[1:] = face.corners[0].value, _initialled(face.corners[1:])
    inner = max(map(cell_len, [*edges, _initialled(face.corners) if face.tag else ""]))
    if _is_wordy(face) and size > Size.SMALL:
        fitting = (w for w in _TEXT_WIDTHS if len(_written(face, w - 2)) <= size - 3)
        title = cell_len(f"{face.emoji} {face.label}")
        return max(next(fitting, _TEXT_WIDTHS[-1]), inner + 2, title + 2)
    each = 3 if _is_number(face) and size > Size.SMALL else 1
    return max(each * cell_len(face.label), inner) + 2


@lru_cache(maxsize=2048)
def front(face: Front, pose: Pose, footnote: str = "") -> Block:
    """A card face up. The footnote goes on its bottom edge, if there is room."""
    style = _ink(face, pose)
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
        return _boxed(path_lines(face, 0, inner, pose.size - 2), style, pose, *_on_edges(face))
    on_top = 1 if _has_cost(face) else 2
    over, rest = face.corners[:on_top], face.corners[on_top:]
    if pose.size is Size.SMALL:
        lines = [_small_line(face, inner)]
        under = face.label if face.emoji and not has_more(face) else face.tag
        rest += face.stats
    else:
        lines = _inner_lines(face, inner, pose.size - 2)
        under = (
            face.tag if (_is_number(face) and pose.size is Size.MEDIUM) or _is_wordy(face) else ""
        )
        rest += face.stats if face.indexed else ()
    over = face.corners if under else over
    under = under or _fitted(rest, inner - cell_len(footnote) - bool(footnote))
    if cell_len(both := f"{under} {footnote}".strip()) <= inner:
        under = both
    return _boxed(lines, style, pose, under, _fitted(over, inner))


def _on_edges(face: Front) -> tuple[str, str]:
    """The words under and over a card whose inside is given to its paths."""
    return f"{face.label} {face.tag}".strip(), _initialled(face.corners + face.stats)


def _has_cost(face: Front) -> bool:
    """Whether its first corner is a cost in tokens, which has the top edge to itself."""
    return bool(face.corners) and not face.corners[0].label


def covered(face: Front, pose: Pose, showing: int) -> Block:
    """The left side of a card that lies under the next in a fan."""
    lines = [face.label, *[""] * (pose.size - 3)]
    if pose.size > Size.SMALL:
        lines[1] = _pip(face)
    lines = [set_cell_size(line, pose.width - 2) for line in lines]
    return cropped(_boxed(lines, _ink(face, pose), pose), showing)


def back(pose: Pose, count: str = "") -> Block:
    """A card face down, or a pile of them with its count."""
    paper = pose.palette.back
    style, inner = f"{mixed(paper, '#ffffff', 0.7)} on {paper}", pose.width - 2
    if pose.size is Size.CHIP:
        return _chip(middle(count, pose.width, "░"), style, pose)
    lines = ["░" * inner] * (pose.size - 2)
    if count:
        lines[len(lines) // 2] = middle(count, inner)
    return _boxed(lines, style, pose)


def heap(face: Front | None, count: int, taken: str, pose: Pose, is_named: bool) -> Block:
    """Tokens of one kind. If it is named, it has room to say how many are being taken."""
    sign = (face.emoji or face.label) if face else "?"
    words = f" {face} {count}{taken:2} " if face and is_named else f"{sign}{count}{taken}"
    return _chip(words, _ink(face, pose), attrs.evolve(pose, width=cell_len(words), new=False))


def passage(words: str, pose: Pose) -> Block:
    """A card that is all words, as lines of a list."""
    lines = (set_cell_size(f" {line}", pose.width) for line in wrapped(words, pose.width - 2))
    return above(_chip(line, _ink(None, pose), pose) for line in lines)


def patch(lines: Iterable[str], face: Front | None, pose: Pose) -> Block:
    """A card, or the room for one, with no edges."""
    style = _highlight(pose).replace("underline ", "")
    paper = NEW if pose.new else _ink(face, pose) if face else pose.palette.quiet
    return above(text(set_cell_size(line, pose.width), style or paper, pose.spot) for line in lines)


def space(pose: Pose) -> Block:
    """Where a card could lie."""
    style = pose.palette.quiet
    if pose.size is Size.CHIP:
        return _chip("·", style, pose)
    lines = [" " * (pose.width - 2)] * (pose.size - 2)
    if pose.state == "wanted":
        lines[len(lines) // 2] = middle("here" if pose.width > 5 else "▼", pose.width - 2)
    return _boxed(lines, style, pose)


def sliver(face: Front | None, pose: Pose, count: str = "") -> Block:
    """The top edge of a card that lies under others in a column, with its label."""
    if pose.size is Size.CHIP:
        return front(face, pose) if face else back(pose, count)
    corner, level, other_corner = list(_edges(pose)[:3])
    edge = (front(face, pose) if face else back(pose)).rows[0][0]
    words = middle(face.label if face else count, pose.width - 2, level)
    return text(corner + words + other_corner, edge.style, pose.spot)


def poster(face: Front, palette: Palette) -> Block:
    """A card as large as it needs to be, so that nothing on it is cut short."""
    pose, corners = Pose(palette, Size.LARGE, _POSTER_WIDTH + 4), face.corners
    rest = face.details.removeprefix(", ".join(map(str, corners))).removeprefix(", ")
    said = [str(face), face.text, rest]
    lines = [line for fact in said if fact for line in ("", *_in_lines(fact, _POSTER_WIDTH))]
    top, bottom = _apart(corners[:2]), _apart(corners[2:])
    spare = max(_POSTER_HEIGHT - len(top + lines + bottom), 1)
    lines = [*top, *[""] * (spare // 2), *lines, *[""] * (spare - spare // 2), *bottom]
    return _boxed([middle(line, _POSTER_WIDTH + 2) for line in lines], _ink(face, pose), pose)


def _apart(corners: Sequence[Stat]) -> list[str]:
    left, right, *_ = *map(str, corners), "", ""
    room = _POSTER_WIDTH - cell_len(left + right)
    return [left + " " * room + right] if room > 0 else wrapped(f"{left}, {right}", _POSTER_WIDTH)


def _ink(face: Front | None, pose: Pose) -> str:
    """The style of a card's writing and paper."""
    palette, colour = pose.palette, (face and face.colour) or INK
    if pose.state == "refused":
        return f"dim {mixed(colour, INK, 0.4)} on {palette.faded}"
    if face and not (face.name or face.colour):
        return f"{mixed(palette.back, '#ffffff', 0.85)} on {palette.back}"
    if face and face.colour and not _pip(face):
        return f"{mixed(colour, INK, 0.3)} on {mixed(palette.paper, colour, 0.3)}"
    paper = mixed(palette.paper, GOLD, 0.45) if pose.pointed else palette.paper
    return f"{mixed(colour, INK, 0.2)} on {paper}"


def _highlight(pose: Pose) -> str:
    if pose.pointed:
        return CURSOR
    return {"chosen": CHOSEN, "wanted": INVITING}.get(pose.state, "")


def _edges(pose: Pose) -> str:
    is_marked = pose.state in ("refused", "chosen")
    return _CURSOR_EDGES if pose.pointed and not is_marked else _EDGES[pose.state]


def _chip(words: str, style: str, pose: Pose) -> Block:
    style = _highlight(pose) or style + (" bold underline" if pose.new else "")
    return text(middle(words, pose.width), style, pose.spot)


def _boxed(lines: list[str], style: str, pose: Pose, under: str = "", over: str = "") -> Block:
    """Lines inside a card's edges, with some words on the bottom and the top one."""
    top_left, level, top_right, side, bottom_left, bottom_right = list(_edges(pose))
    edge = _highlight(pose).replace("underline ", "") or style
    inner, spot = pose.width - 2, pose.spot
    inside = style if pose.state == "refused" else f"bold {style}"

    def row(left: str, words: str, right: str, style: str) -> tuple[Ink, ...]:
        return Ink(left, edge, spot), Ink(words, style, spot), Ink(right, edge, spot)

    tab = Ink("new" if pose.new and cell_len(over) + 3 <= inner else "", NEW, spot)
    spare = inner - cell_len(over + tab.text)
    before, after = (level * spare, "") if over else ("", level * spare)
    top = Ink(top_left + over + before, edge, spot), tab, Ink(after + top_right, edge, spot)
    bottom = row(bottom_left, middle(under, inner, level), bottom_right, edge)
    return Block((top, *(row(side, line, side, inside) for line in lines), bottom), pose.width)


def has_more(face: Front) -> bool:
    """Whether a card says more than its title, and so may not all fit on a small one."""
    return bool(face.text or face.details)


def _pip(face: Front) -> str:
    """The suit of an ordinary playing card."""
    return face.label[-1] if face.label.endswith(tuple(SUIT_SYMBOLS.values())) else ""


def _is_wordy(face: Front) -> bool:
    """Whether it has sentences or values to set out under its title."""
    return bool(face.text or (face.stats and not face.indexed))


def _is_number(face: Front) -> bool:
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


def _fitted(stats: Sequence[Stat], width: int) -> str:
    """Values with their captions or, where there is no room, with the captions' initials."""
    whole = " ".join(map(str, stats))
    return whole if cell_len(whole) <= width else shortened(_initialled(stats), width)


def _initialled(stats: Sequence[Stat]) -> str:
    """Values as short as they can be, such as `c2 p3`."""
    return " ".join(
        s.label[:1] + s.value if s.value.rstrip("*").isdecimal() else s.value or s.label
        for s in stats
    )


def _written(face: Front, width: int) -> list[str]:
    """A card's text and stats, wrapped."""
    return [*_in_lines(face.text, width), *wrapped(", ".join(map(str, face.stats)), width)]


def _small_line(face: Front, width: int) -> str:
    """The one line inside a small card."""
    if face.emoji and has_more(face):
        both = f"{face.emoji} {face.label}"
        return middle(both if cell_len(both) <= width else face.label, width)
    if face.emoji or face.tag or cell_len(face.label) > CORNER:
        return middle(face.emoji or face.label, width)
    return set_cell_size(face.label, width)


def _inner_lines(face: Front, width: int, height: int) -> list[str]:
    """What is printed inside the edges."""
    lines = [""] * height
    if _is_wordy(face):
        body = _written(face, width)
        if len(body) >= height:
            body[height - 2 :] = [shortened(" ".join(body[height - 2 :]), width)]
        lines[: len(body) + 1] = [f"{face.emoji} {face.label}".strip(), *body]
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


def _in_lines(text: str, width: int) -> list[str]:
    """A card's text, wrapped, with each of its own lines begun anew."""
    return [line for paragraph in text.split("\n") for line in wrapped(paragraph, width)]
