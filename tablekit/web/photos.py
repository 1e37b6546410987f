"""Cards' drawings, sized for phones. A browser knows each by a key, never by a path."""

from tablekit import Game
from tablekit.display.designs import Back, Design, designs_of
from tablekit.display.drawing.cards import photo_drawing, proof_of
from tablekit.display.drawing.pictures import picture_of
from tablekit.display.drawing.svg import Finish, document
from tablekit.display.looks import drawn_things

DRAWN_SIDE = 400
ENLARGED_SIDE = 1_400
DRAWING_HEADERS = {
    "Cache-Control": "private, max-age=86400",
    # Opened by itself, a drawing is a page. This lets it hold a photo and a font, and do nothing.
    "Content-Security-Policy": (
        "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'"
    ),
}


def drawing(game: Game, key: str, large: bool, four_colours: bool) -> str | None:
    """The SVG of a front, a back or a backdrop, if the game has one of that key."""
    designs = designs_of(game)
    thing = drawn_things(game).get(key) or designs.altered.get(key)
    pixels = ENLARGED_SIDE if large else DRAWN_SIDE
    shape = "round" if isinstance(thing, Design) and thing.is_token else designs.shape
    finish = Finish(shape=shape, pixels=pixels, four_colours=four_colours)
    if isinstance(thing, Design | Back):
        photo = large and isinstance(thing, Design) and photo_drawing(thing, finish)
        return photo or proof_of(thing, finish).svg
    picture = picture_of(thing, ENLARGED_SIDE)
    return document(picture.view, picture.markup, stretches=True) if picture else None
