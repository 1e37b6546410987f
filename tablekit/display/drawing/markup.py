"""Someone's SVG, with all taken out that could run, or reach a file or the network."""

import re
from hashlib import sha256
from xml.etree.ElementTree import Element, ParseError, fromstring

from tablekit import BadInput
from tablekit.display.drawing.svg import Box, escaped

MOST_BYTES = 4_000_000
NUMBER = r"-?(?:\d{1,9}\.?\d*|\.\d+)(?:e-?\d)?"
_DEEPEST = 100
_SVG = "{http://www.w3.org/2000/svg}"
_LINK = "{http://www.w3.org/1999/xlink}href"
_DRAWING = (
    "svg|g|defs|symbol|use|switch|path|rect|circle|ellipse|line|polyline|polygon|text|tspan|"
    "textPath|image|style|linearGradient|radialGradient|stop|pattern|clipPath|mask|marker|"
    "filter|fe(?!Image)[A-Z][A-Za-z]*"
)
_SAFE_LINK = re.compile(r"#|data:image/(png|jpeg|webp);base64,")
_REACHES_OUT = re.compile(r"(?i)url\(\s*(?![\s'\"]*#)|@import|image-set|\\")
_SELECTORS = re.compile(r"(?:^|(?<=[{}]))[^{}@]+(?=\{)")
_PLACING = ("x", "y", "width", "height", "viewBox", "preserveAspectRatio")


def parsed(source: str | bytes) -> tuple[Element, Box]:
    """What an SVG draws, as a group, and its view box."""
    if len(source) > MOST_BYTES:
        raise BadInput(f"an SVG may have up to {MOST_BYTES // 1_000_000} MB")
    try:
        root = fromstring(source.lstrip())
    except (ParseError, ValueError, LookupError) as error:
        raise BadInput(f"it is not well-formed SVG ({error})") from None
    if tag_of(root) != "svg":
        raise BadInput("it is not SVG")
    view = _view_box(root)
    root.tag = "g"
    root.attrib = {name: value for name, value in root.items() if name not in _PLACING}
    level = [root]
    for _ in range(_DEEPEST):
        level = [child for node in level for child in node]
    if level:
        raise BadInput(f"the SVG is nested more than {_DEEPEST} deep")
    return root, view


def written(root: Element) -> str:
    """The markup of what is safe. Its ids and its style sheets touch nothing else on the card."""
    markup, ids = _written(root), {each.get("id") for each in root.iter()} - {None}
    if not ids and "<style>" not in markup:
        return markup
    own = "s" + sha256(markup.encode()).hexdigest()[:6]

    def renamed(found: re.Match[str]) -> str:
        return f"{found[1]}{own}{found[2]}" if found[2] in ids else found[0]

    def scoped(found: re.Match[str]) -> str:
        selectors = re.sub(r"(#)([\w-]+)", renamed, found[0]).split(",")
        return ",".join(f".{own} {each}" for each in selectors)

    markup = re.sub(r"""( id="|href="#|url\((?:&quot;|&#x27;)?#)([^")&]+)""", renamed, markup)
    sheets = r"(?<=<style>)[^<]*"
    markup = re.sub(sheets, lambda sheet: _SELECTORS.sub(scoped, sheet[0]), markup)
    return f'<g class="{own}">{markup}</g>'


def tag_of(node: Element) -> str:
    """What kind of element it is."""
    return node.tag.removeprefix(_SVG)


def linked_pictures(root: Element) -> list[str]:
    """The files that it would have shown, had we followed its links."""
    links = (each.get(_LINK) or each.get("href") for each in root.iter() if tag_of(each) == "image")
    return [link for link in links if link and not _SAFE_LINK.match(link)]


def _view_box(root: Element) -> Box:
    view = [float(each) for each in re.findall(NUMBER, root.get("viewBox", ""))]
    if len(view) != 4:
        units = {"": 1, "px": 1, "pt": 4 / 3, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
        length = rf"\s*({NUMBER})\s*({'|'.join(units)})\s*"
        sides = [re.fullmatch(length, root.get(side, "")) for side in ("width", "height")]
        view = [0, 0, *(float(side[1]) * units[side[2]] if side else 0 for side in sides)]
    if min(view[2:]) <= 0:
        raise BadInput("the SVG needs a viewBox, or a width and a height")
    return Box(*view)


def _written(node: Element) -> str:
    tag = tag_of(node)
    tag = "g" if tag == "a" else tag
    if not re.fullmatch(_DRAWING, tag):
        return ""
    if tag == "style":
        rules = node.text or ""
        return "" if _REACHES_OUT.search(rules) else f"<style>{escaped(rules)}</style>"
    named = {"href" if name == _LINK else name: value for name, value in node.items()}
    kept = "".join(f' {k}="{escaped(v)}"' for k, v in named.items() if _is_safe(k, v))
    inside = "".join(_written(each) + escaped(each.tail or "") for each in node)
    return f"<{tag}{kept}>{escaped(node.text or '')}{inside}</{tag}>"


def _is_safe(name: str, value: str) -> bool:
    if name == "href":
        return bool(_SAFE_LINK.match(value))
    return not (name.lower().startswith(("on", "{")) or _REACHES_OUT.search(value))
