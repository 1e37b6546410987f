"""The whole table: the others at the top, the middle, and the viewer's own seat at the bottom."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import attrs
from msgspec.structs import replace
from rich.cells import cell_len

from tablekit.display.scene.scenes import Area, Panel, Reading
from tablekit.terminal.screen.drawing import boards
from tablekit.terminal.screen.drawing.areas import Spread
from tablekit.terminal.screen.drawing.blocks import (
    Block,
    above,
    beside,
    blank,
    flowed,
    framed,
    ruled,
    shortened,
    text,
)
from tablekit.terminal.screen.drawing.cards import Size
from tablekit.terminal.screen.drawing.highlights import Highlights
from tablekit.terminal.screen.drawing.palette import badge
from tablekit.terminal.session.moments import Moment

CHIP, SMALL, MEDIUM, LARGE = Size
_WIDE = 150
"""From this width on, the log has a column of its own."""
_LOG_WIDTH = 36
_HIGH = 28
_NARROWEST_SEAT = 24


class Scale(NamedTuple):
    """The size of the cards in each part of the table."""

    others: Size | None
    """With None, another seat is just its name and what it has face up."""
    middle: Size
    own: Size
    crowd: Size
    sideways: bool = False
    """Whether columns of cards lie along the rows."""


SCALES = (
    Scale(MEDIUM, LARGE, LARGE, MEDIUM),
    Scale(SMALL, LARGE, LARGE, SMALL),
    Scale(SMALL, MEDIUM, MEDIUM, SMALL),
    Scale(CHIP, MEDIUM, MEDIUM, SMALL),
    Scale(CHIP, SMALL, MEDIUM, SMALL),
    Scale(CHIP, SMALL, SMALL, SMALL),
    Scale(None, SMALL, SMALL, SMALL),
    Scale(CHIP, SMALL, SMALL, CHIP),
    Scale(None, SMALL, SMALL, CHIP),
    Scale(CHIP, CHIP, CHIP, CHIP),
    Scale(None, SMALL, CHIP, CHIP),
    Scale(None, CHIP, CHIP, CHIP),
    Scale(None, CHIP, CHIP, CHIP, sideways=True),
)
LAST_WITH_EDGES = max(at for at, each in enumerate(SCALES) if CHIP not in each[1:3])
"""From the next scale on, cards in hand or in the middle are mere words."""


def whole_table(marks: Highlights, width: int, height: int, largest: int = 0) -> tuple[Block, int]:
    """The table at the first scale, from `largest` on, that fits; and which scale that was.

    If none fits, the block is higher than `height`.
    """
    moment, is_wide = marks.moment, width >= _WIDE
    news_rows = 0 if is_wide else 2 if height < _HIGH else 3
    table = _Felt(moment, marks, width - _LOG_WIDTH * is_wide, news_rows, moment.is_showdown)
    block, scale = _fitted(table, height, largest)
    if moment.scene.over and (SCALES[scale].others is None or SCALES[scale].crowd is CHIP):
        block, scale = _fitted(attrs.evolve(table, is_cleared=True), height, largest)
    log = boards.log(moment, marks.palette, _LOG_WIDTH, height) if is_wide else Block()
    return beside([block, log]), scale


def _fitted(table: "_Felt", height: int, largest: int) -> tuple[Block, int]:
    least_news = min(table.news_rows, 1)
    for number in range(largest, len(SCALES)):
        top, centre, bottom = parts = table.parts(SCALES[number])
        spare = height - sum(part.height for part in parts)
        if spare >= least_news and max(part.width for part in parts) <= table.width:
            break
    rows = min(max(spare, least_news) if spare else 0, table.news_rows)
    if table.moment.is_pause and table.news_rows and not table.moment.is_showdown:
        told = sum(line.index >= table.moment.seen for line in table.moment.lines)
        rows = max(rows, min(spare, told // 2))  # All that has just happened is what to look at.
    news = boards.news(table.moment, table.marks.palette, table.width, rows)
    spare = max(spare - rows, 0)
    gaps = blank(0, spare // 2), blank(0, spare - spare // 2)
    return above([top, gaps[0], centre, gaps[1], news, bottom], table.width), number


@attrs.frozen
class _Felt:
    moment: Moment
    marks: Highlights
    width: int
    news_rows: int
    is_cleared: bool
    """Whether the seats' cards are left out, to make room for a reveal or the result."""

    def parts(self, scale: Scale) -> tuple[Block, Block, Block]:
        scene = self.moment.scene
        return self._others(scene.others, scale.others), self._centre(scale), self._own(scale)

    def _centre(self, scale: Scale) -> Block:
        scene, palette, width = self.moment.scene, self.marks.palette, self.width
        tracks = [boards.track(each, palette, width) for each in scene.tracks]
        if line := self.moment.spotlit:
            return above([*tracks, boards.spotlit(line, self.moment, palette, scale.middle, width)])
        histories = [boards.history(each, palette) for each in scene.histories]
        crowd = min(scale.middle, scale.crowd)
        areas = Spread(self.marks, width, scale.middle, crowd, scale.sideways).areas(scene.areas)
        readings = flowed(boards.readings(scene.readings, self.marks, width), width, 4)
        verdict = boards.verdict(self.moment, palette, width) if scene.over else Block()
        return above([*tracks, *histories, areas, readings, verdict])

    def _own(self, scale: Scale) -> Block:
        scene, panel, palette = self.moment.scene, self.moment.scene.own, self.marks.palette
        if panel is None or not (panel.areas or panel.score or panel.readings or scene.others):
            return Block()
        partners = text(panel.partners and f"with {panel.partners}", palette.quiet)
        title = beside([self._name(panel), partners, *self._readings(panel, self.width)], 2)
        is_turn = self._is_turn(panel)
        style, line = (palette.accent, "━━━") if is_turn else (palette.quiet, "───")
        if title.width + 4 <= self.width:
            heading = ruled(beside([blank(1), title, blank(1)]), self.width, style, line)
        else:
            details = flowed([partners, *self._readings(panel, self.width)], self.width, 2)
            heading = above([ruled(self._name(panel), self.width, style, line), details])
        if self.is_cleared:
            return heading
        spread = Spread(self.marks, self.width, scale.own, scale.crowd, scale.sideways)
        areas = [area for area in panel.areas if not scene.over or _has_cards(area)]
        laid = [each for each in areas if each.stacks[0].slot and each.layout == "fan"]
        held = spread.areas([each for each in areas if each not in laid])
        return above([heading, *map(spread.area, laid), held])

    def _others(self, panels: Sequence[Panel], size: Size | None) -> Block:
        if self.is_cleared:
            size, panels = None, [replace(panel, areas=()) for panel in panels]
        panels = [*self._with_zones_once(panels)]
        if size is None or not any(panel.areas for panel in panels):
            return _in_columns([*map(self._nameplate, self._unrepeated(panels))], self.width)
        lines = -(-len(panels) // max(self.width // _NARROWEST_SEAT, 1))
        across = -(-len(panels) // lines) if panels else 1
        inner = (self.width + 1) // across - 5
        insides = [self._inside(panel, size, inner) for panel in panels]
        high = max((inside.height for inside in insides), default=0)
        called = (self._name(p).width + self._call(p, inner).width for p in panels)
        wide = min(inner, max([_NARROWEST_SEAT, *called, *(inside.width for inside in insides)]))
        seats = [
            self._framed(panel, above([inside, blank(0, high - inside.height)], wide), inner)
            for panel, inside in zip(panels, insides, strict=True)
        ]
        return flowed(seats, self.width)

    def _inside(self, panel: Panel, size: Size, width: int) -> Block:
        offered = self.marks.offered
        areas = [a for a in panel.areas if any(s.count or s.key in offered for s in a.stacks)]
        readings = [] if self._footer(panel, width).rows else self._readings(panel, width)
        held = Spread(self.marks, width, size, CHIP).areas(areas)
        return above([held, flowed(readings, width, 2)])

    def _footer(self, panel: Panel, width: int) -> Block:
        """A seat's counters, if they fit on the edge of its frame."""
        row = beside(self._readings(panel, width), 2)
        fits = row.height == 1 and row.width <= width
        return beside([blank(1), row, blank(1)]) if fits else Block()

    def _framed(self, panel: Panel, inside: Block, room: int) -> Block:
        palette = self.marks.palette
        name, footer = self._name(panel, room), self._footer(panel, room)
        name = beside([name, self._call(panel, inside.width - name.width)])
        if self._is_turn(panel):
            return framed(inside, name, footer, palette.accent, "┏━┓┃┗━┛")
        return framed(inside, name, footer, palette.quiet, "╭─╮│╰─╯")

    def _with_zones_once(self, panels: Sequence[Panel]) -> Iterator[Panel]:
        """Seats, with a team's zones only at the first of its members."""
        own = self.moment.scene.own
        drawn = {area.stacks[0].key for area in own.areas} if own else set()
        for panel in panels:
            areas = tuple(area for area in panel.areas if area.stacks[0].key not in drawn)
            yield replace(panel, areas=areas)
            drawn.update(area.stacks[0].key for area in panel.areas)

    def _unrepeated(self, panels: Sequence[Panel]) -> Iterator[Panel]:
        """Seats, with a team's counters only at the first of its members."""
        told = set(own.readings if (own := self.moment.scene.own) else ())
        for panel in panels:
            yield replace(panel, readings=tuple(r for r in panel.readings if r not in told))
            told.update(panel.readings)

    def _nameplate(self, panel: Panel) -> Block:
        """A seat on one line. Backs are left out, unless one of them can be chosen."""
        offered = self.marks.offered
        areas = [a for a in panel.areas if any(s.cards or s.key in offered for s in a.stacks)]
        scored = replace(panel, score="") if self.moment.scene.tracks else panel
        parts = [
            self._name(replace(panel, tag=""), 16 + cell_len(panel.side) * 2),
            *self._readings(scored, self.width),
            Spread(self.marks, self.width, CHIP, CHIP).areas(areas),
            self._call(panel, self.width // 2),
        ]
        return flowed(parts, self.width)

    def _is_turn(self, panel: Panel) -> bool:
        """Of seats that act at once, only the viewer's is lit while they are choosing."""
        view = self.moment.view
        is_waiting = view.seat in view.to_act and panel.seat != view.seat
        return panel.to_act and not (self.moment.is_pause or is_waiting)

    def _name(self, panel: Panel, width: int = 44) -> Block:
        notes = ", ".join(filter(None, (panel.tag, panel.side, "out" if panel.out else "")))
        after = f" ({notes}) " if notes else " "
        before = "▶ " if self._is_turn(panel) else " "
        name = shortened(panel.name, max(width - len(before + after), 6))
        return text(before + name + after, badge(panel.colour))

    def _readings(self, panel: Panel, width: int) -> list[Block]:
        called = self.moment.scene.score_name or "score"
        score = [Reading(f"score:{panel.seat}", called, panel.score)] if panel.score else []
        return boards.readings([*score, *panel.readings], self.marks, width)

    def _call(self, panel: Panel, width: int) -> Block:
        """What a seat has just said, if that fits."""
        words = self.moment.calls.get(panel.seat)
        fits = words and cell_len(words) + 4 <= width
        return text(f" ‹{words}› ", f"bold {self.marks.palette.accent}") if fits else Block()


def _in_columns(blocks: Sequence[Block], width: int) -> Block:
    """Blocks that line up under each other, unless that would take more rows."""
    wide = max((block.width for block in blocks), default=0)
    even = flowed([above([block], wide, left=True) for block in blocks], width, left=True)
    packed = flowed(blocks, width)
    return even if 1 < even.height <= packed.height else packed


def _has_cards(area: Area) -> bool:
    return any(stack.count or stack.slot for stack in area.stacks)
