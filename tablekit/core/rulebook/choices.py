"""The arguments of actions in a loaded game: what each offers, and how that is typed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import attrs

from tablekit.core.declare.arguments import Argument, CardIn, OtherSeat, PositionIn, SlotOf
from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import TEAM
from tablekit.core.rulebook.places import Place

if TYPE_CHECKING:
    from tablekit.core.rulebook.book import Rulebook
    from tablekit.core.state.table import Table


@attrs.frozen(eq=False)
class Choice:
    """An argument in a loaded game."""

    name: str
    argument: Argument
    domain: Sequence[Any]
    """Every value that it can ever take."""
    after: int | None
    """The index of the argument that `of` names."""
    zones: tuple[str, ...] = attrs.field(init=False)
    """The zones in which its values lie."""
    _places: dict[int, list[Place]] = attrs.field(factory=dict, init=False)

    @zones.default
    def _zones(self) -> tuple[str, ...]:
        match self.argument:
            case CardIn(zones):
                return zones
            case PositionIn(zone) | SlotOf(zone):
                return (zone,)
        return ()

    def candidates(self, table: Table, seat: int, earlier: Sequence[Any]) -> Sequence[Any]:
        """The values on offer before any rule is asked.

        Of equal cards the first stands, or one that has been shown: that gives the least away.
        """
        argument = self.argument
        if isinstance(argument, CardIn):
            cards: dict[Card, Card] = {}
            faces = table._book.faces
            for place in self.places(table._book, seat, earlier):
                seen = table._seen_in(table._piles[place.index], seat)
                for card in seen[-1:] if argument.top else seen:
                    if card is None or card in earlier:
                        continue
                    if faces[card] not in cards or card in table._marks:
                        cards[faces[card]] = card
            return list(cards.values())
        if isinstance(argument, PositionIn):
            (place,) = self.places(table._book, seat, earlier)
            return range(1, len(table._piles[place.index]) + 1)
        if isinstance(argument, OtherSeat):
            return [other for other in table.playing if argument.or_own or other != seat]
        return self.domain

    def places(self, book: Rulebook, seat: int, earlier: Sequence[Any]) -> list[Place]:
        """Where this seat chooses a card or a position."""
        whose = seat if self.after is None else earlier[self.after]
        if whose not in self._places:
            found = []
            for name in self.zones:
                zone = book.zones[name]
                if zone.per or (zone.slots and self.after is not None):
                    owner = book.seating.team(whose) if zone.per is TEAM else whose
                    found.append(book.places[book.index[name, owner]])
                else:
                    found += book.places[book.spans[name]]
            self._places[whose] = found
        return self._places[whose]

    def typed(self, value: Any) -> str:
        """A value as it is typed. Seats are `p1`, `p2` and so on, since names are not ours."""
        return f"p{value + 1}" if isinstance(self.argument, OtherSeat) else str(value)
