"""Zones, which hold cards, and counters, which hold values. Each says who sees into it."""

from collections.abc import Callable, Collection, Sequence
from enum import Enum
from typing import TYPE_CHECKING, Any, NoReturn

import attrs

from tablekit.core.cards import Card, Scalar
from tablekit.core.errors import unknown
from tablekit.core.seating import ALL, Seating, eye

if TYPE_CHECKING:
    from tablekit.core.table import Table


class Who(Enum):
    """Who has a zone (`per=`), who sees it (`seen_by=`), or who acts in a phase (`who=`)."""

    __hash__ = object.__hash__  # Enum's own is slow, and these are keys of caches.

    NOBODY = "nobody"
    SEAT = "seat"
    OWNER = "owner"
    TEAM = "team"
    OTHERS = "others"
    EVERYONE = "everyone"


class Layout(Enum):
    """How a zone's cards lie. The order of a fan is private; that of a row is public."""

    PILE = "pile"
    FAN = "fan"
    ROW = "row"


NOBODY, SEAT, OWNER, TEAM, OTHERS, EVERYONE = Who
PILE, FAN, ROW = Layout

Address = str | tuple[str, int]
"""How rules name a zone or counter: `"stock"`, or `"hand", seat`."""


@attrs.frozen
class Zone:
    """A place for cards: shared, `per` SEAT or TEAM, or a row of `slots` counted from 1.

    `seen_by` says who sees the faces, and `top_only` that they see just the top one. A draw
    from an empty zone first takes back the cards of `refill_from`, shuffled or (without
    `reshuffle`) turned over.

    The rest are hints. `label` is the name people see, `shown=False` keeps mere bookkeeping off
    the screen, and `by_turn` says that the seats lay a card each in turn, as in a trick.
    """

    name: str
    per: Who | None = attrs.field(default=None, kw_only=True)
    slots: int = attrs.field(default=0, kw_only=True)
    seen_by: Who = attrs.field(default=NOBODY, kw_only=True)
    top_only: bool = attrs.field(default=False, kw_only=True)
    by_turn: bool = attrs.field(default=False, kw_only=True)
    layout: Layout = attrs.field(kw_only=True)
    refill_from: str | None = attrs.field(default=None, kw_only=True)
    reshuffle: bool = attrs.field(default=True, kw_only=True)
    label: str = attrs.field(default="", kw_only=True)
    shown: bool = attrs.field(default=True, kw_only=True)

    @layout.default
    def _usual_layout(self) -> Layout:
        if self.top_only or self.by_turn:
            return ROW if self.by_turn else PILE
        return {OWNER: FAN, TEAM: FAN, OTHERS: ROW}.get(self.seen_by, PILE)


@attrs.frozen
class Counter:
    """A named value: shared, or `per` SEAT or TEAM. It is public unless `seen_by` says not.

    A secret counter lists the `values` that it may hold, or gives them as a function of the
    table and its owner, so that samples can draw it afresh. That it holds None is never secret.
    With a `track` (what is written on each space), it is drawn as a marker on that track.
    If it `holds` a SEAT or a TEAM, people read the name.
    """

    name: str
    start: Scalar = 0
    per: Who | None = attrs.field(default=None, kw_only=True)
    seen_by: Who = attrs.field(default=EVERYONE, kw_only=True)
    values: "Sequence[Scalar] | Callable[[Table, Any], Sequence[Scalar]]" = attrs.field(
        default=(), kw_only=True
    )
    holds: Who | None = attrs.field(default=None, kw_only=True)
    track: Sequence[str | int] = attrs.field(default=(), kw_only=True)
    label: str = attrs.field(default="", kw_only=True)
    shown: bool = attrs.field(default=True, kw_only=True)


@attrs.frozen(eq=False)
class Place:
    """One instance of a zone, such as `hand:2`."""

    zone: Zone
    owner: int | None
    key: str
    index: int
    seen: int
    """The viewers of all its cards."""
    seen_on_top: int
    """The further viewers of its top card."""


@attrs.frozen(eq=False)
class Cell:
    """One instance of a counter, such as `tokens:1`."""

    counter: Counter
    owner: int | None
    key: str
    seen: int
    at_rest: object = attrs.field(init=False)
    """The value that needs no reset. A secret has none, or the log would tell that it held it."""

    @at_rest.default
    def _at_rest(self) -> object:
        return self.counter.start if self.seen == ALL else object()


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

    if not TYPE_CHECKING:

        def _refuse(self, *_: object, **__: object) -> NoReturn:
            raise TypeError("a pile changes only by the table's verbs, such as table.move")

        append = extend = insert = remove = pop = clear = sort = reverse = _refuse
        __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse


def owners(per: Who | None, slots: int, seating: Seating) -> Sequence[int | None]:
    """Whose each instance of a zone or counter is."""
    if slots:
        return range(1, slots + 1)
    return seating.seats if per is SEAT else seating.teams if per is TEAM else [None]


def viewers(declared: Zone | Counter, owner: int | None, seating: Seating) -> int:
    """The set of viewers for one instance."""
    if declared.seen_by is EVERYONE:
        return ALL
    if declared.seen_by is NOBODY or owner is None:
        return 0
    whole_team = declared.per is TEAM or declared.seen_by is TEAM
    holders = seating.members(seating.team(owner)) if whole_team else [owner]
    inside = declared.seen_by is not OTHERS
    return sum(eye(seat) for seat in seating.seats if (seat in holders) == inside)


def key_of(name: str, owner: int | None) -> str:
    """How views name an instance."""
    return name if owner is None else f"{name}:{owner}"


def address_of(name: str, owner: int | None) -> Address:
    """How rules name an instance."""
    return name if owner is None else (name, owner)


def misaddressed(what: str, address: object, known: Collection[Address]) -> LookupError:
    """The error for an address that names no zone or counter, with how to write it."""
    name = address[0] if isinstance(address, tuple) else address
    if owners := [each[1] for each in known if isinstance(each, tuple) and each[0] == name]:
        span = f"from {owners[0]} to {owners[-1]}"
        return LookupError(f"{what} {name!r} is written [{name!r}, n], with n {span}")
    if name in known:
        return LookupError(f"{what} {name!r} is shared, so it is written [{name!r}]")
    return LookupError(unknown(what, name, [k if isinstance(k, str) else k[0] for k in known]))
