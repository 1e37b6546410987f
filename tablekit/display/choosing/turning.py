"""The buttons for an angle, each with the card as it would then lie on a grid."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablekit.core.declare.arguments import Angle
from tablekit.core.hidden.views import View
from tablekit.core.internal import drawn_order, rulebook
from tablekit.display.choosing.following import NextPieces
from tablekit.display.choosing.pieces import Piece
from tablekit.display.choosing.taps import Tap
from tablekit.display.faces import Cast, Front, words
from tablekit.display.markings import Markings
from tablekit.display.scene.scenes import Stack


def previewed(taps: Sequence[Tap], now: NextPieces, view: View, cast: Cast) -> Sequence[Tap]:
    """An argument's buttons. An angle is that of the chosen card or, with none, of the slot's."""
    offer = rulebook(view.game).offers.get(now.action)
    asked = [c.argument for c in offer.choices if words(c.name) == now.asks] if offer else []
    if not (taps and asked and isinstance(asked[0], Angle)):
        return taps
    pieces = {piece.kind: piece for piece in now.pieces}
    slot = pieces.get("slot")
    face = _face(pieces.get("card", slot), view, cast) if slot else None

    def shown(tap: Tap) -> Tap:
        marks = Markings((), "", (), "", angle=int(tap.spot.value))
        laid = slot and Stack(slot.stack, None, 1, (face,), marks=(marks,))
        return replace(tap, label=f"{tap.label}°", laid=None if tap.refusal else laid)

    return [*map(shown, taps)]


def _face(piece: Piece, view: View, cast: Cast) -> Front | None:
    """That of a piece's card, or of the top of its slot."""
    place = next(each for each in rulebook(view.game).places if each.key == piece.stack)
    cards = [view.zones[place.key][at] for at in drawn_order(view, place)]
    if piece.index is not None:
        cards = [cards[piece.index]]
    elif piece.kind == "card":
        cards = [card for card in cards if str(card) == piece.value]
    return cast.front(cards[-1]) if cards and cards[-1] else None
