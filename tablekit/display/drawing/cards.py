"""The front of any card. What is on it decides which layout it gets."""

import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

import attrs

from tablekit.core.text import first_few, quoted
from tablekit.display.designs import Back, Design, Designs, RichStat
from tablekit.display.drawing import standard
from tablekit.display.drawing.fonts import font_of
from tablekit.display.drawing.framed import Colours, Framed, Sizes, along, badge, inside_of
from tablekit.display.drawing.lettering import Pen, Proof
from tablekit.display.drawing.pictures import Picture, picture_of
from tablekit.display.drawing.svg import (
    INK,
    Box,
    Finish,
    both_ways,
    document,
    element,
    mixed,
    rectangle,
)
from tablekit.display.rich_text import BOLD, literal, styled

_MOST_NAMED = 40


def front_drawing(design: Design, finish: Finish) -> str:
    """The front of a card, as SVG."""
    return proof_of(design, finish).svg


def proof_of(design: Design, finish: Finish) -> Proof:
    """The front of a card, and what is wrong with it."""
    is_small = (design.front.text or design.front.corners) and not (
        design.full_art or design.template
    )
    picture = picture_of(design.art, finish.pixels * 2 // 3 if is_small else finish.pixels)
    pen = Pen(font_of(design.deck), finish)
    parts = list(_Layout(design, finish, pen, picture).parts())
    return pen.proof(*parts)


def warn_of(flaws: Mapping[Design | Back, set[str]]) -> None:
    """Name the cards that have each flaw."""
    titles: dict[str, dict[str, None]] = defaultdict(dict)
    for side, own in flaws.items():
        title = side.front.label if isinstance(side, Design) else f"the back {quoted(side.word)}"
        for flaw in sorted(own):
            titles[flaw][title] = None
    for flaw, named in titles.items():
        warnings.warn(f"{flaw}: {first_few(list(named), _MOST_NAMED)}", stacklevel=1)


def photo_drawing(design: Design, finish: Finish) -> str | None:
    """For a card that is only a named photo, that photo in its own shape, to be looked at."""
    picture = picture_of(design.art, finish.pixels)
    if picture and picture.is_photo and _is_only_a_picture(design) and not design.template:
        return document(picture.view, picture.markup)
    return None


def _is_only_a_picture(design: Design) -> bool:
    front = design.front
    return not (front.text or front.details or front.tag)


@lru_cache(maxsize=32)
def _sizes(deck: Designs, finish: Finish) -> Sizes:
    pen = Pen(font_of(deck), finish)
    framed = [
        Framed(each, finish, pen, not finish.low_ink if each.art else bool(each.front.emoji))
        for each in deck.all
        if not (each.front.indexed or each.full_art or each.template)
        if not (_is_only_a_picture(each) and (each.art or each.front.emoji))
    ]
    return Sizes.of(framed, pen)


@attrs.frozen
class _Layout:
    design: Design
    finish: Finish
    pen: Pen
    picture: Picture | None

    def parts(self) -> Iterator[str]:
        design, finish, picture = self.design, self.finish, self.picture
        if design.template:
            from tablekit.display.drawing.templates import filled  # It needs fontTools.

            if own := filled(design, finish, self.pen, picture):
                yield own
                return
        if picture and design.full_art:
            yield picture.within(finish.whole, cover=True) if finish.bleed else ""
            yield picture.within(finish.card)
        elif design.front.indexed and not finish.size.is_round:
            ordinary = None if picture else standard.drawn(design.front, finish, self.pen)
            yield from [ordinary] if ordinary else self._indexed()
            corners = enumerate(filter(None, design.corners), 1)
            yield from (
                badge(at, value, finish.card.inset(16), finish, self.pen) for at, value in corners
            )
        elif (picture or design.front.emoji) and _is_only_a_picture(design):
            yield from self._captioned()
        else:
            has_art = not finish.low_ink if picture else bool(design.front.emoji)
            sizes = _sizes(design.deck, attrs.evolve(finish, pixels=0))
            yield from Framed(design, finish, self.pen, has_art).parts(sizes, picture)

    def _art(self, box: Box) -> str:
        if self.picture:
            return self.picture.within(box)
        inside = box.inset(box.width * 0.06, box.height * 0.06)
        return self.pen.emoji(self.design.front.emoji, inside)

    def _indexed(self) -> list[str]:
        """A number or a letter: in the corner, and large in the middle unless there is art."""
        front, pen, panel = self.design.front, self.pen, self.finish.card.inset(22)
        colour, deep, _, on_colour = Colours.of(front.colour)
        is_filled = bool(front.colour) and not self.finish.low_ink
        ground, ink = (colour, on_colour) if is_filled else ("none", deep)
        parts = [rectangle(panel, ground, 30, stroke=None if is_filled else deep, stroke_width=5)]
        index = pen.squeezed(front.label, 106, 124, 204, 146, ink)
        x, y = panel.centre
        reach = min(212, panel.height * 0.27)
        if self.picture and not self.picture.is_photo:
            parts.append(self.picture.within(panel))
            index = pen.squeezed(front.label, 130, 146, 268, 184, ink)
        elif self.picture:
            parts.append(self.picture.within(panel.inset(16, 0).split(200)[1].inset(0, 44)))
        else:
            disc = self.finish.paper if is_filled or self.finish.low_ink else "#efe8d6"
            parts.append(element("circle", cx=x, cy=y, r=reach, fill=disc))
            middle = Box(x, y, 0, 0).inset(-reach * 0.74)
            large = pen.squeezed(front.label, x, y, reach * 1.5, middle.width, deep)
            parts.append(self._art(middle) if front.emoji else large)
            index = both_ways(index, self.finish.card)
        below = Box(44, panel.bottom - 150, panel.width - 186, 136)
        if self.picture:
            below = Box(44, panel.bottom - 70, panel.width - 44, 62)
        tag = [RichStat("", literal(front.tag))] if front.tag else []
        said = along([*tag, *self.design.stats], below.width, 44, pen)
        return [*parts, index, pen.write(said, below, 66, ink)]

    def _captioned(self) -> list[str]:
        """A picture, whole, with its name under it."""
        front, card = self.design.front, self.finish.card
        inside = inside_of(self.finish) if self.finish.size.is_round else card.inset(20)
        largest = max(66 if self.picture else 116, self.pen.smallest)
        title = styled(self.design.title, BOLD)
        least = self.pen.set(title, inside.width, self.pen.smallest).height
        art, caption = inside.split(inside.height - min(max(largest * 1.35, least), 250))
        name = self.pen.write(title, caption, largest, mixed(front.colour or INK, INK, 0.3))
        if self.picture or card.height < card.width * 1.3:
            return [self._art(art), name]
        corner, rest = art.split(140)  # A small copy, for when the card is in a fan.
        return [self.pen.emoji(front.emoji, attrs.evolve(corner, width=150)), self._art(rest), name]
