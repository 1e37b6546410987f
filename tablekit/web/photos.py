"""Cards' drawings and photos, sized for phones. A browser knows each by a key, never by a path."""

from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from tablekit.core.declare.cards import Card
from tablekit.core.errors import BadInput
from tablekit.core.internal import rulebook
from tablekit.core.play.game import Game
from tablekit.display.designs import Back, Design, designs_of
from tablekit.display.drawing.backs import back_drawing
from tablekit.display.drawing.cards import front_drawing, photo_drawing
from tablekit.display.drawing.photos import encoded, read_photo
from tablekit.display.drawing.pictures import picture_of
from tablekit.display.drawing.svg import Finish, document
from tablekit.display.looks import drawn_things

LONGEST_SIDE = 480
DRAWN_SIDE = 400
ENLARGED_SIDE = 1_400
DRAWING_HEADERS = {
    "Cache-Control": "private, max-age=86400",
    # Opened by itself, a drawing is a page. This lets it hold its own photo, and do nothing.
    "Content-Security-Policy": "default-src 'none'; img-src data:; style-src 'unsafe-inline'",
}


def drawing(game: Game, key: str, large: bool, four_colours: bool) -> str | None:
    """The SVG of a front, a back or a backdrop, if the game has one of that key."""
    thing = drawn_things(game).get(key)
    pixels = ENLARGED_SIDE if large else DRAWN_SIDE
    finish = Finish(shape=designs_of(game).shape, pixels=pixels, four_colours=four_colours)
    if isinstance(thing, Design):
        return (large and photo_drawing(thing, finish)) or front_drawing(thing, finish)
    if isinstance(thing, Back):
        return back_drawing(thing, finish)
    picture = picture_of(thing, ENLARGED_SIDE)
    return document(picture.view, picture.markup, stretches=True) if picture else None


@lru_cache(maxsize=64)
def photos_of(game: Game) -> dict[str, Card]:
    """Each kind of card that has a photo, by key."""
    cards = dict.fromkeys(rulebook(game).faces.values())
    return {
        sha256(ascii((card.to_dict(), card.photo)).encode()).hexdigest()[:16]: card
        for card in cards
        if card.photo
    }


@lru_cache(maxsize=1_000)
def scaled(path: Path) -> bytes | None:
    """A small JPEG, upright and without the camera's notes of time and place; None if damaged."""
    try:
        return encoded(read_photo(path, LONGEST_SIDE), flat=True)[1]
    except BadInput:
        return None
