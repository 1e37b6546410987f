"""The front of any card. What is on it decides which of four layouts it gets."""

import attrs

from tablekit.core.declare.looks import COLOURS
from tablekit.display.designs import Design, Stat
from tablekit.display.drawing import standard
from tablekit.display.drawing.lettering import LEADING, block, emoji, fitted, squeezed, width_of
from tablekit.display.drawing.pictures import Picture, picture_of
from tablekit.display.drawing.svg import (
    GOLD,
    INK,
    WIDTH,
    Box,
    Finish,
    document,
    element,
    is_light,
    mixed,
    placed,
    rectangle,
)

_SLATE = "#3c4a5c"
_FILLS = {COLOURS["yellow"]: "#f4c531"}
"""Where the shade that reads as writing is dull as a card."""
_BADGES = (GOLD, "#bfe0f5", "#f7c4b8", "#c9e8c0")
_BADGE = 164
"""The room that a corner's value takes, each way."""


def front_drawing(design: Design, finish: Finish) -> str:
    """The front of a card, as SVG."""
    is_framed = bool(design.front.text or design.front.corners) and not design.full_art
    pixels = finish.pixels * 2 // 3 if is_framed else finish.pixels
    card = _Layout(design, finish, picture_of(design.art, pixels))
    return document(finish.whole, *card.parts())


def photo_drawing(design: Design, finish: Finish) -> str | None:
    """For a card that is only a named photo, that photo in its own shape, to be looked at."""
    card = _Layout(design, finish, picture_of(design.art, finish.pixels))
    if card.picture and card.picture.is_photo and card.is_only_a_picture:
        return document(card.picture.view, card.picture.markup)
    return None


@attrs.frozen
class _Layout:
    design: Design
    finish: Finish
    picture: Picture | None

    @property
    def box(self) -> Box:
        return Box(0, 0, WIDTH, self.finish.height)

    @property
    def colours(self) -> tuple[str, str, str]:
        """The card's colour as a ground, as writing on paper, and the writing on that ground."""
        given = self.design.front.colour or _SLATE
        colour = _FILLS.get(given, given)
        if is_light(colour):
            return colour, mixed(colour, "#000000", 0.55), INK
        deep = mixed(colour, "#000000", 0.14)
        return deep, deep, "#ffffff"

    @property
    def is_only_a_picture(self) -> bool:
        front = self.design.front
        return bool(self.picture or front.emoji) and not (front.text or front.details or front.tag)

    def parts(self) -> list[str]:
        front, blank = self.design.front, rectangle(self.finish.whole, self.finish.paper)
        if self.picture and self.design.full_art:
            under = self.picture.within(self.finish.whole, cover=True) if self.finish.bleed else ""
            return [blank, under, self.picture.within(self.box)]
        if front.indexed and not self.picture and (ordinary := standard.drawn(front, self.finish)):
            badges = (self._badge(at, stat) for at, stat in enumerate(front.corners, 1))
            return [blank, ordinary, *badges]
        if front.indexed:
            return [blank, *self._indexed()]
        return [blank, *(self._captioned() if self.is_only_a_picture else self._framed())]

    def _art(self, box: Box) -> str:
        if self.picture:
            return self.picture.within(box)
        return emoji(self.design.front.emoji, box.inset(box.width * 0.06, box.height * 0.06))

    def _indexed(self) -> list[str]:
        """A number or a letter: in the corner, and large in the middle unless there is art."""
        front, panel = self.design.front, self.box.inset(22)
        colour, deep, on_colour = self.colours
        is_filled = bool(front.colour) and not self.finish.low_ink
        ground, ink = (colour, on_colour) if is_filled else ("none", deep)
        parts = [rectangle(panel, ground, 30, stroke=None if is_filled else deep, stroke_width=5)]
        index = squeezed(front.label, 106, 124, 196, 146, ink)
        x, y = panel.centre
        reach = min(212, panel.height * 0.27)
        if self.picture and not self.picture.is_photo:
            parts.append(self.picture.within(panel))
            index = squeezed(front.label, 130, 146, 256, 184, ink)
        elif self.picture:
            parts.append(self.picture.within(panel.inset(16, 0).split(200)[1].inset(0, 44)))
        else:
            disc = self.finish.paper if is_filled or self.finish.low_ink else "#efe8d6"
            parts.append(element("circle", cx=x, cy=y, r=reach, fill=disc))
            middle = Box(x, y, 0, 0).inset(-reach * 0.74)
            large = squeezed(front.label, x, y, reach * 1.45, middle.width, deep)
            parts += [self._art(middle) if front.emoji else large]
            parts.append(placed(index, WIDTH, self.box.height, -1))
        said = _facts(front.tag, front.stats)
        below = Box(44, panel.bottom - 150, 400, 136)
        if self.picture:
            below = Box(44, panel.bottom - 70, WIDTH - 88, 62)
        return [*parts, index, block(said, below, 66, ink, bold=True)]

    def _captioned(self) -> list[str]:
        """A picture, whole, with its name under it."""
        front, inside = self.design.front, self.box.inset(20)
        largest = 62 if self.picture else 116
        art, caption = inside.split(inside.height - largest * (1.3 if self.picture else 1.4))
        ink = mixed(front.colour or INK, INK, 0.3)
        name = block([front.label], caption, largest, ink, bold=True)
        if self.picture or self.box.height < WIDTH * 1.3:
            return [self._art(art), name]
        corner, rest = art.split(140)  # A small copy, for when the card is in a fan.
        return [emoji(front.emoji, attrs.evolve(corner, width=150)), self._art(rest), name]

    def _framed(self) -> list[str]:
        """Art, the title, stats and text from the top down, with values in the corners."""
        front, low_ink = self.design.front, self.finish.low_ink
        (colour, deep, on_colour), inside = self.colours, self.box.inset(24)
        corners = (*self.design.corners, None, None, None, None)[:4]
        stats = _facts(front.tag, front.stats)
        has_art = bool(front.emoji or self.picture) and not (low_ink and self.picture)
        top, title, facts, text = self._rows(inside, corners, stats, has_art)
        parts = [rectangle(inside, "none", 22, stroke=deep, stroke_width=4)]
        if not low_ink:
            parts = [rectangle(self.finish.whole, colour), rectangle(inside, self.finish.paper, 22)]
        is_plain = not (has_art or front.text or front.stats or front.colour)
        is_banded = not (is_plain or low_ink)
        if is_banded:
            band = inside.split(title.bottom - inside.y)[0] if front.text or stats else inside
            parts.append(rectangle(band.inset(-2), colour))
        if has_art:
            tint = "none" if low_ink else mixed(front.colour or "#b8934a", "#ffffff", 0.82)
            between = top.inset(_BADGE * 0.62, 0) if any(corners[:2]) and not self.picture else top
            parts += [rectangle(top, tint, 22), self._art(between)]
        ink, largest = on_colour if is_banded else deep, 92 if has_art or front.text else 136
        parts.append(block([front.label], title.inset(16, 6), largest, ink, bold=True))
        if stats:
            parts.append(block(stats, facts.inset(18, 6), _size_of(stats), deep, bold=True))
        parts.append(block(self.design.paragraphs, text.inset(22, 10), 68))
        return parts + [self._badge(at, stat) for at, stat in enumerate(corners) if stat]

    def _rows(
        self, inside: Box, corners: tuple[Stat | None, ...], stats: list[str], has_art: bool
    ) -> tuple[Box, Box, Box, Box]:
        """Room for the art, the title, the stats and the text. Long text takes from the art."""
        room = inside.height - (_BADGE - 16 if any(corners[2:]) else 0)
        least = _BADGE - 8 if any(corners[:2]) else 0
        title = _height([self.design.front.label], 170, 92, bold=True) + 14
        facts = _height(stats, room * 0.2, _size_of(stats), bold=True) + 22 if stats else 0
        left = room - title - facts
        top: float = least
        if has_art:
            text = _height(self.design.paragraphs, left, 46) + 44 if self.design.paragraphs else 0
            top = max(min(left - text, room * 0.5 if text else left), least, room * 0.24)
        elif not self.design.paragraphs:
            facts = max(facts, room * 0.2) if stats else 0
            title = room - facts - (top if stats else 2 * top)
        top_box, rest = attrs.evolve(inside, height=room).split(top)
        title_box, rest = rest.split(title)
        return top_box, title_box, *rest.split(facts)

    def _badge(self, at: int, stat: Stat) -> str:
        box = Box(18, 18, _BADGE - 12, _BADGE - 12)
        x = WIDTH - box.x - box.width if at % 2 else box.x
        box = attrs.evolve(box, x=x, y=self.box.height - box.bottom if at > 1 else box.y)
        fill = self.finish.paper if self.finish.low_ink else _BADGES[at]
        value, caption = box.inset(10).split(100 if stat.label else box.height - 20)
        written = block([stat.value], value, 60, bold=True)
        if width_of(stat.value) < 2.4:
            written = squeezed(stat.value or "✓", *value.centre, 116, value.width - 6, INK)
        ground = rectangle(box, fill, 34, stroke=INK, stroke_width=5)
        return ground + written + block([stat.label], caption.inset(4, -2), 32, bold=True)


def _facts(tag: str, stats: tuple[Stat, ...]) -> list[str]:
    """The colour's word and the stats, as one paragraph or none."""
    said = [tag, *(": ".join(filter(None, (stat.label, stat.value))) for stat in stats)]
    return [" · ".join(filter(None, said))] if any(said) else []


def _size_of(facts: list[str]) -> float:
    """On one line, unless that would be too small to read."""
    return min(max((WIDTH - 100) / width_of(facts[0], bold=True), 38), 54)


def _height(
    text: list[str] | tuple[str, ...], most: float, size: float, bold: bool = False
) -> float:
    size_used, lines = fitted(text, Box(0, 0, WIDTH - 96, most), size, bold)
    return len(lines) * size_used * LEADING
