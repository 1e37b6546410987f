"""What takes the middle of the table for a moment: its rows, a comparison, or the score sheet."""

from collections.abc import Collection, Sequence

from rich.cells import cell_len

from tablekit.display.faces import Front
from tablekit.display.moments.sheets import ScoreSheet
from tablekit.display.moments.spotlights import Spotlight
from tablekit.display.scene.text import PRIVATE, note_on, sheet_lines
from tablekit.display.words.narration import Line
from tablekit.terminal.screen.drawing import cards
from tablekit.terminal.screen.drawing.blocks import (
    Block,
    above,
    beside,
    blank,
    flowed,
    framed,
    paragraph,
    shortened,
    text,
)
from tablekit.terminal.screen.drawing.cards import Availability, Pose, Size
from tablekit.terminal.screen.drawing.palette import Palette
from tablekit.terminal.session.moments import Moment

_NOTE_WIDTH, _NOTE_ROWS = 11, 3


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
        pose = Pose(palette, size, wide, Availability.INVITING if at in lit else Availability.PLAIN)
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
    shared, lit = _shared(line, face_up), Pose(palette, size, wide, Availability.INVITING)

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
