"""Values that are each a number and a word, such as the bids `1C` to `7NT`, as a grid."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from tablekit.core.internal import rulebook
from tablekit.display.choosing.following import NextPieces
from tablekit.display.choosing.taps import Tap
from tablekit.display.faces import Cast

_PARTS = re.compile(r"(\d+)[ _-]?(\D+)")
_LONGEST_SIDE = 8


def gridded(taps: Sequence[Tap], now: NextPieces, cast: Cast) -> Sequence[Tap]:
    """The buttons of an argument, each in the cell that it has whichever others are on offer."""
    offer = rulebook(cast.game).offers.get(now.action)
    choices = offer.choices[len(now.pieces) :] if offer and taps else ()
    cells = _cells(tuple(choices[0].domain)) if choices else {}
    if not all(tap.spot.value in cells for tap in taps):
        return taps

    def placed(tap: Tap) -> Tap:
        cell, number, word = cells[tap.spot.value]
        label = number + cast.said(word) if cast.is_suit(word) else tap.label
        return replace(tap, cell=cell, label=label)

    return [*map(placed, taps)]


@lru_cache(maxsize=64)
def _cells(values: tuple[object, ...]) -> dict[str, tuple[tuple[int, int], str, str]]:
    parts = [found for value in values if (found := _PARTS.fullmatch(str(value)))]
    rows, columns = ([*dict.fromkeys(each[side] for each in parts)] for side in (1, 2))
    if not all(1 < len(side) <= _LONGEST_SIDE for side in (rows, columns)):
        return {}
    return {
        each[0]: ((rows.index(each[1]) + 1, columns.index(each[2]) + 1), each[1], each[2])
        for each in parts
    }
