"""A card as it would lie on a grid, while it is turned and the rest of its move is chosen."""

from msgspec.structs import replace

from tablekit import View
from tablekit.core.internal import drawn_order, rulebook
from tablekit.display.choosing.following import NextPieces
from tablekit.display.choosing.pieces import Piece
from tablekit.display.choosing.taps import Spot, Tap
from tablekit.display.faces import Cast, Front
from tablekit.display.markings import Markings
from tablekit.display.scene.scenes import Stack


def previewed(taps: dict[Spot, Tap], now: NextPieces, view: View, cast: Cast) -> dict[Spot, Tap]:
    """The taps of each angle or else of the chosen slot, with the chosen card or the slot's own."""
    pieces = {piece.kind: piece for piece in reversed(now.pieces)}
    if not (slot := pieces.get("slot")):
        return {}
    angles: dict[Spot, Piece | None] = {}
    if now.kind == "angle":
        angles = {Spot("value", each.value, now.action): each for each in now.legal}
    elif now.asks and ("angle" in pieces or ("card" in pieces and not view.zones[slot.stack])):
        angles = {Spot("stack", "", slot.stack): pieces.get("angle")}

    def laid(angle: Piece | None) -> Stack:
        face = _face(pieces.get("card", slot), view, cast)
        marks = Markings(angle=int(angle.value) if angle else 0)
        return Stack(slot.stack, None, 1, (face,), marks=(marks,))

    return {spot: replace(taps[spot], laid=laid(angles[spot])) for spot in angles if spot in taps}


def _face(piece: Piece, view: View, cast: Cast) -> Front | None:
    """That of a piece's card, or of the top of its slot."""
    place = next(each for each in rulebook(view.game).places if each.key == piece.stack)
    cards = [view.zones[place.key][at] for at in drawn_order(view, place)]
    if piece.index is not None:
        cards = [cards[piece.index]]
    elif piece.kind == "card":
        cards = [card for card in cards if str(card) == piece.value]
    return cast.front(cards[-1]) if cards and cards[-1] else None
