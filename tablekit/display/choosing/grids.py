"""Values that are each a number and a word, such as the bids `1C` to `7NT`, as a grid."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablekit.core.internal import rulebook
from tablekit.display.choosing.following import NextPieces
from tablekit.display.choosing.taps import Tap
from tablekit.display.faces import Cast
from tablekit.display.scene.buttons import grid_cells


def gridded(taps: Sequence[Tap], now: NextPieces, cast: Cast) -> Sequence[Tap]:
    """The buttons of an argument, each in the cell that it has whichever others are on offer."""
    offer = rulebook(cast.game).offers.get(now.action)
    choices = offer.choices[len(now.pieces) :] if offer and taps else ()
    cells = grid_cells(tuple(choices[0].domain)) if choices else {}
    if not all(tap.spot.value in cells for tap in taps):
        return taps

    return [replace(tap, cell=cells[tap.spot.value]) for tap in taps]
