"""The instances of zones and counters in a loaded game, and how they are addressed."""

from collections.abc import Collection, Sequence

import attrs

from tablekit.core.declare.zones import EVERYONE, NOBODY, OTHERS, SEAT, TEAM, Counter, Who, Zone
from tablekit.core.seating import ALL, Seating, eye
from tablekit.core.text import unknown

Address = str | tuple[str, int]
"""How rules name a zone or counter: `"stock"`, or `"hand", seat`."""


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
