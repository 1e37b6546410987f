"""How well a game of FreeCell is going."""

import tablekit as tk
from tablekit import Table


def standing(table: Table, seat: int) -> float:
    """Cards at home and room to move are good. Cards that lie on lower ones are bad."""
    columns, in_the_way = table.every("column"), 0.0
    for column in columns:
        lowest = 14
        for card in column:
            in_the_way += 1 + (13 - lowest) / 6 if card.rank > lowest else 0
            lowest = min(lowest, card.rank)
    room = 2 * sum(not column for column in columns) - sum(map(len, table.every("cell")))
    return (2 * table.scores[seat] + room - in_the_way) / 125


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(score=standing)
