"""What is on the table besides its zones: tracks, counters, the news, moments and the result."""

from collections.abc import Collection, Iterable, Sequence

from rich.cells import cell_len, set_cell_size

from tablekit.display.drawing.svg import mixed
from tablekit.display.faces import Front
from tablekit.display.moments.sheets import ScoreSheet
from tablekit.display.moments.spotlights import Spotlight
from tablekit.display.scene.scenes import History, Marker, Reading, Track
from tablekit.display.scene.text import PRIVATE, history_lines, note_on, sheet_lines, worded
from tablekit.display.words.narration import Line
from tablekit.terminal.screen.drawing import cards
from tablekit.terminal.screen.drawing.blocks import (
    Block,
    above,
    beside,
    blank,
    flowed,
    framed,
    middle,
    paragraph,
    shortened,
    text,
    wrapped,
)
from tablekit.terminal.screen.drawing.cards import Pose, Size
from tablekit.terminal.screen.drawing.highlights import Highlights
from tablekit.terminal.screen.drawing.palette import Palette, badge
from tablekit.terminal.session.moments import Moment

_SPACES_AHEAD, _MOST_ROWS = 5, 6
_NOTE_WIDTH, _NOTE_ROWS = 11, 3


def readings(shown: Iterable[Reading], marks: Highlights, width: int) -> list[Block]:
    """Counters, each with its label. One that has just changed stands out."""
    palette, blocks = marks.palette, []
    for each in shown:
        if each.kind == "flag":
            blocks.append(text(shortened(each.label, width), f"bold {palette.accent}"))
            continue
        label = text(shortened(each.label, width // 2), palette.quiet)
        style = f"bold underline {palette.accent}" if each in marks.moment.new_readings else "bold"
        blocks.append(beside([label, paragraph(each.value, width - label.width - 1, style)], 1))
    return blocks


def track(shown: Track, palette: Palette, width: int) -> Block:
    """A lane for each marker, with what is written on the spaces ahead if there is room."""
    length = len(shown.spaces)
    names = min(max(cell_len(marker.name) for marker in shown.markers) + 2, width // 3)
    room = width - names - len(f"⚑ {length} of {length}, {shown.label} 00") - 2
    lanes = []
    for marker in shown.markers:
        at = min(max(marker.position, 0), length)
        name = text(middle(marker.name, names), badge(marker.colour))
        place = f"⚑ {at} of {length}" if at < length else "⚑ the end"
        if at < length and shown.spaces[at].strip() not in ("", str(at)):
            place += f", {shown.label} {shown.spaces[at]}"
        lane = _lane(shown.spaces, at, marker, palette, room)
        told = text(shortened(place, width - names - lane.width - 2))
        lanes.append(beside([name, lane, told], 1))
    return above(lanes, left=True)


def history(shown: History, palette: Palette) -> Block:
    """A column a seat, with its latest rows."""
    names, *rows = history_lines(shown)
    return above([text(names, palette.quiet), *(text(row, "bold") for row in rows[-_MOST_ROWS:])])


def news(moment: Moment, palette: Palette, width: int, height: int) -> Block:
    """The end of the log, run together, with what has happened since the viewer's move in bold."""
    blocks: list[Block] = []
    first = moment.spotlit.index + 1 if moment.spotlit else 0
    for line in reversed([each for each in moment.lines if each.index >= first]):
        is_new, said = line.index >= moment.seen, worded(line)
        words = shortened(said + "." * (said[-1] not in ".!?"), width - 2)
        longer = [text(words, "bold" if is_new else palette.quiet), *blocks]
        if flowed(longer, width - 2, 2).height > height or (len(blocks) >= height and not is_new):
            break
        blocks = longer
    told = flowed(blocks, width - 2, 2)
    return above([blank(0, height - told.height), told])


def log(moment: Moment, palette: Palette, width: int, height: int) -> Block:
    """The end of the log as a column, for a wide screen."""
    rows = [
        text(set_cell_size(f"│ {'  ' * bool(at)}{part}", width), style)
        for line in moment.lines[-height:]
        for style in ["bold" if line.index >= moment.seen else palette.quiet]
        for at, part in enumerate(wrapped(worded(line), width - 5))
    ]
    return above([*[text("│".ljust(width), palette.quiet)] * height, *rows][-height:])


def verdict(moment: Moment, palette: Palette, width: int) -> Block:
    """Who won and why, and everyone's score, the best first."""
    scene, rows = moment.scene, moment.sheet.rows if moment.sheet else ()
    table = []
    for row in rows:
        place, total = f"{row.place}. " * bool(row.place), f": {row.total}" * bool(row.total)
        table.append(text(shortened(place + row.name + total, width - 4)))
    star, style = "★" * any(row.won for row in rows), f"bold {palette.accent}"
    headline = paragraph(f"{star} {scene.status} {star}", width - 4, style)
    scored = flowed(table if any(row.total or row.place for row in rows) else [], width - 4, 3)
    why = scene.why or " ".join(moment.sheet.notes if moment.sheet else ())
    inside = above([headline, scored, paragraph(why, width - 4, palette.quiet)], min(30, width - 4))
    return framed(inside, Block(), Block(), style, "╔═╗║╚═╝")


def headline(shown: Reading, palette: Palette, width: int) -> Block:
    """A counter that the game wants everyone to look at."""
    words = above([paragraph(shown.value, width - 4, f"bold {palette.accent}")], min(30, width - 4))
    title = text(f" {shortened(shown.label, width - 6)} ")
    return framed(words, title, Block(), palette.accent, "╔═╗║╚═╝")


def curtain(name: str, button: Block, palette: Palette, width: int) -> Block:
    """Folds of cloth where a hand would be, and who is to come and look behind them."""
    words = paragraph(f"Pass the keyboard to {name}.", width - 8, "bold")
    sign = above([words, button, paragraph("No peeking, everyone else!", width - 8, palette.quiet)])
    sign = above([sign], min(sign.width + 6, width))

    def cloth(wide: int, start: int = 0) -> Block:
        folds = ("░▒▓▒" * width)[start : start + wide]
        return above([text(folds, "#a3303f on #6e1522")] * sign.height)

    left = (width - sign.width) // 2
    return beside([cloth(left), sign, cloth(width - left - sign.width, left + sign.width)])


def _lane(spaces: Sequence[str], at: int, marker: Marker, palette: Palette, room: int) -> Block:
    """The way so far, the marker, and then the spaces ahead if they are written on and fit."""
    style = f"bold {mixed(marker.colour, palette.text, 0.3)}"
    each = max(map(cell_len, spaces))
    length = max(min(room - 1, len(spaces)), 1)
    if each and at < len(spaces) and room > _SPACES_AHEAD * (each + 2):
        shown = [middle(space, each) for space in spaces[at : at + _SPACES_AHEAD]]
        ahead = "".join(f"›{space}" for space in shown[1:])
        length = min(room - cell_len(ahead) - each - 3, len(spaces))
        done = at * length // len(spaces)
        here = text(f" {shown[0]} ", badge(marker.colour))
        rest = text(ahead + "·" * (length - done), palette.quiet)
        return beside([text("━" * done, style), here, rest])
    place = at * length // len(spaces)
    return beside([text("━" * place + "●", style), text("·" * (length - place), palette.quiet)])


def spotlit(line: Line, moment: Moment, palette: Palette, size: Size, width: int) -> Block:
    """The line that the table has stopped for."""
    if line.columns or not (shown := line.spotlight):
        return _reveal(line, moment, palette, size, width)
    if shown.sheet:
        return _score_sheet(shown.sheet, palette, width)
    style = f"bold {palette.accent}"
    heading = paragraph(line.text, width - 4, style)
    block = above([heading, _rows(shown, moment, palette, size, width - 4)])
    if line.kind != "whisper":
        return block
    return framed(block, text(f" {PRIVATE} ", style), Block(), palette.accent, "┏┅┓┇┗┅┛")


def _rows(shown: Spotlight, moment: Moment, palette: Palette, size: Size, width: int) -> Block:
    """Rows that are still to come keep their room. Who won, and by what, is told last."""
    is_whole = moment.turned is None
    turned = len(shown.rows) if moment.turned is None else moment.turned
    counting = [row for row in shown.rows if row.won] if is_whole else shown.rows[:turned][-1:]
    lit, large = {at for row in (*shown.large, *counting) for at in row.lit}, []
    for row in shown.large:
        caption = text(shortened(f"{row.name} {row.words}".strip(), width), "bold")
        large.append(above([_cards(row.cards, lit, palette, size, width), caption]))
        lit = {at - len(row.cards) for at in lit}
    small = Size.SMALL if size > Size.MEDIUM or (size > Size.SMALL and not large) else Size.CHIP
    names, blocks = max((cell_len(row.name) + 2 for row in shown.rows if row.name), default=0), []
    for at, row in enumerate(shown.rows):
        style = f"bold {palette.accent}" if row.won and is_whole else "bold"
        name = text(shortened(f"{'★' if row.won and is_whole else ' '} {row.name}", names), style)
        laid = _cards(row.cards, row.marked, palette, small, width // 2)
        points = row.points if is_whole or not row.name else " " * len(row.points)
        room = width - names - laid.width - len(points) - 3
        parts = [above([name], names, left=True), laid, paragraph(row.words, room, style)]
        block = beside([*parts, text(points, f"bold {palette.accent}")], 1)
        blocks.append(block if at < turned else blank(block.width, block.height))
    listed = flowed(blocks, width, 3) if len(blocks) > 6 else above(blocks, left=True)
    total = text(f"Total {shown.total}" * is_whole, "bold") if shown.total else Block()
    return above([flowed(large, width, 3), listed, total])


def _cards(
    faces: Sequence[Front | None], lit: Collection[int], palette: Palette, size: Size, width: int
) -> Block:
    wide, blocks = cards.width_for(faces, size), []
    for at, face in enumerate(faces):
        pose = Pose(palette, size, wide, "wanted" if at in lit else "plain")
        blocks.append(cards.front(face, pose) if face else cards.back(pose))
    return flowed(blocks, width, left=True)


def _score_sheet(sheet: ScoreSheet, palette: Palette, width: int) -> Block:
    heading, *rows = (shortened(each, width - 4) for each in sheet_lines(sheet, width - 4))
    inside = above([text(heading, palette.quiet), *(text(row, "bold") for row in rows)])
    title = text(" Scores ", f"bold {palette.accent}")
    notes = (paragraph(note, width) for note in sheet.notes)
    return above([*notes, framed(inside, title, Block(), palette.quiet, "╭─╮│╰─╯")])


def _reveal(line: Line, moment: Moment, palette: Palette, size: Size, width: int) -> Block:
    """Cards compared: a row for each player, with a note under each position."""
    faces = [face for column in line.columns for face in column.cards]
    wide, depth = cards.width_for(faces, size), max(len(each.cards) for each in line.columns)
    turned, said = moment.turned, line.text
    if turned is not None:
        topics = (f"{x.label}: {x.value}" for x in moment.scene.readings if x.kind == "words")
        said = " · ".join([" & ".join(each.title for each in line.columns), *topics])
    pose, heading = Pose(palette, size, wide), paragraph(said, width, f"bold {palette.accent}")
    if depth <= 1 and not line.notes:
        piles = [
            above([*(cards.front(f, pose) for f in each.cards), text(shortened(each.title, 16))])
            for each in line.columns
        ]
        return above([heading, flowed(piles, width, 3)])
    names = min(max(cell_len(column.title) for column in line.columns), 12)
    titles = [
        above([blank(0, size // 2), text(shortened(c.title, names), "bold"), blank(0, size // 2)])
        for c in line.columns
    ]
    face_up = depth if turned is None else turned
    shared, lit = _shared(line, face_up), Pose(palette, size, wide, "wanted")

    def laid(row: Sequence[Front], at: int) -> Block:
        if at >= len(row):
            return cards.space(pose)
        tag = "".join(line.tags[at : at + 1])
        if at >= face_up:
            return cards.back(pose, f"{at + 1} {tag}".strip())
        return cards.front(row[at], lit if row[at] in shared else pose, tag * (size > Size.CHIP))

    places, across = [], max(wide, _NOTE_WIDTH if line.notes else 0)
    for at in range(depth):
        note = paragraph(note_on(line, at, turned), across, f"bold {palette.accent}")
        room = blank(0, max(_NOTE_ROWS * bool(line.notes) - note.height * (at < face_up), 0))
        under = [note, room] if at < face_up else [room]
        places.append(above([*(laid(each.cards, at) for each in line.columns), *under], across))
    pairs = flowed(places, width - names - 1, left=True)
    return above([heading, beside([above(titles), pairs], 1)])


def _shared(line: Line, face_up: int) -> set[Front]:
    """The cards that every column shows, where the game has said something of them."""
    shown = (set(each.cards[:face_up]) for each in line.columns)
    return set.intersection(*shown) if line.notes else set()
