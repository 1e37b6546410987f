"""Either side of any card. What is on it decides which layout it gets."""

import warnings
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import attrs

from tablekit.core.text import first_few, quoted
from tablekit.display.designs import Back, Design, Designs, RichStat
from tablekit.display.drawing import standard, svg, tokens
from tablekit.display.drawing.backs import back_parts
from tablekit.display.drawing.fonts import font_of, our_font
from tablekit.display.drawing.framed import Colours, Framed, Sizes, along, badge, inside_of
from tablekit.display.drawing.lettering import Pen, Proof
from tablekit.display.drawing.pictures import Picture, picture_of
from tablekit.display.drawing.svg import INK, Box, Finish, element, mixed, rectangle
from tablekit.display.rich_text import BOLD, literal, styled

_MOST_NAMED = 40


def proof_of(side: Design | Back, finish: Finish) -> Proof:
    """The front or the back of a card, and what is wrong with it."""
    pen = Pen(font_of(side.deck) if side.deck else our_font(), finish)
    if isinstance(side, Back):
        return pen.proof(*back_parts(side, pen))
    is_small = (side.front.text or side.front.corners) and not (side.full_art or side.template)
    picture = picture_of(side.art, finish.pixels * 2 // 3 if is_small else finish.pixels)
    return pen.proof(*_front_parts(side, pen, picture))


def warn_of(proofs: Iterable[tuple[Design | Back, Proof]]) -> None:
    """Name the cards that have each flaw."""
    titles: dict[str, dict[str, None]] = defaultdict(dict)
    for side, proof in proofs:
        title = side.front.label if isinstance(side, Design) else f"the back {quoted(side.word)}"
        for flaw in sorted(proof.flaws):
            titles[flaw][title] = None
    for flaw, named in titles.items():
        warnings.warn(f"{flaw}: {first_few(list(named), _MOST_NAMED)}", stacklevel=1)


def photo_drawing(design: Design, finish: Finish) -> str | None:
    """For a card that is only a named photo, that photo in its own shape, to be looked at."""
    picture = picture_of(design.art, finish.pixels)
    if picture and picture.is_photo and _is_only_a_picture(design) and not design.template:
        return svg.document(picture.view, picture.markup)
    return None


def _is_only_a_picture(design: Design) -> bool:
    front = design.front
    return not (front.text or front.details or front.tag)


@lru_cache(maxsize=32)
def _sizes(deck: Designs, finish: Finish) -> Sizes:
    pen = Pen(font_of(deck), finish)
    framed = [
        Framed(each, pen, not finish.low_ink if each.art else bool(each.front.emoji))
        for each in deck.all
        if not (each.front.indexed or each.full_art or each.template or each.is_token)
        if not (_is_only_a_picture(each) and (each.art or each.front.emoji))
    ]
    return Sizes.of(framed, pen)


def _front_parts(design: Design, pen: Pen, picture: Picture | None) -> list[str]:
    finish, front = pen.finish, design.front
    if design.template:
        from tablekit.display.drawing.templates import filled  # It needs fontTools.

        if own := filled(design, pen, picture):
            return [own]
    if picture and design.full_art:
        under = picture.within(finish.whole, cover=True) if finish.bleed else ""
        return [under, picture.within(finish.card)]
    if design.is_token:
        return [*tokens.token(design, finish.card.inset(4), pen)]
    if front.indexed and not finish.size.is_round:
        ordinary = None if picture else standard.drawn(front, pen)
        parts = [ordinary] if ordinary else _indexed(design, pen, picture)
        corners = enumerate(filter(None, design.corners), 1)
        return [*parts, *(badge(at, value, finish.card.inset(16), pen) for at, value in corners)]
    if (picture or front.emoji) and _is_only_a_picture(design):
        return _captioned(design, pen, picture)
    has_art = not finish.low_ink if picture else bool(front.emoji)
    sizes = _sizes(design.deck, attrs.evolve(finish, pixels=0))
    return [*Framed(design, pen, has_art).parts(sizes, picture)]


def _indexed(design: Design, pen: Pen, picture: Picture | None) -> list[str]:
    """A number or a letter: in the corner, and large in the middle unless there is art."""
    front, finish, panel = design.front, pen.finish, pen.finish.card.inset(22)
    colour, deep, _, on_colour = Colours.of(front.colour)
    is_filled = bool(front.colour) and not finish.low_ink
    ground, ink = (colour, on_colour) if is_filled else ("none", deep)
    parts = [rectangle(panel, ground, 30, stroke=None if is_filled else deep, stroke_width=5)]
    index = pen.squeezed(front.label, 106, 124, 204, 146, ink)
    below = Box(44, panel.bottom - 70, panel.width - 44, 62)
    if picture and not picture.is_photo:
        parts.append(picture.within(panel))
        index = pen.squeezed(front.label, 130, 146, 268, 184, ink)
    elif picture:
        parts.append(picture.within(panel.inset(16, 0).split(200)[1].inset(0, 44)))
    else:
        (x, y), reach = panel.centre, min(212, panel.height * 0.27)
        disc = finish.paper if is_filled or finish.low_ink else "#efe8d6"
        parts.append(element("circle", cx=x, cy=y, r=reach, fill=disc))
        middle = Box(x, y, 0, 0).inset(-reach * 0.74)
        large = pen.squeezed(front.label, x, y, reach * 1.5, middle.width, deep)
        parts.append(_emoji(front.emoji, middle, pen) or large)
        index = svg.both_ways(index, finish.card)
        below = Box(44, panel.bottom - 150, panel.width - 186, 136)
    tag = [RichStat("", literal(front.tag))] if front.tag else []
    said = along([*tag, *design.stats], below.width, 44, pen)
    return [*parts, index, pen.write(said, below, 66, ink)]


def _captioned(design: Design, pen: Pen, picture: Picture | None) -> list[str]:
    """A picture, whole, with its name under it."""
    front, card, title = design.front, pen.finish.card, styled(design.title, BOLD)
    inside = inside_of(pen.finish) if pen.finish.size.is_round else card.inset(20)
    largest = max(66 if picture else 116, pen.smallest)
    least = pen.set(title, inside.width, pen.smallest).height
    art, caption = inside.split(inside.height - min(max(largest * 1.35, least), 250))
    name = pen.write(title, caption, largest, mixed(front.colour or INK, INK, 0.3))
    if picture or card.height < card.width * 1.3:
        return [picture.within(art) if picture else _emoji(front.emoji, art, pen), name]
    corner, rest = art.split(140)  # A small copy, for when the card is in a fan.
    small = pen.emoji(front.emoji, attrs.evolve(corner, width=150))
    return [small, _emoji(front.emoji, rest, pen), name]


def _emoji(emoji: str, box: Box, pen: Pen) -> str:
    return pen.emoji(emoji, box.inset(box.width * 0.06, box.height * 0.06))
