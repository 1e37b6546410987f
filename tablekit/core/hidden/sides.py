"""Whose side someone can tell while sides are secret."""

from typing import Any

from tablekit.core.declare.cards import Card
from tablekit.core.hidden.views import View
from tablekit.core.rulebook.places import Address
from tablekit.core.seating import eye
from tablekit.core.state.piles import Pile


def known_side(view: View, seat: int) -> str | None:
    """A seat's side, if the game's own function can name it from no more than a view shows."""
    side_of: Any = view.game.about.sides
    if view.sides or not side_of:
        return view.sides[seat] if view.sides else None
    try:
        return side_of(_SeenTable(view), seat) or None
    except (LookupError, AttributeError):
        return None


class _SeenTable:
    """Reads as the table does. Whatever is hidden from the view is not there to be read."""

    def __init__(self, view: View) -> None:
        self._view, self._book = view, (book := view.game._book)
        self.options, self.seating, self.seats = book.options, book.seating, book.seating.seats
        self.turn, self.phase, self.playing = view.turn, view.phase, view.playing
        self.counters = {
            address: view.counters[cell.key]
            for address, cell in book.cells.items()
            if cell.seen & eye(view.seat)
        }

    def __getitem__(self, address: Address) -> Pile:
        if not all(cards := self._view[address]):
            raise LookupError(address)
        pile = Pile(filter(None, cards))
        pile._place = self._book.places[self._book.index[address]]
        return pile

    def card(self, name: str) -> Card:
        return self._book.named[name]
