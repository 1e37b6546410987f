"""Our layout for a card with words on it: a heading, art, stats, text and flavour, in a frame.

Every part has room of its own, so nothing covers anything but a tile's paths, which lie under it
all. The more text a card has, the less room its art gets.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import attrs

from tablekit.core.declare.looks import COLOURS
from tablekit.display import rich_text
from tablekit.display.designs import Design, RichStat
from tablekit.display.drawing.lettering import LEADING, Anchor, Passage, Pen
from tablekit.display.drawing.pictures import Picture
from tablekit.display.drawing.svg import INK, Box, Finish, element, is_light, mixed, rectangle
from tablekit.display.drawing.tokens import COST_HEIGHT, cost
from tablekit.display.rich_text import BOLD, ITALIC, Paragraph, RichText, TextRun, literal, styled
from tablekit.files.placing import KINDS

MARGIN = 26
"""From the edge to the frame. With the padding, writing clears a print shop's eighth of an inch."""

_SLATE = "#3c4a5c"
_GREY = "#565d66"
_FILLS = {COLOURS["yellow"]: "#f4c531"}
"""Where the shade that reads as writing is dull as a card."""
_BADGES = ("#f9d468", "#c4e2f6", "#f8cdc3", "#cfebc6")
_ALTERED = "#5b21b6"
_BADGE, _WIDEST_BADGE = Box(0, 0, 136, 148), 250
_PAD = 14
_PATH, _BED = 236, 212
_ART = 0.58
"""The most that art takes of the room below the heading, if there are words too."""
_TITLE, _LONE_TITLE, _TEXT, _TERSE = 88, 132, 58, 76
_BETWEEN = "\N{NO-BREAK SPACE} · \N{NO-BREAK SPACE}"


class Colours(NamedTuple):
    """A card's colour as a ground, as writing on paper, as a wash, and writing on that ground."""

    ground: str
    deep: str
    wash: str
    on_ground: str

    @classmethod
    def of(cls, given: str) -> "Colours":
        """Slate, if the card has none."""
        colour = _FILLS.get(given, given) or _SLATE
        if is_light(colour):
            return cls(colour, mixed(colour, "#000000", 0.6), mixed(colour, "#ffffff", 0.6), INK)
        wash = mixed(colour, "#ffffff", 0.76 if given else 0.9)
        return cls(mixed(colour, "#000000", 0.14), mixed(colour, "#000000", 0.42), wash, "#ffffff")


class Sizes(NamedTuple):
    """What a deck's cards keep to where they can."""

    title: float
    lone_title: float
    text: float
    table: float
    """For cards that have stats and no text."""

    @classmethod
    def of(cls, cards: "Sequence[Framed]", pen: Pen) -> "Sizes":
        """The largest that suit them all, but for any that needs less than is comfortable."""
        longest = max((len(card.design.front.text) for card in cards), default=0)
        text = _TERSE if longest <= 30 else _TEXT
        return cls(
            pen.common(_TITLE, 60, (c.title_fits for c in cards if c.has_body)),
            pen.common(_LONE_TITLE, 90, (c.title_fits for c in cards if not c.has_body)),
            pen.common(text, 7 * pen.point, (c.body_fits for c in cards if c.design.text)),
            pen.common(_TEXT, 8 * pen.point, (c.body_fits for c in cards if not c.design.text)),
        )


class _Body(NamedTuple):
    """What lies below the heading, at one size."""

    art: Box
    room: Box
    facts: Passage
    rows: list[tuple[Passage, Passage]]
    text: Passage
    flavour: Passage

    @property
    def spare(self) -> float:
        blocks = [each for each in (self.facts, self.text, self.flavour) if each.lines]
        rows = sum(map(_row_height, self.rows))
        return self.room.height - rows - sum(each.height + _PAD for each in blocks)


@attrs.frozen(slots=False)
class Framed:
    """One card in this layout."""

    design: Design
    pen: Pen
    has_art: bool

    @property
    def has_body(self) -> bool:
        """Whether there is more than a title and corners."""
        design = self.design
        return bool(self.has_art or design.text or design.flavour or any(self._facts))

    @property
    def _is_token(self) -> bool:
        """Whether it is round, and has no more than a title and values."""
        return self.pen.finish.size.is_round and not (self.has_art or self.design.text)

    def title_fits(self, size: float) -> bool:
        """Whether the title fits at a size."""
        return self.pen.fits(self._title, self._rooms[0], size)

    def body_fits(self, size: float) -> bool:
        """Whether all that is below the title fits at a size."""
        body = self._body(size)
        blocks = (body.facts, body.text, body.flavour, *(b for row in body.rows for b in row))
        return body.spare >= 0 and not any(block.breaks_a_word for block in blocks)

    def parts(self, sizes: Sizes, picture: Picture | None) -> Iterator[str]:
        """Its markup."""
        colours, (title, _) = Colours.of(self.design.front.colour), self._rooms
        yield from self._ground(colours)
        if self.design.front.paths:
            yield from self._paths(colours)
        largest = sizes.title if self.has_body and not self._is_token else sizes.lone_title
        largest *= 2.5 if self.design.front.indexed else 1
        yield self.pen.write(self._title, title, largest, colours.deep)
        for at, value in enumerate(self._corners):
            yield badge(at, value, self._inside[0], self.pen) if value else ""
        if self.design.cost:
            yield from cost(self.design.cost, self._inside[1], self.pen)
        if self.has_body:
            largest = sizes.text if self.design.text else sizes.table
            body = self._body(self.pen.largest(largest, self.body_fits))
            yield from self._below(body, picture, colours)

    @cached_property
    def _inside(self) -> tuple[Box, Box]:
        """The room for all but a cost, and the foot, where that goes."""
        inside = inside_of(self.pen.finish)
        return inside.split(inside.height - COST_HEIGHT * bool(self.design.cost))

    @cached_property
    def _title(self) -> RichText:
        return styled(self.design.title, BOLD)

    @cached_property
    def _corners(self) -> tuple[RichStat | None, ...]:
        """A round card has none, so its values are among its facts."""
        return (*(() if self.pen.finish.size.is_round else self.design.corners), *[None] * 4)[:4]

    @cached_property
    def _widths(self) -> list[float]:
        """The room that each corner takes across the card."""
        return [_badge_width(each, self.pen) + _PAD if each else 0 for each in self._corners]

    @property
    def _is_beside(self) -> bool:
        """Whether the text lies beside one value at the foot, which leaves more room for art."""
        is_upright = self.pen.finish.card.height > self.pen.finish.card.width * 1.2
        return self.has_art and is_upright and 0 < sum(self._widths[2:]) <= _BADGE.width + _PAD

    @cached_property
    def _facts(self) -> tuple[list[RichStat], list[RichStat]]:
        """What is written along a line under the art, and what is listed as a table."""
        design, is_round = self.design, self.pen.finish.size.is_round
        kinds = [RichStat("", each.text) for each in design.stats if _is_kind(each)]
        kinds += [RichStat("", literal(design.front.tag))] if design.front.tag else []
        rest = [each for each in design.corners if each and is_round]
        rest += [each for each in design.stats if not _is_kind(each)]
        is_listed = not (design.text or is_round or len(rest) <= 1 + self.has_art)
        return (kinds, rest) if is_listed else (kinds + rest, [])

    @cached_property
    def _rooms(self) -> tuple[Box, Box]:
        """Room for the title, and for all below it."""
        inside, is_round = self._inside[0], self.pen.finish.size.is_round
        widths, row = self._widths, _BADGE.height + _PAD
        inside = inside.split(inside.height - row * (any(widths[2:]) and not self._is_beside))[0]
        if not self.has_body:
            return inside.split(row * any(widths[:2]))[1].inset(_PAD), inside
        least = inside.height * 0.6 if self._is_token else self.pen.smallest * LEADING
        heading, rest = inside.split(max(_BADGE.height if any(widths[:2]) else 116, least))
        title = heading.between(*widths[:2])
        if not self.pen.fits(self._title, title, max(44, self.pen.smallest)):
            long = self.pen.fit(self._title, Box(0, 0, inside.width, max(150, least * 2)), 56)
            title, rest = (rest if any(widths[:2]) else inside).split(long.height + _PAD)
        return title, rest.split(_PAD * (1 if is_round else 2))[1]

    def _body(self, size: float) -> _Body:
        pen, design, room = self.pen, self.design, self._rooms[1]
        (facts, listed), art = self._facts, attrs.evolve(room, height=0)
        is_wordy = bool(design.text or design.flavour or listed)
        ease = min((size - pen.smallest) / max(48 - pen.smallest, 1), 1)
        most = room.height * _ART if is_wordy else room.height - _BADGE.height * self._is_beside
        if self.has_art and is_wordy and room.width > room.height * 1.5:
            width, most = room.width * (0.24 + 0.18 * ease), 0
            art, room = room.between(0, room.width - width), room.between(width + _PAD, 0)
        elif self.has_art:
            art, room = room.split(room.height * (0.18 + (_ART - 0.18) * ease))
        room = room.between(*self._widths[2:]) if self._is_beside else room.inset(_PAD / 2, 0)
        lesser = max(min(size * 0.85, 40 if design.text or listed else 48), pen.smallest)
        body = _Body(
            art,
            room,
            self._along(facts, room, size),
            [self._row(value, room.width, min(size, max(50, pen.smallest))) for value in listed],
            pen.set(design.text, room.width, size, self._anchor(size) == "middle"),
            pen.set(styled(design.flavour, ITALIC), room.width, lesser),
        )
        more = max(min(body.spare - _PAD * is_wordy, most - art.height), 0) * self.has_art
        art = attrs.evolve(art, height=art.height + more)
        return body._replace(art=art, room=room.split(more)[1])

    def _along(self, facts: Sequence[RichStat], room: Box, size: float) -> Passage:
        is_alone = not (self.has_art or self._facts[1] or self.design.flavour)
        is_chief = (self.pen.finish.size.is_round or is_alone) and not self.design.text
        size = max(size * 1.1 if is_chief else min(size * 0.85, 40), self.pen.smallest)
        said = along(facts, room.width, size, self.pen)
        return attrs.evolve(self.pen.set(said, room.width, size), gap=0.1)

    def _row(self, value: RichStat, width: float, size: float) -> tuple[Passage, Passage]:
        said = _stressed(value.text or literal("yes"))
        least = min(self.pen.set(said, width, size).width, width * 0.55)
        lesser = max(size * 0.85, self.pen.smallest)
        label = self.pen.set(literal(value.label), width - least - _PAD, lesser)
        return label, self.pen.set(said, width - label.width - _PAD + 0.1, size)

    def _anchor(self, size: float) -> Anchor:
        """Short text is centred. Lists and long text are easier to read from a straight edge."""
        is_long = size < 42 or any(each.marker for each in self.design.text)
        return "start" if is_long and not self.pen.finish.size.is_round else "middle"

    def _ground(self, colours: Colours) -> Iterator[str]:
        frame, is_round = self.pen.finish.card.inset(MARGIN), self.pen.finish.size.is_round
        radius = frame.width / 2 if is_round else 26
        wash = "none" if self.pen.finish.low_ink else colours.wash
        if self.has_body and not is_round:
            heading = frame.split(self._rooms[1].y - _PAD - frame.y)[0]
            yield rectangle(heading, wash, radius)
            yield rectangle(heading.split(radius)[1], wash)
            yield _rule(heading, heading.bottom, colours.ground, 3)
        elif self.design.front.colour:
            yield rectangle(frame, wash, radius)
        width = 10 if self.design.front.colour and not self.pen.finish.low_ink else 4
        yield rectangle(frame, "none", radius, stroke=colours.ground, stroke_width=width)

    def _paths(self, colours: Colours) -> Iterator[str]:
        """From the middle out through the frame, and pale enough to be written across."""
        finish, front = self.pen.finish, self.design.front
        (x, y), box = finish.card.centre, finish.whole
        ends = {"N": (x, box.y), "E": (box.right, y), "S": (x, box.bottom), "W": (box.x, y)}
        way = "".join("M{0} {1}L{2} {3}L{0} {1}".format(*ends[edge], x, y) for edge in front.paths)
        hue = colours.ground if front.colour else COLOURS["blue"]
        bed = finish.paper if finish.low_ink else mixed(hue, "#ffffff", 0.55)
        for ink, width in (mixed(hue, "#ffffff", 0.2), _PATH), (bed, _BED):
            yield element("path", d=way, stroke=ink, stroke_width=width, stroke_linejoin="round")

    def _below(self, body: _Body, picture: Picture | None, colours: Colours) -> Iterator[str]:
        pen, room = self.pen, body.room
        if self.has_art:
            art = body.art.split(body.art.height - _PAD * (body.art.bottom <= room.y))[0]
            yield picture.within(art) if picture else pen.emoji(self.design.front.emoji, art)
        flavour = min(body.flavour.height + _PAD, room.height / (3 if body.spare < 0 else 1))
        room, foot = room.split(room.height - flavour * bool(body.flavour.lines))
        if body.facts.lines:
            most = room.height / 2 if body.text.lines and body.spare < 0 else room.height
            is_alone = not (body.text.lines or body.rows or body.flavour.lines)
            top, room = room.split(most if is_alone else min(body.facts.height, most))
            yield pen.draw(body.facts, top, colours.deep)
            room = room.split(_PAD)[1]
        if body.rows:
            yield from self._table(body.rows, room, max(body.spare, 0))
        if body.text.lines:
            yield pen.draw(body.text, room, INK, self._anchor(body.text.size))
        if body.flavour.lines and (body.text.lines or body.rows):
            yield _rule(foot.inset(foot.width * 0.3, 0), foot.y + _PAD / 3, "#c4c8ce", 2)
            yield pen.draw(body.flavour, foot.split(_PAD)[1], _GREY)
        elif body.flavour.lines:
            yield pen.draw(body.flavour, attrs.evolve(room, height=foot.bottom - room.y), _GREY)

    def _table(
        self, rows: Sequence[tuple[Passage, Passage]], room: Box, spare: float
    ) -> Iterator[str]:
        air = min(spare / len(rows), 22)
        room = room.split((spare - air * len(rows)) / 2)[1]
        for at, (label, value) in enumerate(rows):
            row, room = room.split(max(min(_row_height((label, value)) + air, room.height), 0))
            yield _rule(row, row.y, "#d5d8dd", 2) if at and row.height else ""
            yield self.pen.draw(label, row.between(0, row.width - label.width), _GREY, "start")
            yield self.pen.draw(value, row.between(row.width - value.width, 0), INK, "start")


def inside_of(finish: Finish) -> Box:
    """Where there may be writing: clear of the frame, and on a round card clear of the rim."""
    if finish.size.is_round:
        return finish.card.inset(112, 100)
    return finish.card.inset(MARGIN + _PAD)


def along(facts: Sequence[RichStat], width: float, size: float, pen: Pen) -> RichText:
    """Values after their captions, with as many to a line as fit."""
    lines: list[Paragraph] = []
    for label, text, _ in facts:
        first, *rest = _stressed(text) or literal(label, BOLD)
        caption = (TextRun(f"{label} "),) if label and text else ()
        own = Paragraph(caption + first.runs)
        joined = Paragraph((*lines[-1].runs, TextRun(_BETWEEN), *own.runs)) if lines else None
        if joined and not rest and len(pen.set((joined,), width, size, False).lines) == 1:
            lines[-1] = joined
        else:
            lines += [own, *rest]
    return tuple(lines)


def badge(at: int, value: RichStat, inside: Box, pen: Pen) -> str:
    """A value in one of the corners of a box, over its caption."""
    box = attrs.evolve(_BADGE, width=_badge_width(value, pen))
    x = inside.right - box.width if at % 2 else inside.x
    box = attrs.evolve(box, x=x, y=inside.bottom - box.height if at > 1 else inside.y)
    tint, ink = (_ALTERED, "#ffffff") if value.is_altered else (_BADGES[at], INK)
    fill, edge = ("none", INK) if pen.finish.low_ink else (tint, mixed(tint, INK, 0.3))
    room = box.inset(6)
    caption = pen.set(literal(value.label), room.width, max(pen.smallest, 27))
    if len(caption.lines) > 1:
        caption = pen.set(literal(value.label), room.width, pen.smallest)
    top, below = room.split(max(room.height - caption.height, pen.smallest * LEADING))
    runs = [run for each in value.text for run in each.runs]
    said = "".join(run.text for run in runs) or "✓"
    if len(said) <= 3 and not any(run.icon for run in runs) and (said.isascii() or not runs):
        x, y = top.centre
        written = pen.squeezed(said, x, y + 3, top.height * 1.22, top.width - 8, ink)
    else:
        written = pen.write(styled(value.text, BOLD), top, 84, ink)
    plate = rectangle(box, fill, 20, stroke=edge, stroke_width=3)
    return plate + written + pen.draw(caption, below, ink)


def _badge_width(value: RichStat, pen: Pen) -> float:
    widest = _WIDEST_BADGE - 16
    said = pen.set(styled(value.text, BOLD), 10_000, 62).width
    caption = pen.set(literal(value.label), widest, pen.smallest).width
    return min(max(_BADGE.width, said + 16, caption + 16), _WIDEST_BADGE)


def _stressed(value: RichText) -> RichText:
    """A value in bold, unless it is a sentence."""
    return value if len(rich_text.in_words(value)) > 36 else styled(value, BOLD)


def _is_kind(value: RichStat) -> bool:
    """Whether a stat needs no caption."""
    return value.label.replace(" ", "") in KINDS and any(map(str.isalpha, value.stat.value))


def _row_height(row: tuple[Passage, Passage]) -> float:
    return max(block.height for block in row) + row[0].size * 0.2


def _rule(box: Box, y: float, colour: str, width: float) -> str:
    path = f"M{box.x:.1f} {y:.1f}H{box.right:.1f}"
    return element("path", d=path, stroke=colour, stroke_width=width)
