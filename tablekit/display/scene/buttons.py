"""The room that a game's buttons and counters need, which is known before any is shown."""

import re
from functools import lru_cache

from tablekit import EVERYONE, SEAT, TEAM, Game, Number, OneOf, Text
from tablekit.core.internal import Choice, rulebook
from tablekit.display.looks import layout_of
from tablekit.display.values import words

_PARTS = re.compile(r"(\d+)[ _-]?(\D+)")
_LONGEST_SIDE = 8
MOST_BUTTONS = 14
"""Beyond so many, numbers are a slider."""
_ROW = 36
"""About how many letters fit in a phone's row of buttons, where a button's edges count as 4."""


@lru_cache(maxsize=256)
def button_rows(game: Game, phase: str) -> int:
    """How many rows of buttons, or of a slider, a turn in a phase may open beside its actions.

    One list needs none where no action is a button, as it takes the actions' row.
    """
    tapped = {look.tap for look in layout_of(game).zones.values()}
    offers = [
        each for each in rulebook(game).stages[phase].offers if each.action.name not in tapped
    ]
    firsts = [offer.choices[0] for offer in offers if offer.choices]
    grids = [grid_cells(tuple(each.domain)) for each in firsts if isinstance(each.argument, OneOf)]
    lists = [each for each in firsts if isinstance(each.argument, OneOf | Number | Text)]
    has_buttons = len(firsts) < len(offers) or any(type(each.argument) is Text for each in lists)
    lists = lists if has_buttons or lists[1:] else []
    rows = max((1 + _is_long(each) for each in lists), default=0)
    return max((cell[1] for grid in grids for cell in grid.values()), default=rows)


def _is_long(choice: Choice) -> bool:
    values = () if isinstance(choice.argument, Text) else choice.domain
    is_slider = len(values) > MOST_BUTTONS and isinstance(values[0], int)
    return not is_slider and sum(len(str(each)) + 4 for each in values) > _ROW


def awaited_counters(game: Game) -> list[str]:
    """The labels of the seats' open counters that start with no value, such as a bid."""
    counters = (cell.counter for cell in rulebook(game).cells.values() if cell.owner == 0)
    return [
        words(each.label or each.name)
        for each in counters
        if each.per in (SEAT, TEAM) and each.seen_by is EVERYONE and each.shown
        if each.start is None and not each.track
    ]


@lru_cache(maxsize=64)
def grid_cells(values: tuple[object, ...]) -> dict[str, tuple[int, int]]:
    """The place of each value that is a number and a word, if there is a grid of them."""
    parts = [found for value in values if (found := _PARTS.fullmatch(str(value)))]
    rows, columns = ([*dict.fromkeys(each[side] for each in parts)] for side in (1, 2))
    if not all(1 < len(side) <= _LONGEST_SIDE for side in (rows, columns)):
        return {}
    return {each[0]: (rows.index(each[1]) + 1, columns.index(each[2]) + 1) for each in parts}
