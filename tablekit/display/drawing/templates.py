"""A designer's own layout: an SVG whose named boxes we fill."""

import re
import warnings
from functools import lru_cache, partial
from itertools import product

import attrs

from tablekit import BadInput
from tablekit.core.text import quoted
from tablekit.display.art import Art
from tablekit.display.designs import Design, Designs
from tablekit.display.drawing import markup
from tablekit.display.drawing.boxes import NamedBox, marked_boxes
from tablekit.display.drawing.fonts import font_of
from tablekit.display.drawing.framed import along
from tablekit.display.drawing.lettering import LEADING, Pen
from tablekit.display.drawing.pictures import Picture, changed_at, svg_of
from tablekit.display.drawing.svg import Box, Finish, element, placed
from tablekit.display.rich_text import BOLD, ITALIC, RichText, plain_name, styled

_PROSE = {"text": 48, "flavour": 36, "stats": 34}
"""The boxes that are for several lines, and the largest that those are written."""
_OURS = ("title", "art", "colour", *_PROSE)


@attrs.frozen(eq=False)
class _Template:
    art: Art
    view: Box
    markup: str
    boxes: list[NamedBox]

    @property
    def names(self) -> set[str]:
        return {box.name for box in self.boxes}

    def scale(self, named: NamedBox, finish: Finish) -> float:
        """From a box's own units to the card's."""
        width = finish.card.holding(self.view.width / self.view.height).width
        return named.scale * width / self.view.width


def filled(design: Design, pen: Pen, picture: Picture | None) -> str | None:
    """A card in its template, or None if that cannot be read."""
    art, traits = design.template, frozenset(plain_name(each.label) for each in design.values)
    if not (art and (template := _template(art, traits, changed_at(art)))):
        return None
    card, view = pen.finish.card, template.view
    if abs(view.width / view.height * card.height / card.width - 1) > 0.04:
        sides = f"{view.width:g} by {view.height:g}"
        warnings.warn(f"the template is {sides}; give the cards a size of its shape", stacklevel=1)
    boxed = [each.text for each in design.values if plain_name(each.label) in template.names]
    for name, part in (("text", design.text), ("art", picture)):
        if part and name not in template.names and part not in boxed:
            pen.flaws.add(f"the template has no box named {name}, so that is left out")
    contents = [_content(design, template, box, pen, picture) for box in template.boxes]
    whole = re.sub(
        r'<g data-(box|slot)="(\d+)">',
        lambda mark: _opened(mark[1], template.boxes[int(mark[2])], contents[int(mark[2])]),
        template.markup,
    )
    under = _bleed(template, pen.finish) if pen.finish.bleed else ""
    return under + Picture(whole, view, is_photo=False).within(card)


def _bleed(template: _Template, finish: Finish) -> str:
    """The template's very edges and corners, stretched out over the bleed."""
    view, whole = template.view, finish.whole
    held, thin = finish.card.holding(view.width / view.height), view.width / 300
    across = _thirds(view.x, view.width, thin), _thirds(whole.x, whole.width, held.x - whole.x + 2)
    down = _thirds(view.y, view.height, thin), _thirds(whole.y, whole.height, held.y - whole.y + 2)
    parts = [element("defs", element("g", template.markup, id="blank"))]
    for column, row in product(range(3), repeat=2):
        (left, wide), (x, width) = (each[column] for each in across)
        (top, high), (y, height) = (each[row] for each in down)
        place = Box(x, y, width, height).inset(-1).attributes()
        shown = {"viewBox": f"{left} {top} {wide} {high}", "preserveAspectRatio": "none"}
        if (column, row) != (1, 1):
            parts.append(element("svg", element("use", href="#blank"), **place, **shown))
    return "".join(parts)


def _thirds(start: float, length: float, edge: float) -> list[tuple[float, float]]:
    """The start and length of one edge, of what is between, and of the other edge."""
    return [(start, edge), (start + edge, length - 2 * edge), (start + length - edge, edge)]


def _opened(mark: str, named: NamedBox, content: str) -> str:
    """A value's box is not drawn on a card that has no such value."""
    if mark == "slot":
        return f'<g stroke="none">{content}'
    return "<g>" if content or named.name in _OURS else '<g display="none">'


def _content(
    design: Design, template: _Template, named: NamedBox, pen: Pen, picture: Picture | None
) -> str:
    scale = template.scale(named, pen.finish)
    box = named.box.times(scale)
    if named.name == "colour":
        return element("path", d=named.outline, fill=design.front.colour or "none")
    if named.name == "art" and picture:
        key = f"art-{template.boxes.index(named)}"
        clip = element("clipPath", element("path", d=named.outline), id=key)
        art = picture.within(named.box, cover=picture.is_photo)
        return clip + element("g", art, clip_path=f"url(#{key})" if named.outline else None)
    if named.name == "art":
        return placed(pen.emoji(design.front.emoji, box), 0, 0, 1 / scale)
    text = _said(design, template, named, box, pen)
    size = _size(design.deck, template, named, pen.finish)
    is_list = any(paragraph.marker for paragraph in text)
    is_long = named.name == "text" and (is_list or size < 42) and not pen.finish.size.is_round
    anchor = named.anchor or ("start" if is_long else "middle")
    written = pen.write(text, box, size, named.ink, anchor)
    return written and placed(written, 0, 0, 1 / scale)


def _said(design: Design, template: _Template, named: NamedBox, box: Box, pen: Pen) -> RichText:
    names, flavour = template.names, styled(design.flavour, ITALIC)
    if named.name == "stats":
        values = (each for each in (*design.corners, *design.stats) if each)
        rest = [each for each in values if plain_name(each.label) not in names]
        return along(rest, box.width, max(_PROSE["stats"], pen.smallest), pen)
    said = {plain_name(value.label): value.text for value in design.values} | {
        "title": design.title,
        "text": design.text + (() if "flavour" in names else flavour),
        "flavour": flavour,
    }
    is_a_line = not named.size and named.name not in _PROSE and box.height < 200
    return styled(said[named.name], BOLD if named.is_bold or is_a_line else 0)


@lru_cache(maxsize=256)
def _size(deck: Designs, template: _Template, named: NamedBox, finish: Finish) -> float:
    """One size for a box, on all the cards that it can be."""
    pen, scale = Pen(font_of(deck), finish), template.scale(named, finish)
    box = named.box.times(scale)
    largest = named.size * scale if named.size else _PROSE.get(named.name, 120)
    largest = min(largest, box.height / LEADING)
    designs = (each for each in deck.all if each.template == template.art)
    texts = dict.fromkeys(_said(each, template, named, box, pen) for each in designs)
    floor = 7 * pen.point if named.name in _PROSE else largest * 0.7
    return pen.common(largest, floor, (partial(pen.fits, text, box) for text in texts))


@lru_cache(maxsize=16)
def _template(art: Art, traits: frozenset[str], _changed_at: int) -> _Template | None:
    try:
        root, view = markup.parsed(svg_of(art))
        if not (boxes := marked_boxes(root, view, {*traits, *_OURS})):
            raise BadInput("nothing in it is named title, text or art, or for a column")
        for link in markup.linked_pictures(root):
            advice = "a template's links are not followed, so embed it"
            warnings.warn(f"the picture {quoted(link)} is left out: {advice}", stacklevel=1)
        return _Template(art, view, markup.written(root), boxes)
    except (BadInput, OSError) as error:
        warnings.warn(f"the template {quoted(art.source)} is left out: {error}", stacklevel=1)
        return None
