"""How well a game of Klondike is going."""

from tablekit import Table


def standing(table: Table, seat: int) -> float:
    """Turning a card up is worth the most, and then emptying the stock and sending cards home."""
    down = sum(not table.sees(seat, card) for pile in table.every("column") for card in pile)
    waiting = len(table["stock"]) + len(table["waste"])
    return (2 * table.scores[seat] - 5 * down - 2 * waiting) / 160
