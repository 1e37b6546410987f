"""The cards in one place."""

from typing import TYPE_CHECKING, Any, NoReturn

from tablekit.core.declare.cards import Card
from tablekit.core.rulebook.places import Place


class Pile(list[Card]):
    """The cards in one place, bottom first. Read it as a list; change it by the table's verbs."""

    __slots__ = ("_place",)
    _place: Place

    @property
    def top(self) -> Card | None:
        """The last card, or None if there is none."""
        return self[-1] if self else None

    @property
    def owner(self) -> int:
        """Its seat, team or slot."""
        if self._place.owner is None:
            raise LookupError(f"zone {self._place.key!r} is shared, so it has no owner")
        return self._place.owner

    @property
    def slot(self) -> int:
        """Its slot, from 1."""
        if self._place.slot is None:
            raise LookupError(f"zone {self._place.zone.name!r} has no slots")
        return self._place.slot

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return Pile, (list(self),), (None, {"_place": self._place})

    if not TYPE_CHECKING:

        def _refuse(self, *_: object, **__: object) -> NoReturn:
            raise TypeError("a pile changes only by the table's verbs, such as table.move")

        append = extend = insert = remove = pop = clear = sort = reverse = _refuse
        __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
