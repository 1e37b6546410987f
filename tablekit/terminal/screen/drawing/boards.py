"""What is on the table besides cards: tracks, counters, reveals, the news and the result."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len, set_cell_size

from tablekit.core.result import Result
from tablekit.display.faces import Cast, Front, value_text
from tablekit.display.scene.scenes import Marker, Reading, Track
from tablekit.display.scene.text import note_on
from tablekit.display.words.narration import Line
from tablekit.display.words.results import outcome_text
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
from tablekit.terminal.screen.drawing.cards import Availability, Pose, Size
from tablekit.terminal.screen.drawing.highlights import Highlights
from tablekit.terminal.screen.drawing.palette import Palette, badge, mixed
from tablekit.terminal.session.moments import Moment
from tablekit.terminal.session.score_sheet import ScoreSheet
from tablekit.terminal.session.sitting import placings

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
        lanes.append(
            beside([name, lane, text(shortened(place, width - names - lane.width - 2))], 1)
        )
    return above(lanes, left=True)


def reveal(line: Line, moment: Moment, palette: Palette, size: Size, width: int) -> Block:
    """Cards compared: a row for each player, with a note under each position."""
    faces = [face for column in line.columns for face in column.cards]
    wide, depth = cards.width_for(faces, size), max(len(each.cards) for each in line.columns)
    turned, said = moment.turned, line.text
    if turned is not None:
        topics = (
            f"{each.label}: {each.value}" for each in moment.scene.readings if each.kind == "words"
        )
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
        if at >= face_up:
            return cards.back(pose, str(at + 1))
        return cards.front(row[at], lit if row[at] in shared else pose)

    places, across = [], max(wide, _NOTE_WIDTH if line.notes else 0)
    for at in range(depth):
        note = paragraph(note_on(line, at, turned), across, f"bold {palette.accent}")
        room = blank(0, max(_NOTE_ROWS * bool(line.notes) - note.height * (at < face_up), 0))
        under = [note, room] if at < face_up else [room]
        places.append(above([*(laid(each.cards, at) for each in line.columns), *under], across))
    return above(
        [heading, beside([above(titles), flowed(places, width - names - 1, left=True)], 1)]
    )


def score_sheet(sheet: ScoreSheet, palette: Palette, width: int) -> Block:
    """What each side scored in each hand, the leader first."""
    heading, *rows = (shortened(each, width - 4) for each in sheet.lines(width - 4))
    inside = above([text(heading, palette.quiet), *(text(row, "bold") for row in rows)])
    return framed(
        inside, text(" Scores ", f"bold {palette.accent}"), Block(), palette.quiet, "╭─╮│╰─╯"
    )


def news(moment: Moment, palette: Palette, width: int, height: int) -> Block:
    """The end of the log, run together, with what has happened since the viewer's move in bold."""
    blocks: list[Block] = []
    first = moment.reveals[-1].index + 1 if moment.reveals else 0
    for line in reversed([each for each in moment.lines if each.index >= first]):
        is_new = line.index >= moment.seen
        words = shortened(line.text if line.text[-1] in ".!?" else f"{line.text}.", width - 2)
        longer = [text(words, "bold" if is_new else palette.quiet), *blocks]
        if flowed(longer, width - 2, 2).height > height or (len(blocks) >= height and not is_new):
            break
        blocks = longer
    said = flowed(blocks, width - 2, 2)
    return above([blank(0, height - said.height), said])


def log(moment: Moment, palette: Palette, width: int, height: int) -> Block:
    """The end of the log as a column, for a wide screen."""
    rows = [
        text(set_cell_size(f"│ {'  ' * bool(at)}{part}", width), style)
        for line in moment.lines[-height:]
        for style in ["bold" if line.index >= moment.seen else palette.quiet]
        for at, part in enumerate(wrapped(line.text, width - 5))
    ]
    return above([*[text("│".ljust(width), palette.quiet)] * height, *rows][-height:])


def verdict(result: Result, why: str, cast: Cast, palette: Palette, width: int) -> Block:
    """Who won and why, and everyone's score, the best first."""
    teams, scores = cast.game.seating.teams, result.scores
    if cast.has_teams and len(set(scores)) > len({scores[team] for team in teams}):
        named = list(zip(cast.names, scores, strict=True))
    else:
        named = [(cast.team(team), scores[team]) for team in teams]
    named.sort(key=lambda pair: pair[1], reverse=not cast.game.about.low_wins)
    table = [text(shortened(f"{name}: {value_text(score)}", width - 4)) for name, score in named]
    if order := placings(result, cast):
        rows = (f"{at}. {name}" + f": {value_text(n)}" * any(scores) for at, name, n in order)
        table = [text(shortened(row, width - 4)) for row in rows]
    star, style = "★" if result.winners else "", f"bold {palette.accent}"
    headline = paragraph(f"{star} {outcome_text(result, cast)} {star}", width - 4, style)
    scored = flowed(table if any(scores) or result.places else [], width - 4, 3)
    inside = above([headline, scored, paragraph(why, width - 4, palette.quiet)], min(30, width - 4))
    return framed(inside, Block(), Block(), style, "╔═╗║╚═╝")


def headline(shown: Reading, palette: Palette, width: int) -> Block:
    """A counter that the game wants everyone to look at."""
    words = above([paragraph(shown.value, width - 4, f"bold {palette.accent}")], min(30, width - 4))
    return framed(
        words, text(f" {shortened(shown.label, width - 6)} "), Block(), palette.accent, "╔═╗║╚═╝"
    )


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


def _shared(line: Line, face_up: int) -> set[Front]:
    """The cards that every column shows, where the game has said something of them."""
    shown = (set(each.cards[:face_up]) for each in line.columns)
    return set.intersection(*shown) if line.notes else set()


def _lane(spaces: Sequence[str], at: int, marker: Marker, palette: Palette, room: int) -> Block:
    each = max(map(cell_len, spaces)) + 1
    if len(spaces) * each < room:
        done = "━" * each * at
        ahead = "".join(" " * (each - cell_len(space)) + space for space in [*spaces, ""][at + 1 :])
        here = middle("●", each)
    else:
        length = max(min(room - 1, len(spaces)), 1)
        place = at * length // len(spaces)
        done, here, ahead = "━" * place, "●", "·" * (length - place)
    style = f"bold {mixed(marker.colour, palette.text, 0.3)}"
    return beside([text(done + here, style), text(ahead, palette.quiet)])
