"""Finding the named boxes in a designer's SVG.

A box is a shape, or a group with a shape in it. Sample text in the group gives the colour, the
largest size and the alignment of what is written there. Text alone is a box as high as itself.
"""

import math
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

import attrs
from fontTools.misc.transform import Identity, Transform
from fontTools.pens.boundsPen import BoundsPen
from fontTools.svgLib.path import parse_path
from fontTools.svgLib.path.shapes import PathBuilder

from tablekit.display.drawing.lettering import LEADING, Anchor
from tablekit.display.drawing.markup import NUMBER, tag_of
from tablekit.display.drawing.svg import INK, Box, is_light
from tablekit.display.rich_text import plain_name
from tablekit.display.values import ink_of

_NAMES = ("{http://www.inkscape.org/namespaces/inkscape}label", "data-name", "id")
_ALSO = {"name": "title", "flavor": "flavour", "color": "colour"}
_UNDRAWN = ("defs", "clipPath", "mask", "pattern", "symbol", "marker")
_ANCHORS: dict[str, Anchor] = {"start": "start", "middle": "middle", "end": "end"}


@attrs.frozen
class NamedBox:
    """A box to fill, in the coordinates of its own element."""

    name: str
    box: Box
    scale: float
    """From those coordinates to the whole drawing's."""
    outline: str
    """Its shape, as a path."""
    ink: str
    size: float | None
    anchor: Anchor | None
    is_bold: bool


class _Node(NamedTuple):
    """An element, with what it takes from those around it."""

    element: Element
    transform: Transform
    style: dict[str, str]
    outline: str
    bounds: Box | None


def marked_boxes(root: Element, view: Box, names: Collection[str]) -> list[NamedBox]:
    """The boxes that have some names. In the tree, their samples give way to marks.

    Box `n` is put inside `<g data-box="n">`, and what fills it belongs at `<g data-slot="n">`.
    """
    rules = " ".join(each.text or "" for each in root.iter() if tag_of(each) == "style")
    nodes = list(_walk(root, Identity, {}, rules))
    named = {node.element: _name_of(node.element, names) for node in nodes[1:]}
    for each in root.iter():
        each.attrib = {key: value for key, value in each.items() if not key.startswith("data-")}
    boxes: list[NamedBox] = []
    for at, node in enumerate(nodes):
        name, within = named.get(node.element), set(node.element.iter())
        if not name or any(named.get(each) not in (None, "", name) for each in within):
            continue  # A layer called "text" may be where the boxes are kept.
        inside = [each for each in nodes[at : at + len(within)] if each.element in within]
        samples = [each for each in inside if tag_of(each.element) in ("text", "tspan")]
        if place := next((each for each in inside[::-1] if each.bounds), next(iter(samples), None)):
            boxes.append(_box(name, place, samples, nodes, root, view))
            _mark(node, place, samples, str(len(boxes) - 1))
            named |= dict.fromkeys(within, "")
    return boxes


def _box(
    name: str, place: _Node, samples: Sequence[_Node], nodes: list[_Node], root: Element, view: Box
) -> NamedBox:
    scale, sample = _scale(place.transform), samples[-1].style if samples else {}
    size = _length(sample.get("font-size", "16")) if samples else 0
    size *= _scale(samples[-1].transform) / scale if samples else 0
    anchor = _ANCHORS.get(sample.get("text-anchor", ""))
    box = place.bounds or _around(samples, size, root, view)
    if place.bounds and name not in ("art", "colour"):
        is_square = tag_of(place.element) == "rect" or box.width > box.height * 1.5
        box = box.inset(min(box.width, box.height) * (0.05 if is_square else 0.13))
    centre = place.transform.transformPoint(box.centre)
    under = [each for each in nodes[: nodes.index(place) + 1] if _paints(each, centre)]
    ground = under and _shade(under[-1].style.get("fill", "black"), root)
    ink = sample.get("fill", "")
    if not re.fullmatch(r"#?\w+|rgba?\([\d\s,.%]+\)", ink):  # Any other paint could be a link.
        ink = INK if not ground or is_light(ground) else "#ffffff"
    is_bold = sample.get("font-weight") in ("bold", "600", "700", "800", "900")
    anchor = anchor or ("start" if samples and not place.bounds else None)
    return NamedBox(name, box, scale, place.outline, ink, size or None, anchor, is_bold)


def _around(samples: Sequence[_Node], size: float, root: Element, view: Box) -> Box:
    """The box of text that has no shape: the one that it flows in, or else out to the margins."""
    style = samples[-1].style
    for each in root.iter():
        if f"(#{each.get('id')})" in style.get("shape-inside", "") and (box := _shape(each)[1]):
            return box
    first = next((each.element for each in samples[::-1] if each.element.get("y")), None)
    ys = [_length(each.element.get("y", "")) for each in samples if each.element.get("y")] or [0]
    x = _length(first.get("x", "")) if first is not None else 0
    page, scale = view.inset(view.width * 0.07), _scale(samples[0].transform)
    across = samples[0].transform.transformPoint((x, ys[0]))[0]
    left, right = (max(room / scale, size * 2) for room in (across - page.x, page.right - across))
    rooms = {"middle": (min(left, right),) * 2, "end": (left, 0)}
    left, right = rooms.get(style.get("text-anchor", ""), (0, right))
    return Box(x - left, min(ys) - size * 0.95, left + right, max(ys) - min(ys) + size * LEADING)


def _mark(node: _Node, place: _Node, samples: Sequence[_Node], number: str) -> None:
    """An element does not know its parent, so each is changed in place."""
    drawn, moved = place.element, {k: v for k, v in place.element.items() if k == "transform"}
    is_kept = place.bounds and tag_of(drawn) != "image"
    kept = [_emptied(drawn)] if is_kept else []
    for each in (*(sample.element for sample in samples), drawn):
        _emptied(each)
    drawn.extend(kept)
    SubElement(SubElement(drawn, "g", moved), "g", {"data-slot": number})
    node.element.append(_emptied(node.element))
    node.element.set("data-box", number)


def _emptied(element: Element) -> Element:
    """Make an element an empty group, and give what it was."""
    was = Element(element.tag, element.attrib)
    was.extend(element)
    element.clear()
    element.tag = "g"
    return was


def _name_of(element: Element, names: Collection[str]) -> str:
    """Editors number a name that is used twice, and Illustrator writes `_` as `_x5F_`."""
    for given in filter(None, map(element.get, _NAMES)):
        for spelt in (given, re.sub(r"[_-]\d+_?$", "", given)):
            name = plain_name(spelt.replace("_x5F_", "_"))
            if (name := _ALSO.get(name, name)) in names:
                return name
    return ""


def _walk(
    element: Element, outer: Transform, inherited: dict[str, str], rules: str
) -> Iterator[_Node]:
    said = [
        declarations
        for selectors, declarations in re.findall(r"([^{}]+)\{([^{}]*)\}", rules)
        if {*re.findall(r"\.([\w-]+)", selectors)} & {*element.get("class", "").split()}
    ]
    pairs = re.findall(r"([\w-]+)\s*:\s*([^;]*[^;\s])", ";".join([*said, element.get("style", "")]))
    style = inherited | element.attrib | dict(pairs)
    transform = outer.transform(_transform(element.get("transform", "")))
    if tag_of(element) not in _UNDRAWN and style.get("display") != "none" and _scale(transform):
        yield _Node(element, transform, style, *_shape(element))
        for child in element:
            yield from _walk(child, transform, style, rules)


def _shape(element: Element) -> tuple[str, Box | None]:
    """The path of an element and the box around it, if it is a shape."""
    tag, builder, pen = tag_of(element), PathBuilder(), BoundsPen(None)
    sizes = {key: value for key, value in element.items() if key != "transform"}
    with suppress(ValueError, TypeError, IndexError, KeyError, ArithmeticError):
        if builder.add_path_from_element(Element("rect" if tag == "image" else tag, sizes)):
            parse_path(builder.paths[0], pen)
            left, top, right, bottom = pen.bounds
            if right > left and bottom > top:
                return builder.paths[0], Box(left, top, right - left, bottom - top)
    return "", None


def _shade(fill: str, root: Element) -> str:
    """A fill as `#rrggbb`, if we can tell. A gradient counts as its first colour."""
    for each in root.iter():
        if fill == f"url(#{each.get('id')})" and len(each):
            stop = re.search(r"stop-color:\s*([#\w]+)", each[0].get("style", ""))
            return ink_of(stop[1] if stop else each[0].get("stop-color", ""))
    return ink_of(fill)


def _paints(node: _Node, point: tuple[float, float]) -> bool:
    """Whether a shape is filled, and the box around it holds a point."""
    box, (x, y) = node.bounds, node.transform.inverse().transformPoint(point)
    opacities = (_length(node.style.get(key, "1")) for key in ("opacity", "fill-opacity"))
    is_filled = node.style.get("fill") != "none" and min(opacities) > 0.5
    is_filled &= tag_of(node.element) != "image"
    return bool(is_filled and box and box.x <= x <= box.right and box.y <= y <= box.bottom)


def _transform(text: str) -> Transform:
    total = Identity
    for kind, inside in re.findall(r"(matrix|translate|scale|rotate)\s*\(([^)]*)\)", text):
        match kind, [float(each) for each in re.findall(NUMBER, inside)]:
            case "matrix", [*six] if len(six) == 6:
                total = total.transform(six)
            case "translate" | "scale", [*some] if 0 < len(some) < 3:
                total = getattr(total, kind)(*some)
            case "rotate", [angle, *centre]:
                x, y = (*centre, 0, 0)[:2]
                total = total.translate(x, y).rotate(math.radians(angle)).translate(-x, -y)
    return total


def _scale(transform: Transform) -> float:
    return math.sqrt(abs(transform.xx * transform.yy - transform.xy * transform.yx))


def _length(text: str) -> float:
    found = re.match(NUMBER, text.strip())
    return float(found[0]) * (4 / 3 if text.endswith("pt") else 1) if found else 0
