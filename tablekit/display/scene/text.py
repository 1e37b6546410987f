"""A scene as lines of text: plain for `describe`, and with styles for the line-by-line table."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat, takewhile, zip_longest
from typing import NamedTuple
from unicodedata import east_asian_width

from tablekit import View, turned
from tablekit.core.players import YOU
from tablekit.display.faces import Cast, Front
from tablekit.display.markings import Markings
from tablekit.display.moments.sheets import ScoreSheet
from tablekit.display.moments.spotlights import Spotlight
from tablekit.display.scene.scenes import Area, History, Panel, Reading, Scene, Stack, scene_of
from tablekit.display.scene.tiles import ARROWS, joint, laid_out, path_lines, top_of
from tablekit.display.words.narration import Line, narrate

PRIVATE = "Only for you"
_SHEET_WIDTH = 72
_RECENT = 8
_MOST_IN_A_ROW = 8
_LONGEST_LANE = 36


class Span(NamedTuple):
    """Text that is kept on one line, with a colour, `bold`, `dim`, or several of those."""

    text: str
    style: str = ""


TextRow = list[Span]


def describe(view: View, names: Sequence[str] = ()) -> str:
    """A view as plain text: its log, the table, and whose turn it is.

    Of a log that goes back to the start, only the latest few lines are given.
    """
    cast = Cast.of(view.game, names)
    scene = scene_of(view, cast)
    lines = narrate(view, cast)[0 if view.since else -_RECENT :]
    rows = [*log_rows(lines), *scene_rows(scene), [Span(scene.status)]]
    return "\n".join(" ".join(span.text for span in row).rstrip() for row in rows).strip("\n")


def log_rows(lines: Iterable[Line]) -> Iterator[TextRow]:
    """Sentences, with each moment, comparison and score sheet set out."""
    for line in lines:
        shown = line.spotlight
        if shown and shown.sheet:
            sheet = sheet_lines(shown.sheet, _SHEET_WIDTH) if _is_news(shown) else []
            yield from ([[], *([Span(f"  {text}")] for text in sheet), []] if sheet else [])
            continue
        yield [
            Span(word, "bold" * bool(shown and shown.covers)) for word in worded(line).split(" ")
        ]
        yield from _moment_rows(shown) if shown else ()
        depth = max((len(column.cards) for column in line.columns), default=0)
        cells = [[column.title, *map(str, column.cards)] for column in line.columns]
        widths = [max(map(width, column)) + 1 for column in cells]
        for at in range(depth + 1 if depth else 0):
            row = [Span(f"  {at}." if at and depth > 1 else "    ", "dim")]
            for column, wide in zip(cells, widths, strict=True):
                row.append(Span(padded(column[at] if at < len(column) else "", wide)))
            yield [*row, Span(note_on(line, at - 1) if at else "", "bold")]


def worded(line: Line) -> str:
    """A line's text, which says so if it is private."""
    return f"{PRIVATE}: {line.text}" if line.kind == "whisper" else line.text


def sheet_lines(sheet: ScoreSheet, columns: int) -> list[str]:
    """A heading and the rows, with as many of the latest hands as fit some columns."""
    table = [["Hand", *map(str, range(1, sheet.hands + 1)), "Total"]]
    table += [
        [row.name, *(row.hands or ["0"] * sheet.hands), row.total or "0"] for row in sheet.rows
    ]
    names = max(width(row[0]) for row in table)
    each = max(len(cell) for row in table for cell in row[1:-1]) + 3
    last = max(len(row[-1]) for row in table) + 3
    shown = max((columns - names - last) // each, 1)
    return [
        padded(name, names) + "".join(n.rjust(each) for n in hands[-shown:]) + total.rjust(last)
        for name, *hands, total in table
    ]


def _is_news(shown: Spotlight) -> bool:
    """The last sheet of a match of one hand has nothing that the table does not show."""
    return bool(shown.beats or (shown.sheet and shown.sheet.hands > 1))


def _moment_rows(shown: Spotlight) -> Iterator[TextRow]:
    """The cards that count have stars, in the large rows and in a winner's."""
    names = max((width(row.name) for row in shown.rows), default=0)
    lit = {at for row in (*shown.large, *shown.rows) if row.won for at in row.lit}
    for row in (*shown.large, *shown.rows):
        marked = {*row.marked, *lit} if row in shown.large else {*row.marked}
        is_starred = row in shown.large or row.won
        lit, cards = {at - len(row.cards) for at in lit}, map(_card, row.cards, repeat(None))
        laid = [Span(t + "*" * (is_starred and at in marked), s) for at, (t, s) in enumerate(cards)]
        said = [Span(word, "bold" * row.won) for word in row.words.split()]
        yield [Span(f"  {padded(row.name, names)}", "bold"), *laid, *said, Span(row.points, "bold")]
    if shown.total:
        yield [Span("  "), Span(f"Total {shown.total}", "bold")]


def note_on(line: Line, at: int, turned: int | None = None) -> str:
    """What a comparison says of a position, and where its card lies in the other pile.

    With only the first `turned` pairs face up, a match with a later one is not yet told.
    """
    note, twin = line.notes[at] if at < len(line.notes) else "", dict(line.links).get(at, at)
    if not note or twin == at:
        return note
    if turned is not None and twin >= turned:
        return ""
    one, other = line.columns
    whose = "your" if other.title == YOU else f"{other.title}'s"
    return f"{note} ({one.cards[at].label} is {whose} {ordinal(twin + 1)})"


def ordinal(number: int) -> str:
    """`1st`, `2nd` and so on."""
    last = 0 if number % 100 in (11, 12, 13) else number % 10
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last, 'th') }"


def scene_rows(scene: Scene) -> Iterator[TextRow]:
    """The others, the middle of the table, then the viewer's own seat."""
    yield []
    for panel in scene.others:
        piles = [span for area in panel.areas if not area.columns for span in _brief(area)]
        grids = [row for area in panel.areas if area.columns for row in _rows(area)]
        if piles or grids or panel.score or panel.readings or panel.out or panel.side:
            yield from ([*_heading(panel, scene), *piles], *grids)
    yield []
    yield from track_rows(scene)
    yield from ([Span(text)] for each in scene.histories for text in history_lines(each))
    for each in scene.readings:
        told = [Span(f"{each.label}:", "dim"), *map(Span, each.value.split())]
        yield [Span(each.label)] if each.kind == "flag" else told
    for area in scene.areas:
        yield from _rows(area)
    if scene.own and (scene.own.areas or len(_heading(scene.own, scene)) > 1):
        yield []
        yield _heading(scene.own, scene)
        yield from ([Span(" "), *row] for area in scene.own.areas for row in _rows(area))
    yield from _texts(scene)
    yield []


def track_rows(scene: Scene) -> Iterator[TextRow]:
    """A lane for each marker, which ends with what is written on its space."""
    for track in scene.tracks:
        length, names = len(track.spaces), max(width(marker.name) for marker in track.markers)
        scale = min(1, _LONGEST_LANE / length)
        for marker in track.markers:
            at = min(max(marker.position, 0), length)
            lane = ("-" * int(at * scale) + "@").ljust(int(length * scale), ".")
            space = track.spaces[at].strip() if at < length else ""
            where = f"{at} of {length}" + f" ({track.label} {space})" * bool(space)
            name = Span(padded(marker.name, names), marker.colour)
            end, where = ("|", where) if at < length else ("", "home")
            yield [name, Span(lane + end, marker.colour), Span(where)]


def history_lines(history: History) -> list[str]:
    """The names, and under them the rows."""
    rows = [history.names, *history.rows]
    widths = [max(map(width, column)) + 2 for column in zip(*rows, strict=True)]
    return ["".join(map(padded, row, widths)) for row in rows]


def writing_on(face: Front) -> str:
    """All that a card says besides its title."""
    text, details = face.text, face.details
    return f"{text} ({details})" if text and details else text or details


def width(text: str) -> int:
    """How many columns some text takes."""
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def padded(text: str, columns: int) -> str:
    """Text with spaces after it to fill some columns."""
    return text + " " * (columns - width(text))


def _heading(panel: Panel, scene: Scene) -> TextRow:
    notes = [panel.tag, panel.side, panel.partners and f"with {panel.partners}", "out" * panel.out]
    noted = f" ({', '.join(filter(None, notes))})" if any(notes) else ""
    score = [Reading("", scene.score_name or "score", panel.score)] if panel.score else []
    readings = [Span(f" {each}") for each in (*score, *panel.readings)]
    return [Span(panel.name + noted, f"bold {panel.colour}"), *readings]


def _brief(area: Area) -> TextRow:
    is_empty = not any(any(stack.heaps or [stack.count]) for stack in area.stacks)
    return [] if is_empty else [Span(""), *chain(*_rows(area))]


def _rows(area: Area) -> Iterator[TextRow]:
    """One row, or one a slot where the slots' cards are spread out."""
    label, first = Span(f"{area.label}:", "dim"), area.stacks[0]
    if area.columns:
        yield from ([label], *_grid_rows(area))
        return
    if first.slot is None:
        yield [label, *_stack(first, area)]
        return
    slots = [
        [Span(f" {each.number_and_name}:", "dim"), *_stack(each, area)] for each in area.stacks
    ]
    if area.layout == "pile" and len(slots) > _MOST_IN_A_ROW:
        yield [label]
        yield from ([*chain(*slots[at : at + 3])] for at in range(0, len(slots), 3))
    else:
        is_short = area.layout == "pile" or not any(each.count for each in area.stacks)
        yield from [[label, *chain(*slots)]] if is_short else [[label], *slots]


def _grid_rows(area: Area) -> Iterator[TextRow]:
    """A grid in its shape, and then whatever is on its cards that there was no room for."""
    letters, rows = laid_out(area)
    labels = [face.label for face, _ in map(top_of, area.stacks) if face and not face.paths]
    wide = min(max([3, *map(width, labels)]) + 2, max(_SHEET_WIDTH // len(letters) - 1, 2))

    def cell(stack: Stack | None) -> Span:
        face, angle = top_of(stack) if stack else (None, 0)
        if not face:
            said = "" if not stack else "[?]" if stack.count else "."
            return Span(said[:wide].center(wide), "dim")
        said = face.label[: wide - bool(angle)] + ARROWS[angle]
        said = path_lines(face, angle, wide)[0] if face.paths else said
        return Span(padded(" " * ((wide - width(said)) // 2) + said, wide), f"bold {face.colour}")

    yield [Span("  "), *(Span(letter.center(wide), "dim") for letter in letters)]
    yield from ([Span(f"{number:2}", "dim"), *map(cell, row)] for number, row in rows.items())
    for stack in area.stacks:
        marks = stack.marks[-1] if stack.marks else None
        if stack.count > 1 or (marks and str(marks) != marks.turned):
            yield [Span(f"  {stack.name}:", "dim"), *_stack(stack, area)]


def _stack(stack: Stack, area: Area) -> TextRow:
    if stack.heaps:
        heaps = ((f, count) for f, count in zip(stack.cards, stack.heaps, strict=True) if count)
        return [_card(face, None, str(count)) for face, count in heaps] or [Span("-")]
    if not stack.cards:
        cards = "1 card" if stack.count == 1 else f"{stack.count} cards"
        return [Span(cards if stack.count else "-")]
    marks = stack.marks or [None] * stack.count
    if area.layout == "pile":
        shown = 1 if area.is_open else len([*takewhile(bool, reversed(stack.cards))]) or 1
        row, under = [*map(_card, stack.cards[-shown:], marks[-shown:])], stack.count - shown
        row += [Span(f"+{under}", "dim")] if under else []
        if under and stack.cards[0] and not area.is_open:
            row += [Span("bottom", "dim"), _card(stack.cards[0], marks[0])]
        return row
    captions = stack.captions or [""] * stack.count
    return [_card(*each) for each in zip(stack.cards, marks, captions, strict=True)]


def _card(face: Front | None, marks: Markings | None, caption: str = "") -> Span:
    shown = " ".join(filter(None, (face.emoji, face.label, face.tag))) if face else "?"
    if face and face.paths:
        shown += "".join(f" {angle}:{joint(turned(face.paths, angle))}" for angle in ARROWS)
    shown += f": {marks}" if marks else ""
    return Span(f"{caption} [{shown}]".lstrip(), f"bold {face.colour}" if face else "dim")


def _texts(scene: Scene) -> Iterator[TextRow]:
    """What is written on each card that shows."""
    panels = [*([scene.own] if scene.own else []), *scene.others]
    faces = {
        face: " now" * bool(marks and marks.present)
        for area in (*(area for panel in panels for area in panel.areas), *scene.areas)
        for stack in area.stacks
        for face, marks in [*zip_longest(stack.cards, stack.marks)][-(area.layout == "pile") :]
        if face and (face.text or face.details)
    }
    for face, when in faces.items():
        first, *rest = writing_on(face).split("\n")
        yield [Span(f"  {face.label}{when}:", f"bold {face.colour}"), *map(Span, first.split())]
        yield from ([Span("   "), *map(Span, line.split())] for line in rest)
