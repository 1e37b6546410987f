"""The room that a game's buttons need, which is known before any is offered."""

import re
from functools import lru_cache

from tablekit.core.declare.arguments import Number, OneOf, Text
from tablekit.core.internal import rulebook
from tablekit.core.play.game import Game
from tablekit.display.looks import layout_of

_PARTS = re.compile(r"(\d+)[ _-]?(\D+)")
_LONGEST_SIDE = 8


@lru_cache(maxsize=256)
def button_rows(game: Game, phase: str) -> int:
    """How many rows of buttons, or of a slider, a turn in a phase may open beside its actions."""
    tapped = {look.tap for look in layout_of(game).zones.values()}
    offers = [
        each for each in rulebook(game).stages[phase].offers if each.action.name not in tapped
    ]
    firsts = [offer.choices[0] for offer in offers if offer.choices]
    grids = [grid_cells(tuple(each.domain)) for each in firsts if isinstance(each.argument, OneOf)]
    has_row = any(isinstance(each.argument, OneOf | Number | Text) for each in firsts)
    return max((cell[1] for grid in grids for cell in grid.values()), default=int(has_row))


@lru_cache(maxsize=64)
def grid_cells(values: tuple[object, ...]) -> dict[str, tuple[int, int]]:
    """The place of each value that is a number and a word, if there is a grid of them."""
    parts = [found for value in values if (found := _PARTS.fullmatch(str(value)))]
    rows, columns = ([*dict.fromkeys(each[side] for each in parts)] for side in (1, 2))
    if not all(1 < len(side) <= _LONGEST_SIDE for side in (rows, columns)):
        return {}
    return {each[0]: (rows.index(each[1]) + 1, columns.index(each[2]) + 1) for each in parts}
