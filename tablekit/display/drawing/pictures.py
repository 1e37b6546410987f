"""Art, read and made ready to go into a drawing. Whatever cannot be is named in a warning."""

import sys
import warnings
from base64 import b64encode
from functools import lru_cache
from pathlib import Path

import attrs
import msgspec

from tablekit import BadInput
from tablekit.core.declare.looks import is_markup
from tablekit.core.text import quoted
from tablekit.display.art import Art
from tablekit.display.drawing import markup
from tablekit.display.drawing.svg import Box, element


@attrs.frozen
class Picture:
    """Markup that needs nothing outside itself, and the box that it fills."""

    markup: str
    view: Box
    is_photo: bool

    @property
    def aspect(self) -> float:
        """Its width over its height."""
        return self.view.width / self.view.height

    def within(self, box: Box, cover: bool = False) -> str:
        """The whole picture in the middle of a box, or as much of it as will `cover` the box."""
        view = " ".join(f"{each:g}" for each in attrs.astuple(self.view))
        place = (box if cover else box.holding(self.aspect)).attributes()
        fit = "xMidYMid slice" if cover else None
        return element("svg", self.markup, **place, viewBox=view, preserveAspectRatio=fit)


def picture_of(art: Art | None, pixels: int) -> Picture | None:
    """The picture of some art, if it can be read. A photo's longest side is about `pixels`."""
    return _picture(art, pixels, changed_at(art)) if art else None


def aspect_of(art: Art) -> float | None:
    """The width over the height of some art, if it can be read."""
    picture = picture_of(art, 480)
    return round(picture.aspect, 4) if picture else None


def changed_at(art: Art) -> int:
    """When the file of some art was last changed, or 0."""
    try:
        return 0 if is_markup(art.source) else art.file().stat().st_mtime_ns
    except (BadInput, OSError):
        return 0


def content_of(art: Art) -> bytes:
    """What is in the file of some art; nothing if it has none."""
    try:
        return b"" if is_markup(art.source) else art.file().read_bytes()
    except (BadInput, OSError):
        return b""


@lru_cache(maxsize=128)
def _picture(art: Art, pixels: int, _changed_at: int) -> Picture | None:
    try:
        if not is_markup(art.source) and (path := art.file()).suffix.lower() != ".svg":
            return _photo(path, pixels)
        root, view = markup.parsed(svg_of(art))
        return Picture(markup.written(root), view, is_photo=False)
    except (BadInput, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        warnings.warn(f"the picture {quoted(art.source)} is left out: {cause}", stacklevel=1)
        return None


def svg_of(art: Art) -> str | bytes:
    """The markup of some art, or enough of its file to tell that it is too long."""
    if is_markup(art.source):
        return art.source
    with art.file().open("rb") as file:
        return file.read(markup.MOST_BYTES + 1)


def _photo(path: Path, pixels: int) -> Picture:
    if sys.platform == "emscripten":  # A published site has no Pillow, and its photos come ready.
        if not (ready := path.read_bytes()):
            raise BadInput("it could not be read when the game was published")
        return msgspec.json.decode(ready, type=Picture)
    from tablekit.display.drawing.photos import encoded, read_photo  # Pillow is slow to import.

    photo = read_photo(path, pixels)
    kind, content = encoded(photo)
    address = f"data:{kind};base64,{b64encode(content).decode()}"  # Long, with nothing to escape.
    image = f'<image width="{photo.width}" height="{photo.height}" href="{address}"/>'
    return Picture(image, Box(0, 0, *photo.size), kind == "image/jpeg")
