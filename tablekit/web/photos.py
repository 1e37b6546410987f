"""Cards' photos, scaled down for phones. A browser knows one by a key, and never by a path."""

from functools import lru_cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps

from tablekit.core.declare.cards import Card
from tablekit.core.internal import rulebook
from tablekit.core.play.game import Game

LONGEST_SIDE = 480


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
        with Image.open(path, formats=("PNG", "JPEG", "WEBP")) as photo:
            photo.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(photo).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    flat, file = Image.new("RGB", upright.size, "white"), BytesIO()
    flat.paste(upright, mask=upright)
    flat.save(file, "JPEG", quality=82)
    return file.getvalue()
