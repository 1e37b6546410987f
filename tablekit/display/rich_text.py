"""Text as designers write it: `{icons}`, `**bold**`, `*italic*`, lines and lists.

Whatever else looks like markup is only text.
"""

import re
import unicodedata
import warnings
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import NamedTuple

from tablekit import BadInput
from tablekit.core.declare.looks import ART_FILES, PluginLooks, is_art
from tablekit.core.text import folded, printable, quoted
from tablekit.display.art import Art

BOLD, ITALIC = 1, 2
"""A style is a sum of these."""

ICON = re.compile(r"\{\{([\w +/-]{1,40})\}\}|\{([\w +/-]{1,40})\}")
_STARS = {"*": ITALIC, "**": BOLD, "***": BOLD | ITALIC}
# One star in the middle of a word or a sum, as in 2*3*4, is only a star.
_EMPHASIS = re.compile(
    r"(?<![*\\])(\*{2,3}|(?<![0-9A-Za-z])\*)(?![\s*])"
    r"((?:[^*]|\*{1,2}[^*\s][^*]{0,200}\*{1,2}){1,500}?)(?<![\s\\])\1(?!\*)"
)
_MARKER = re.compile(r"(?:[-*•]|(\d{1,2}[.)]))\s+")

Icons = Mapping[str, Art | str]
"""Each icon's picture or emoji, by its `plain_name`."""


class TextRun(NamedTuple):
    """Words in one style, or an icon and its name."""

    text: str
    style: int = 0
    icon: Art | None = None


class Paragraph(NamedTuple):
    """A line as it was typed. An item of a list has a `marker`."""

    runs: tuple[TextRun, ...]
    marker: str = ""


RichText = tuple[Paragraph, ...]


def plain_name(name: str) -> str:
    """A name without what people spell in several ways: `Wild_Boar` is `wild boar`."""
    return folded(re.sub(r"[_-]", "", name))


def icons_of(looks: Sequence[PluginLooks]) -> Icons:
    """The icons of some plugins. The first plugin's win, and an SVG wins over a PNG."""
    icons: dict[str, Art | str] = {}
    for each in reversed(looks):
        if isinstance(given := each.looks.icons, Mapping):
            for name, icon in given.items():
                art = Art.of(icon, each.folder) if is_art(icon) else None
                icons[plain_name(name)] = art or printable(str(icon))
            continue
        try:
            files = Art(str(given), each.folder).files(ART_FILES)
        except (BadInput, OSError) as error:
            warnings.warn(f"the icons in {quoted(given)} are left out: {error}", stacklevel=1)
        else:
            icons |= {plain_name(PurePath(art.source).stem): art for art in files}
    return icons


def parsed(text: str, icons: Icons) -> RichText:
    """Text with its markup understood. Empty lines are dropped."""
    lines = unicodedata.normalize("NFC", text).splitlines()
    lines = [printable(line).strip() for line in lines if line.strip()]
    paragraphs = []
    for line in lines:
        item = _MARKER.match(line) if lines[1:] else None  # Alone, "- 1 gold" is a loss.
        runs = tuple(_runs(line[item.end() :] if item else line, 0, icons))
        paragraphs.append(Paragraph(runs, (item[1] or "•") if item else ""))
    return tuple(paragraphs)


def literal(text: str, style: int = 0) -> RichText:
    """One line, just as it is."""
    return (Paragraph((TextRun(text, style),)),) if text else ()


def styled(text: RichText, style: int) -> RichText:
    """All of some text in bold or italic."""
    return tuple(
        Paragraph(tuple(run._replace(style=run.style | style) for run in each.runs), each.marker)
        for each in text
    )


def in_words(text: RichText, joint: str = "\n") -> str:
    """For where there are no pictures and no styles: an icon is its name."""
    lines = []
    for paragraph in text:
        line, is_after_icon = paragraph.marker and f"{paragraph.marker} ", False
        for run in paragraph.runs:
            touches = (run.icon or is_after_icon) and line[-1:].isalnum() and run.text[0].isalnum()
            line += f" {run.text}" if touches else run.text
            is_after_icon = bool(run.icon)
        lines.append(line)
    return joint.join(lines)


def _runs(text: str, style: int, icons: Icons) -> Iterator[TextRun]:
    done = 0
    for found in _EMPHASIS.finditer(text):
        is_in_a_word = found[1] == "*" and re.match("[0-9A-Za-z]", text[found.end() :])
        if re.search(r"\w", found[2]) and not is_in_a_word:
            yield from _with_icons(text[done : found.start()], style, icons)
            yield from _runs(found[2], style | _STARS[found[1]], icons)
            done = found.end()
    yield from _with_icons(text[done:], style, icons)


def _with_icons(text: str, style: int, icons: Icons) -> Iterator[TextRun]:
    text, done = text.replace("\\*", "*"), 0
    for found in ICON.finditer(text):
        name = (found[1] or found[2]).strip()
        if name and (icon := icons.get(plain_name(name))):
            if before := text[done : found.start()]:
                yield TextRun(before, style)
            word = name.replace("_", " ")
            yield TextRun(icon, style) if isinstance(icon, str) else TextRun(word, style, icon)
            done = found.end()
    if text[done:]:
        yield TextRun(text[done:], style)
